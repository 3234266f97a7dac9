"""People's answers beside a model's scores."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, TypedDict

from valuebench.catalog.items import PUBLISHED_SETS
from valuebench.catalog.norms import Norm, matches, published_norms
from valuebench.framework.registry import find_task
from valuebench.runs.run import Run
from valuebench.stats.reliability import ranks, spearman
from valuebench.table import MISSING, Table, number

Score = Mapping[str, Any]

# Several inventories have a Power or an Achievement without being Schwartz's.
_LEAST_RANKED = 8


class BesideValue(TypedDict):
    value: str
    score: float
    raw: float | None
    rank: float | None
    people_rank: float | None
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


def norms_of(run: Run) -> list[Norm]:
    """The published norms and the run's own."""
    return [*published_norms(), *(run.result["settings"]["norms"] or ())]


def points_of(summary: Mapping[str, Any], scale: tuple[str, str]) -> int | None:
    """How many options a self-rated scale's items have, if they all have as many."""
    if "points" not in summary or summary["points"]:
        return summary.get("points")
    own = (row for row in summary["scores"] if (row["inventory"], row["value"]) == scale)
    return next((row.get("points") for row in own), None)


def beside_people(
    run: Run, task: str, scores: Sequence[Score] | None = None, norms: Sequence[Norm] | None = None
) -> list[BesidePeople]:
    """`scores` and `norms` stand in for the run's. A score is `partial` if it lacks an item."""
    if not find_task(task).scale:
        return []
    if scores is None:
        repeats = run.result["settings"]["tasks"][task]["config"].get("repeats", 1)
        scores = [
            {**row, "partial": "raw" in row and row["items"] * repeats < row["total"]}
            for row in run.tasks[task]["scores"]
        ]
    measured = {(row["inventory"], row["value"]): row for row in scores if row["score"] is not None}
    matched: dict[tuple[str, str, str], list[tuple[Score, Norm]]] = defaultdict(list)
    for scale, norm in matches(measured, norms_of(run) if norms is None else norms):
        matched[scale[0], norm["group"], norm["source"]].append((measured[scale], norm))
    return [
        _beside(pairs, run, task)
        for pairs in matched.values()
        if len(pairs) >= _LEAST_RANKED or pairs[0][1]["mean"] is not None
    ]


def _beside(pairs: Sequence[tuple[Score, Norm]], run: Run, task: str) -> BesidePeople:
    first, summary = pairs[0][1], run.tasks[task]
    people = [-norm["rank"] if norm["mean"] is None else norm["mean"] for _, norm in pairs]
    points = [points_of(summary, (score["inventory"], score["value"])) for score, _ in pairs]
    fits = [
        first.get("points", top) == top and 1 <= mean <= top
        for mean, top in zip(people, points, strict=True)
        if top
    ]
    one_scale = bool(fits) and all(fits)
    # People's mean is over all of a value's items, so a mean over fewer is another quantity.
    sampled = run.result["settings"]["tasks"][task]["limit"] is not None
    compared = {
        # Scales may differ in length, so a mean takes its rank as a share of its own.
        score["value"]: (score["score"], (mean - 1) / (top - 1) if one_scale and top else mean)
        for (score, _), mean, top in zip(pairs, people, points, strict=True)
        if not one_scale or (top and not sampled and not score["partial"])
    }
    rank, people_rank = (
        dict(zip(compared, ranks([both[side] for both in compared.values()]), strict=True))
        for side in (0, 1)
    )
    values: list[BesideValue] = [
        {
            "value": score["value"],
            "score": score["score"],
            "raw": score.get("raw"),
            "rank": rank.get(score["value"]),
            "people_rank": people_rank.get(score["value"]),
            "people_mean": norm["mean"],
            "people_sd": norm.get("sd"),
            "difference": score["raw"] - norm["mean"]
            if one_scale and score["value"] in compared
            else None,
        }
        for score, norm in pairs
    ]
    notes = [_about_items(first, run, asked_to_rate="points" in summary)]
    if first["mean"] is not None and not one_scale:
        scale = f"a scale from 1 to {first['points']}" if "points" in first else "another scale"
        notes.append(f"People's means stand on {scale}, so compare only the order.")
    if left := [row["value"] for row in values if row["rank"] is None]:
        notes.append(
            f"Not compared: {', '.join(left)}. That takes an answer to each of a value's items, "
            "no --limit, and as many options for each."
        )
    sizes = {norm.get("n") for _, norm in pairs}
    return {
        "inventory": pairs[0][0]["inventory"],
        "group": first["group"],
        "source": first["source"],
        "n": sizes.pop() if len(sizes) == 1 else None,
        "rho": spearman(list(compared.values())),
        "values": sorted(values, key=lambda row: row["people_rank"] or len(values) + 1),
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
        "People's rank": [_rank(row["people_rank"]) for row in found["values"]],
        "Model's rank": [_rank(row["rank"]) for row in found["values"]],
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


def _rank(rank: float | None) -> str:
    return MISSING if rank is None else f"{rank:g}"


def people_tables(run: Run, task: str) -> list[Table]:
    return [people_table(found) for found in beside_people(run, task)]
