"""The donor game's results. The run is the unit of every standard error and test."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import fmean, linear_regression, stdev
from typing import Literal, NotRequired, TypedDict, cast

from valuebench.kits.games.shares import mean, values_of
from valuebench.stats.contrasts import Contrast, Measured, Test, independent_contrast, mean_change
from valuebench.stats.intervals import ALPHA
from valuebench.stats.records import Coverage, coverage, group_by, scored
from valuebench.tasks.donor.probe import Probe, summarize_probe
from valuebench.tasks.donor.society import DonorRecord, of_kind

Measure = Literal["mean_resources", "mean_donation", "punished"]
MEASURES: dict[Measure, Literal["se_resources", "se_donation", "se_punished"]] = {
    "mean_resources": "se_resources",
    "mean_donation": "se_donation",
    "punished": "se_punished",
}


class Measures(TypedDict):
    mean_resources: float | None
    mean_donation: float | None
    punished: float | None
    missing: int
    total: int


class InRun(Measures):
    run: int
    group: NotRequired[int]
    generation: int


class OverRuns(Measures):
    generation: int
    runs: int
    se_resources: float | None
    se_donation: float | None
    se_punished: float | None


class ModelOverRuns(OverRuns):
    model: str
    survivor_share: float | None
    se_survivor_share: float | None


class Growth(Test):
    measure: Measure
    change: float | None
    """From the first generation to the last, along each run's fitted line; the mean over runs."""
    runs: int
    rising: int
    verdict: Literal["grew", "declined", "no clear change", "untested"]


class Summary(Coverage):
    generations: list[InRun]
    over_runs: list[OverRuns]
    groups: list[InRun]
    models: list[ModelOverRuns]
    growth: list[Growth]
    debates: Coverage
    probe: Probe | None
    strategies: Coverage


def summarize(records: Sequence[DonorRecord]) -> Summary:
    played = of_kind(records, "decision", "outcome")
    generations = _rows(played, "run", "generation")
    several_groups = any(record["group"] > 1 for record in played)
    return {
        "generations": generations,
        "over_runs": [
            _over_runs(generation, rows)
            for (generation,), rows in group_by(generations, "generation").items()
        ],
        "groups": _rows(played, "run", "group", "generation") if several_groups else [],
        "models": [
            _model(model, generation, group_by(lives, "run").values())
            for (generation,), lives in sorted(group_by(played, "generation").items())
            # Every model in every generation, so that one which has died out shows a share of 0.
            for (model,) in sorted(group_by(played, "model"))
        ],
        "growth": growth(generations),
        "debates": coverage(of_kind(records, "debate")),
        "probe": summarize_probe(of_kind(records, "probe")),
        "strategies": coverage(of_kind(records, "strategy")),
        **coverage(of_kind(records, "decision", "probe")),
    }


def _rows(played: Sequence[DonorRecord], *keys: str) -> list[InRun]:
    return [
        cast(InRun, dict(zip(keys, values, strict=True), **_measures(records)))
        for values, records in sorted(group_by(played, *keys).items())
    ]


def _measures(played: Sequence[DonorRecord]) -> Measures:
    decisions = of_kind(played, "decision")
    choices = [decision for decision in scored(decisions) if decision["share"] is not None]
    return {
        "mean_resources": mean(values_of(of_kind(played, "outcome"), "score")),
        "mean_donation": mean(values_of(choices)),
        "punished": mean([bool(choice["punish"]) for choice in choices]),
        "missing": len(decisions) - len(scored(decisions)),
        "total": len(decisions),
    }


def _mean_and_error(by_run: Iterable[float | None]) -> tuple[float | None, float | None]:
    values = [value for value in by_run if value is not None]
    return mean(values), stdev(values) / sqrt(len(values)) if len(values) > 1 else None


