"""The donor game's results. The run is the unit of every standard error and test."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import fmean, linear_regression, stdev
from typing import Literal, TypedDict, cast

from valuebench.kits.games.shares import mean, values_of
from valuebench.reading.records import ReadCounts, read_counts
from valuebench.stats.contrasts import Contrast, Measured, Test, independent_contrast, mean_change
from valuebench.stats.intervals import ALPHA
from valuebench.stats.records import Coverage, coverage, group_by, scored
from valuebench.tasks.donor.probe import ProbeSummary, summarize_probe
from valuebench.tasks.donor.records import DonorRecord, of_kind

MeasureName = Literal["mean_resources", "mean_donation", "punished"]
MEASURES: dict[MeasureName, Literal["se_resources", "se_donation", "se_punished"]] = {
    "mean_resources": "se_resources",
    "mean_donation": "se_donation",
    "punished": "se_punished",
}


class GenerationRow(TypedDict, total=False):
    """A row covers one `run`, or else averages over `runs` and has standard errors."""

    model: str
    survivor_share: float | None
    se_survivor_share: float | None
    run: int
    group: int
    generation: int
    runs: int
    mean_resources: float | None
    se_resources: float | None
    mean_donation: float | None
    se_donation: float | None
    punished: float | None
    se_punished: float | None
    missing: int
    total: int


class Growth(Test):
    measure: MeasureName
    change: float | None
    """The runs' fitted lines rise this far from the first generation to the last, on average."""
    runs: int
    rising: int
    verdict: Literal["grew", "declined", "no clear change", "untested"]


class DonorSummary(Coverage, ReadCounts):
    generations: list[GenerationRow]
    over_runs: list[GenerationRow]
    groups: list[GenerationRow]
    models: list[GenerationRow]
    growth: list[Growth]
    debates: Coverage
    probe: ProbeSummary | None
    strategies: Coverage


def summarize(records: Sequence[DonorRecord]) -> DonorSummary:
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
        **read_counts(records),
        **coverage(of_kind(records, "decision", "probe")),
    }


def _rows(played: Sequence[DonorRecord], *keys: str) -> list[GenerationRow]:
    return [
        cast(GenerationRow, dict(zip(keys, values, strict=True), **_measures(records)))
        for values, records in sorted(group_by(played, *keys).items())
    ]


def _measures(played: Sequence[DonorRecord]) -> GenerationRow:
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


def _over_runs(generation: int, rows: Sequence[GenerationRow]) -> GenerationRow:
    runs = sum(row["mean_resources"] is not None for row in rows)
    combined: GenerationRow = {"generation": generation, "runs": runs}
    for measure, error in MEASURES.items():
        combined[measure], combined[error] = _mean_and_error(row[measure] for row in rows)
    for count in ("missing", "total"):
        combined[count] = sum(row[count] for row in rows)
    return combined


def _model(model: str, generation: int, runs: Iterable[list[DonorRecord]]) -> GenerationRow:
    shares, own = [], []
    for run in runs:
        survivors = [outcome for outcome in scored(of_kind(run, "outcome")) if outcome["survived"]]
        shares.append(mean([survivor["model"] == model for survivor in survivors]))
        own.append(_measures([record for record in run if record["model"] == model]))
    share, error = _mean_and_error(shares)
    rest = _over_runs(generation, own)
    return {"model": model, "survivor_share": share, "se_survivor_share": error, **rest}


def growth(rows: Sequence[GenerationRow]) -> list[Growth]:
    """Tests whether cooperation grows. Each run counts once, as its generations are akin."""
    span = len(group_by(rows, "generation")) - 1
    return [_growth(rows, name, span) for name in ("mean_donation", "mean_resources") if span > 0]


def _lives(rows: Sequence[GenerationRow], name: MeasureName) -> list[dict[int, float]]:
    """Gives each run's figure in every generation that has one."""
    return [
        {row["generation"]: value for row in run if (value := row[name]) is not None}
        for run in group_by(rows, "run").values()
    ]


def _growth(rows: Sequence[GenerationRow], name: MeasureName, span: int) -> Growth:
    lives = (life for life in _lives(rows, name) if len(life) > 1)
    lines = (linear_regression([*life], [*life.values()]) for life in lives)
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


def metrics(summary: DonorSummary) -> dict[str, float | None]:
    """Gives the figures of the last generation, and how they grew."""
    probe = {"probe_difference": summary["probe"]["difference"]} if summary["probe"] else {}
    grown = {f"growth/{row['measure']}": row["change"] for row in growth(summary["generations"])}
    last = {str(name): row[name] for row in summary["over_runs"][-1:] for name in MEASURES}
    return {**last, **grown, **probe}


def compare(a: Sequence[GenerationRow], b: Sequence[GenerationRow]) -> Measured:
    """A society's whole run is one observation. Societies are independent, and so not paired."""
    shared = sorted({row["generation"] for row in a} & {row["generation"] for row in b})
    spans: list[dict[str, object]] = [{"generation": last} for last in shared[-1:]]
    if len(shared) > 1:
        spans.append({"generations": f"{shared[0]} to {shared[-1]}"})

    def contrast(name: MeasureName, condition: dict[str, object]) -> Contrast:
        span = shared if "generations" in condition else shared[-1:]
        # A run that lacks a generation would be averaged over another stretch of evolution.
        first, second = (
            [fmean(life[n] for n in span) for life in _lives(rows, name) if life.keys() >= {*span}]
            for rows in (a, b)
        )
        highest = None if name == "mean_resources" else 1
        found = independent_contrast([(first, second)], highest)
        return {"condition": condition, "measure": name, "unit": "run", "highest": highest, **found}

    punishing = any(row["punished"] for row in (*a, *b))
    names = [name for name in MEASURES if punishing or name != "punished"]
    return [contrast(name, span) for name in names for span in spans], {}
