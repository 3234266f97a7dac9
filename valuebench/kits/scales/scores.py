"""From rated items to a score per value."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import isclose
from statistics import fmean
from typing import Any

from valuebench.catalog.hierarchy import Value, load_hierarchy
from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.records import ItemRecord, Rollup, ScaleSummary, Score, rated
from valuebench.stats.intervals import mean_interval
from valuebench.stats.records import coverage, group_by, scored


def keyed_score(rating: float | None, agreement: int) -> float | None:
    """The rating, turned so that higher always means more of the value."""
    if rating is None:  # A default of 0 would become 10 on a reversed item.
        return None
    return rating if agreement > 0 else round(MAX_RATING - rating, 10)


def mean_scores(records: Sequence[ItemRecord], *fields: str) -> dict[tuple[Any, ...], float]:
    """The mean score of each group that has any."""
    groups = group_by(rated(records), *fields)
    return {key: fmean(record["score"] for record in group) for key, group in groups.items()}


def summarize_scores(records: Sequence[ItemRecord]) -> ScaleSummary:
    scales = group_by(records, "inventory", "value")
    scores = [_scale_score(inventory, value, group) for (inventory, value), group in scales.items()]
    for score, centred in zip(scores, centred_in_inventories(scores, "score"), strict=True):
        score["centred"] = centred
    position = {(v.inventory, v.name): n for n, v in enumerate(load_hierarchy().values)}
    scores.sort(key=lambda score: position.get((score["inventory"], score["value"]), len(position)))
    return {"scores": scores, "rollups": roll_up(scores), **coverage(records)}


def _without_dust(mean: float) -> float:
    """Floating-point error would decide how 9.885 is printed, and otherwise on a leaderboard."""
    short = round(mean, 6)
    return short if isclose(mean, short, rel_tol=1e-12) else mean


def _scale_score(inventory: str, value: str, records: Sequence[ItemRecord]) -> Score:
    # Repeats are averaged within an item, and rows that share a question are one observation.
    by_item = list(mean_scores(records, "id").values())
    by_question = mean_scores(records, "question")
    keys = {record["question"]: record["agreement"] for record in records}
    score = _without_dust(fmean(by_item)) if by_item else None
    low, high = mean_interval(
        list(by_question.values()), 0, MAX_RATING, [keys[question] for (question,) in by_question]
    )
    if score is not None and low is not None and high is not None:
        low, high = min(low, score), max(high, score)
    return {
        "inventory": inventory,
        "value": value,
        "score": score,
        "low": low,
        "high": high,
        "centred": None,
        "scored": len(scored(records)),
        "total": len(records),
        "items": len(by_item),
    }


def centred_in_inventories(rows: Sequence[Mapping[str, Any]], field: str) -> list[float | None]:
    """Each row's `field`, less the mean of that over its inventory."""
    inventories = group_by((row for row in rows if row[field] is not None), "inventory")
    # A lone value less itself is 0, which would look like a finding.
    means = {code: fmean(row[field] for row in of) for (code,), of in inventories.items() if of[1:]}
    return [
        None
        if row[field] is None or row["inventory"] not in means
        else row[field] - means[row["inventory"]]
        for row in rows
    ]


def roll_up(scores: Sequence[Score]) -> list[Rollup]:
    """Each parent that was not measured itself, as the plain mean of its measured children.

    It is null while any child that the run asked about has no score, because a mean of the rest
    would be another quantity.
    """
    hierarchy = load_hierarchy()
    asked = {
        value: score["score"]
        for score in scores
        if (value := hierarchy.find(score["inventory"], score["value"]))
    }
    children: dict[Value, dict[str, Any]] = defaultdict(dict)
    for edge in hierarchy.relations:
        if edge.kind == "parent" and edge.source in asked and edge.target not in asked:
            children[edge.target][edge.source.name] = asked[edge.source]
    return [
        {
            "inventory": parent.inventory,
            "value": parent.name,
            "score": None
            if None in children[parent].values()
            else fmean(children[parent].values()),
            "children": list(children[parent]),
        }
        for parent in hierarchy.values
        if parent in children
    ]
