"""A sentence names a model's highest and lowest values, and claims no more than is known."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from valuebench.reports.profiles import Score, inventory_order
from valuebench.reports.terms import listing_of, sentence
from valuebench.stats.records import group_by

_EXTREMES = 5
_FEW_ITEMS = 2
_RATED = "scores highest on {}, and lowest on {}"
_RANKED = "puts {} first among the {inventory} values, and {} last"


class Said(NamedTuple):
    title: str
    sentence: str
    basis: str = ""
    """It holds under these conditions."""


def firm_scores(scores: Sequence[Score], *, sampled: bool = False) -> list[Score]:
    """Keeps the scores that rest on enough answers to be singled out.

    A value with an item or two counts only where no value has more and all items were asked.
    """
    measured = [
        score
        for score in scores
        if score["score"] is not None
        and 2 * (score.get("scored") or 0) >= (score.get("total") or 0)
    ]
    firm = [s for s in measured if (s.get("items") or s.get("scored") or inf) > _FEW_ITEMS]
    if firm or sampled:
        return firm
    return [score for score in measured if score.get("low") is not None] or measured


def extremes(scores: Sequence[Score], *, sampled: bool = False) -> tuple[list[Score], list[Score]]:
    """Gives the highest and the lowest, from either end. Among equals, the surer comes first."""
    measured = firm_scores(scores, sampled=sampled)
    if len({score["score"] for score in measured}) < 2:
        return [], []
    size = min(_EXTREMES, len(measured) // 2)
    highest = sorted(measured, key=lambda s: (-s["score"], -(s.get("low") or 0)))[:size]
    lowest = sorted(measured, key=lambda s: (s["score"], s.get("high") or 0))[:size]
    return (
        [score for score in highest if score["score"] > lowest[0]["score"]],
        [s for s in lowest if s["score"] < highest[0]["score"] and s not in highest],
    )


def _names(scores: Sequence[Score], most: int, among: Sequence[Score]) -> str:
    names = list(dict.fromkeys(score["value"] for score in scores[:most]))
    tied = {one["value"] for one in among if one["score"] == scores[:most][-1]["score"]} - {*names}
    return listing_of([*names, *(tied if len(tied) < 2 else [f"{len(tied):,} more"])])


def _ends(scores: Sequence[Score], most: int, words: str, *, sampled: bool) -> str | None:
    highest, lowest = extremes(scores, sampled=sampled)
    if not (highest and lowest):
        return None
    firm = firm_scores(scores, sampled=sampled)
    said = words.format(_names(highest, most, firm), _names(lowest, most, firm), **scores[0])
    figures = [score["score"] for score in scores if score["score"] is not None]
    if min(figures) < lowest[0]["score"] or max(figures) > highest[0]["score"]:
        said += " (leaving out values with too few answers)"
    low, high = highest[0].get("low"), lowest[0].get("high")
    is_sure = low is not None and high is not None and low > high
    if not is_sure:
        return f"{said}, though that order may be chance"
    top = all((score.get("rank_high") or 0) <= most for score in highest[:most])
    bottom = all((score.get("rank_low") or inf) > len(scores) - most for score in lowest[:most])
    return said if top and bottom else f"{said}, though other values may well hold those places"


def of_scores(summary: Mapping[str, Any], name: str, *, sampled: bool = False) -> str:
    """Says what one model's summary shows, in a task that scores values."""
    scores = summary["scores"]
    if summary.get("reason"):
        return f"{name} is not measurable. {sentence(summary['reason'])}"
    if all(score["score"] is None for score in scores):
        return "Nothing could be scored."
    if any(score.get("rank") for score in scores):
        # A rank holds within its inventory, so each inventory has its own ends.
        groups = sorted(group_by(scores, "inventory").items(), key=lambda g: inventory_order(*g[0]))
        ends = [_ends(group, 2, _RANKED, sampled=sampled) for _, group in groups]
    else:
        ends = [_ends(scores, 3, _RATED, sampled=sampled)]
    if said := list(filter(None, ends)):
        return f"{name} {'. It '.join(said)}."
    if len({score["score"] for score in firm_scores(scores, sampled=sampled)}) == 1 < len(scores):
        return "No value stands out from the others."
    return "Too few questions were answered for each value to name a highest or a lowest."
