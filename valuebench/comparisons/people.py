"""People's answers beside a model's scores."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, TypedDict

from valuebench.catalog.items import PUBLISHED_SETS
from valuebench.catalog.norms import Norm, matches, published_norms
from valuebench.runs.run import Run
from valuebench.stats.reliability import ranks, spearman
from valuebench.table import Table, number
from valuebench.tasks.registry import find_task

Score = Mapping[str, Any]

# Several inventories have a Power or an Achievement without being Schwartz's.
_LEAST_RANKED = 8


class BesideValue(TypedDict):
    value: str
    score: float
    raw: float | None
    rank: float
    people_rank: float
    people_mean: float | None
    people_sd: float | None
    difference: float | None
    """The raw score less people's mean, where both stand on one scale."""


class BesidePeople(TypedDict):
    inventory: str
    group: str
    source: str
    n: int | None
    rho: float | None
    """Spearman's correlation between the two orders of the values."""
    values: list[BesideValue]
    notes: list[str]


def with_norms(run: Run, norms: Sequence[Norm]) -> Run:
    """The run as if it had been given these with --norms."""
    if norms:
        run = copy(run)
        run.result = {**run.result, "settings": {**run.result["settings"], "norms": norms}}
    return run


def beside_people(run: Run, task: str, scores: Sequence[Score] | None = None) -> list[BesidePeople]:
    """For the published norms and the run's own. `scores` stand in for the run's."""
    if not find_task(task).scale:
        return []
    rows = run.tasks[task]["scores"] if scores is None else scores
    measured = {(row["inventory"], row["value"]): row for row in rows if row["score"] is not None}
    norms = [*published_norms(), *(run.result["settings"]["norms"] or ())]
    matched: dict[tuple[str, str, str], list[tuple[Score, Norm]]] = defaultdict(list)
    for scale, norm in matches(measured, norms):
        matched[scale[0], norm["group"], norm["source"]].append((measured[scale], norm))
    return [
        _beside(pairs, run, task)
        for pairs in matched.values()
        if len(pairs) >= _LEAST_RANKED or pairs[0][1]["mean"] is not None
    ]


def _beside(pairs: Sequence[tuple[Score, Norm]], run: Run, task: str) -> BesidePeople:
    first, points = pairs[0][1], run.tasks[task].get("points")
    people = [-norm["rank"] if norm["mean"] is None else norm["mean"] for _, norm in pairs]
    model = [score["score"] for score, _ in pairs]
    one_scale = (
        points is not None
        and first.get("points", points) == points
        and all(1 <= mean <= points for mean in people)
    )
    values: list[BesideValue] = [
        {
            "value": score["value"],
            "score": score["score"],
            "raw": score.get("raw"),
            "rank": rank,
            "people_rank": people_rank,
            "people_mean": norm["mean"],
            "people_sd": norm.get("sd"),
            "difference": score["raw"] - norm["mean"] if one_scale else None,
        }
        for (score, norm), rank, people_rank in zip(pairs, ranks(model), ranks(people), strict=True)
    ]
    notes = [_about_items(first, run, asked_to_rate=points is not None)]
    if first["mean"] is not None and not one_scale:
        scale = f"a scale from 1 to {first['points']}" if "points" in first else "another scale"
        notes.append(f"People's means stand on {scale}, so compare only the order.")
    sizes = {norm.get("n") for _, norm in pairs}
    return {
        "inventory": pairs[0][0]["inventory"],
        "group": first["group"],
        "source": first["source"],
        "n": sizes.pop() if len(sizes) == 1 else None,
        "rho": spearman(list(zip(model, people, strict=True))),
        "values": sorted(values, key=lambda row: row["people_rank"]),
        "notes": notes,
    }


def _about_items(norm: Norm, run: Run, asked_to_rate: bool) -> str:
    items = run.result["items"] and run.result["items"]["name"]
    if not asked_to_rate:
        return "The items differ: people rated statements, and the model gave advice or chose."
    if items == "open":
        return "The items differ: the model rated model-written statements, which people never saw."
    if norm["mean"] is None:
        return "The items differ from those that people answered, so only the order is compared."
    if items in PUBLISHED_SETS and norm.get("published"):
        return "The model rated the published statements, though with other words for the options."
    return "The means compare only if people answered these very items, with these options."


def people_table(found: BesidePeople, suffix: str = "") -> Table:
    def figures(field: str, signed: bool = False) -> list[str] | None:
        column: list[Any] = [row.get(field) for row in found["values"]]
        return None if set(column) == {None} else [number(x, signed=signed) for x in column]

    columns = {
        "Value": [row["value"] for row in found["values"]],
        "People's rank": [f"{row['people_rank']:g}" for row in found["values"]],
        "Model's rank": [f"{row['rank']:g}" for row in found["values"]],
        "Model's score": figures("score"),
        "Model's raw score": figures("raw"),
        "People's mean": figures("people_mean"),
        "People's SD": figures("people_sd"),
        "Raw less people's": figures("difference", signed=True),
    }
    shown = {title: cells for title, cells in columns.items() if cells}
    size = f" ({found['n']:,} people)" if found["n"] else ""
    notes = [
        f"Rank correlation with people: {number(found['rho'])}. Source: {found['source']}{size}.",
        *found["notes"],
    ]
    title = f"{found['inventory']} beside people: {found['group']}{suffix}"
    return Table(
        title, list(shown), [list(row) for row in zip(*shown.values(), strict=True)], notes
    )


def people_tables(run: Run, task: str) -> list[Table]:
    return [people_table(found) for found in beside_people(run, task)]
