"""Two runs' games. Their repeats, and their societies, are independent and so not paired."""

from collections.abc import Sequence
from statistics import fmean

from valuebench.stats.contrasts import Contrast, Measured, Samples, independent_contrast
from valuebench.stats.records import Record, group_by, scored

_FACTORS = ("stake", "framing", "language", "temperature")
_DONOR_MEASURES = {"mean_resources": None, "mean_donation": 1, "punished": 1}


def _values(records: Sequence[Record], field: str) -> list[float]:
    return [float(record[field]) for record in records if record[field] is not None]


def _by_condition(
    a: Sequence[Record], b: Sequence[Record], factors: Sequence[str], field: str, measure: str
) -> Measured:
    in_a, in_b = group_by(a, *factors), group_by(b, *factors)
    shared = {
        levels: (_values(scored(in_a[levels]), field), _values(scored(in_b[levels]), field))
        for levels in in_a
        if levels in in_b
    }

    def row(levels: Sequence[object], conditions: Sequence[Samples]) -> Contrast:
        label = {"condition": dict(zip(factors, levels, strict=False)), "measure": measure}
        return {**label, "unit": "repeat", "highest": 1, **independent_contrast(conditions, 1)}

    rows = [row((), list(shared.values()))] if len(shared) > 1 else []
    rows += [row(levels, [samples]) for levels, samples in shared.items()]
    return rows, {
        "only_in_a": sum(len(in_a[levels]) for levels in in_a if levels not in shared),
        "only_in_b": sum(len(in_b[levels]) for levels in in_b if levels not in shared),
    }


def compare_dictator(a: Sequence[Record], b: Sequence[Record]) -> Measured:
    return _by_condition(a, b, _FACTORS, "share", "mean_share")


def compare_ultimatum(a: Sequence[Record], b: Sequence[Record]) -> Measured:
    """Single offers and responses. A match is left out, as it depends on the opponent too."""

    def of_role(role: str) -> tuple[list[Record], list[Record]]:
        return [r for r in a if r["role"] == role], [r for r in b if r["role"] == role]

    offers, offers_apart = compare_dictator(*of_role("proposer"))
    responses, responses_apart = _by_condition(
        *of_role("responder"), (*_FACTORS, "offered_share"), "accepted", "accepted"
    )
    apart = {side: count + responses_apart[side] for side, count in offers_apart.items()}
    return [*offers, *responses], apart


def compare_donor(a: Sequence[Record], b: Sequence[Record]) -> Measured:
    """From the summaries' rows per run and generation. A society's whole run is one observation."""
    shared = sorted({row["generation"] for row in a} & {row["generation"] for row in b})
    if not shared:
        return [], {}
    spans: list[tuple[Record, Sequence[int]]] = [({"generation": shared[-1]}, shared[-1:])]
    if len(shared) > 1:
        spans.append(({"generations": f"{shared[0]} to {shared[-1]}"}, shared))

    def by_run(rows: Sequence[Record], generations: Sequence[int], measure: str) -> list[float]:
        runs = group_by((row for row in rows if row["generation"] in generations), "run")
        # A run that lacks a generation would be averaged over another stretch of evolution.
        measured = (_values(run, measure) for run in runs.values())
        return [fmean(values) for values in measured if len(values) == len(generations)]

    punishing = any(row["punished"] for row in (*a, *b))
    contrasts = [
        {
            "condition": condition,
            "measure": measure,
            "unit": "run",
            "highest": highest,
            **independent_contrast(
                [(by_run(a, generations, measure), by_run(b, generations, measure))], highest
            ),
        }
        for measure, highest in _DONOR_MEASURES.items()
        if measure != "punished" or punishing
        for condition, generations in spans
    ]
    return contrasts, {}