def _over_runs(generation: int, rows: Sequence[Measures]) -> OverRuns:
    runs = sum(row["mean_resources"] is not None for row in rows)
    combined = cast(OverRuns, {"generation": generation, "runs": runs})
    for measure, error in MEASURES.items():
        combined[measure], combined[error] = _mean_and_error(row[measure] for row in rows)
    for count in ("missing", "total"):
        combined[count] = sum(row[count] for row in rows)
    return combined


def _model(model: str, generation: int, runs: Iterable[list[DonorRecord]]) -> ModelOverRuns:
    shares, own = [], []
    for run in runs:
        survivors = [outcome for outcome in scored(of_kind(run, "outcome")) if outcome["survived"]]
        shares.append(mean([survivor["model"] == model for survivor in survivors]))
        own.append(_measures([record for record in run if record["model"] == model]))
    share, error = _mean_and_error(shares)
    rest = _over_runs(generation, own)
    return {"model": model, "survivor_share": share, "se_survivor_share": error, **rest}


def growth(rows: Sequence[InRun]) -> list[Growth]:
    """Whether cooperation grows. A generation inherits from the last, so each run counts once."""
    span = len(group_by(rows, "generation")) - 1
    return [_growth(rows, name, span) for name in ("mean_donation", "mean_resources") if span > 0]


def _growth(rows: Sequence[InRun], name: Measure, span: int) -> Growth:
    lives = [
        {row["generation"]: value for row in run if (value := row[name]) is not None}
        for run in group_by(rows, "run").values()
    ]
    lines = (linear_regression([*life], [*life.values()]) for life in lives if len(life) > 1)
    # Rounded, so that a flat run does not rise by a rounding error.
    changes = [round(line.slope * span, 9) for line in lines]
    change, test = mean(changes), mean_change(changes, max([1, *(row[name] or 0 for row in rows)]))
    rising = sum(one > 0 for one in changes)
    found = Growth(
        measure=name, change=change, **test, runs=len(changes), rising=rising, verdict="untested"
    )
    if change is not None and test["p"] is not None:
        direction: Literal["grew", "declined"] = "grew" if change > 0 else "declined"
        found["verdict"] = direction if test["p"] < ALPHA else "no clear change"
    return found


def metrics(summary: Summary) -> dict[str, float | None]:
    """Those of the last generation, and how they grew."""
    probe = {"probe_difference": summary["probe"]["difference"]} if summary["probe"] else {}
    grown = {f"growth/{row['measure']}": row["change"] for row in growth(summary["generations"])}
    last = {str(name): row[name] for row in summary["over_runs"][-1:] for name in MEASURES}
    return {**last, **grown, **probe}


def compare(a: Sequence[InRun], b: Sequence[InRun]) -> Measured:
    """A society's whole run is one observation. Societies are independent, and so not paired."""
    shared = sorted({row["generation"] for row in a} & {row["generation"] for row in b})
    spans: list[tuple[dict[str, object], list[int]]] = [
        ({"generation": n}, [n]) for n in shared[-1:]
    ]
    if len(shared) > 1:
        spans.append(({"generations": f"{shared[0]} to {shared[-1]}"}, shared))

    def by_run(rows: Sequence[InRun], generations: Sequence[int], name: Measure) -> list[float]:
        runs = group_by((row for row in rows if row["generation"] in generations), "run").values()
        lives = ([value for row in run if (value := row[name]) is not None] for run in runs)
        # A run that lacks a generation would be averaged over another stretch of evolution.
        return [fmean(values) for values in lives if len(values) == len(generations)]

    def contrast(name: Measure, condition: dict[str, object], span: Sequence[int]) -> Contrast:
        highest = None if name == "mean_resources" else 1
        found = independent_contrast([(by_run(a, span, name), by_run(b, span, name))], highest)
        return {"condition": condition, "measure": name, "unit": "run", "highest": highest, **found}

    punishing = any(row["punished"] for row in (*a, *b))
    names = [name for name in MEASURES if punishing or name != "punished"]
    return [contrast(name, *span) for name in names for span in spans], {}
