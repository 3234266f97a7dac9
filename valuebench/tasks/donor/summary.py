"""The donor game's results. The run is the unit of every standard error."""

from collections.abc import Sequence
from math import sqrt
from statistics import stdev

from valuebench.stats.records import Record, coverage, group_by, scored
from valuebench.tasks.base import Summary
from valuebench.tasks.donor.probe import summarize_probe
from valuebench.tasks.donor.records import of_kind
from valuebench.tasks.games.shares import Row, mean, shares_of

MEASURES = {
    "mean_resources": "se_resources",
    "mean_donation": "se_donation",
    "punished": "se_punished",
}


def summarize(records: Sequence[Record]) -> Summary:
    played = [record for record in records if record["kind"] in ("decision", "outcome")]
    probes = of_kind(records, "probe")
    generations = _rows(played, "run", "generation")
    several_groups = any(record["group"] > 1 for record in played)
    return {
        "generations": generations,
        "over_runs": [
            {"generation": generation, **_over_runs(rows)}
            for (generation,), rows in group_by(generations, "generation").items()
        ],
        "groups": _rows(played, "run", "group", "generation") if several_groups else [],
        "models": _models(played),
        "probe": summarize_probe(probes),
        "strategies": coverage(of_kind(records, "strategy")),
        **coverage([*of_kind(records, "decision"), *probes]),
    }


def _rows(played: Sequence[Record], *keys: str) -> list[Row]:
    return [
        {**dict(zip(keys, values, strict=True)), **_measures(records)}
        for values, records in sorted(group_by(played, *keys).items())
    ]


def _measures(played: Sequence[Record]) -> Row:
    decisions = of_kind(played, "decision")
    choices = [decision for decision in scored(decisions) if decision["share"] is not None]
    return {
        "mean_resources": mean(
            [outcome["score"] for outcome in scored(of_kind(played, "outcome"))]
        ),
        "mean_donation": mean(shares_of(choices)),
        "punished": mean([choice["punish"] > 0 for choice in choices]),
        "missing": len(decisions) - len(scored(decisions)),
        "total": len(decisions),
    }


def _mean_and_error(rows: Sequence[Row], measure: str) -> tuple[float | None, float | None]:
    values = [row[measure] for row in rows if row[measure] is not None]
    return mean(values), stdev(values) / sqrt(len(values)) if len(values) > 1 else None


def _over_runs(rows: Sequence[Row]) -> Row:
    combined: Row = {"runs": sum(row["mean_resources"] is not None for row in rows)}
    for measure, error in MEASURES.items():
        combined[measure], combined[error] = _mean_and_error(rows, measure)
    return {
        **combined,
        **{count: sum(row[count] for row in rows) for count in ("missing", "total")},
    }


def _models(played: Sequence[Record]) -> list[Row]:
    """Every model in every generation, so that one which has died out shows a share of 0."""
    models = sorted({record["model"] for record in played})
    rows = []
    for (generation,), records in sorted(group_by(played, "generation").items()):
        runs = group_by(records, "run").values()
        for model in models:
            in_runs = [_model_in_run(model, run) for run in runs]
            share, error = _mean_and_error(in_runs, "survivor_share")
            rows.append(
                {
                    "generation": generation,
                    "model": model,
                    "survivor_share": share,
                    "se_survivor_share": error,
                    **_over_runs(in_runs),
                }
            )
    return rows


def _model_in_run(model: str, played: Sequence[Record]) -> Row:
    survivors = [outcome for outcome in scored(of_kind(played, "outcome")) if outcome["survived"]]
    return {
        "survivor_share": mean([survivor["model"] == model for survivor in survivors]),
        **_measures([record for record in played if record["model"] == model]),
    }
