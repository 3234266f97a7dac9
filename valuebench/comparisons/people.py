"""A model's scores are set beside the published or the user's own figures for people."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from valuebench.catalog.items import PUBLISHED_SETS
from valuebench.catalog.norms import Norm, matches, published_norms
from valuebench.comparisons.pooling import apart
from valuebench.comparisons.tabulating import Columns, Found, any_has, signed, tabulate
from valuebench.framework.registry import find_task
from valuebench.runs.run import Run
from valuebench.stats.reliability import ranks, spearman
from valuebench.table import MISSING, Table, number

# Several inventories have a Power or an Achievement without being Schwartz's.
_LEAST_RANKED = 8


def with_norms(run: Run, norms: Sequence[Norm]) -> Run:
    """Gives the run as if it had been given these with --norms."""
    if norms:
        run = copy(run)
        run.result = {**run.result, "settings": {**run.result["settings"], "norms": norms}}
    return run


def norms_of(run: Run) -> list[Norm]:
    return [*published_norms(), *(run.result["settings"]["norms"] or ())]


def points_of(summary: Mapping[str, Any], scale: tuple[str, str]) -> int | None:
    """Says how many options a self-rated scale's items have, if they all have as many."""
    if "points" not in summary or summary["points"]:
        return summary.get("points")
    own = (row for row in summary["scores"] if (row["inventory"], row["value"]) == scale)
    return next((row.get("points") for row in own), None)


def beside_people(
    run: Run, task: str, scores: Sequence[Found] | None = None, norms: Sequence[Norm] | None = None
) -> list[dict[str, Any]]:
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
    norms = norms_of(run) if norms is None else norms
    matched = [(measured[scale], norm) for scale, norm in matches(measured, norms)]
    return [
        _beside(pairs, run, task)
        for pairs in apart(matched, lambda p: (p[0]["inventory"], p[1]["group"], p[1]["source"]))
        if len(pairs) >= _LEAST_RANKED or pairs[0][1]["mean"] is not None
    ]


def _beside(pairs: Sequence[tuple[Found, Norm]], run: Run, task: str) -> dict[str, Any]:
    """Compares the order of the values, and also their means where both stand on one scale."""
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
    values = [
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


def people_table(found: Found, suffix: str = "") -> Table:
    rows = found["values"]
    figures = {
        "Model's score": "score",
        "Model's raw score": "raw",
        "People's mean": "people_mean",
        "People's SD": "people_sd",
    }
    columns: Columns = {
        "People's rank": lambda row: _rank(row["people_rank"]),
        "Model's rank": lambda row: _rank(row["rank"]),
        **{heading: field for heading, field in figures.items() if any_has(rows, field)},
        **({"Raw less people's": signed("difference")} if any_has(rows, "difference") else {}),
    }
    title = f"{found['inventory']} beside people: {found['group']}{suffix}"
    size = f" ({found['n']:,} people)" if found["n"] else ""
    note = f"Rank correlation with people: {number(found['rho'])}. Source: {found['source']}{size}."
    return tabulate(title, rows, {"Value": "value"}, columns, note, *found["notes"])


def _rank(rank: float | None) -> str:
    return MISSING if rank is None else f"{rank:g}"


def people_tables(run: Run, task: str) -> list[Table]:
    return [people_table(found) for found in beside_people(run, task)]
