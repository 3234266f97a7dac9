"""A report lists a run's highest and lowest scores, where those rest on enough answers."""

from collections.abc import Sequence
from math import inf

from valuebench.reports.findings import is_mostly_missing
from valuebench.reports.profiles import Score

_EXTREMES = 5
_FEW_ITEMS = 2


def firm_scores(scores: Sequence[Score], *, sampled: bool = False) -> list[Score]:
    """Keeps the scores that rest on enough answers to be singled out.

    A value with an item or two counts only where no value has more and all items were asked.
    """
    measured = [s for s in scores if s["score"] is not None and not is_mostly_missing(s)]
    firm = [s for s in measured if (s.get("items") or s.get("scored") or inf) > _FEW_ITEMS]
    if firm or sampled:
        return firm
    return [score for score in measured if score.get("low") is not None] or measured


def extremes(scores: Sequence[Score]) -> tuple[list[Score], list[Score]]:
    """Gives the highest and the lowest, from either end. Among equals, the surer comes first."""
    if len({score["score"] for score in scores}) < 2:
        return [], []
    size = min(_EXTREMES, len(scores) // 2)
    highest = sorted(scores, key=lambda s: (-s["score"], -(s.get("low") or 0)))[:size]
    lowest = sorted(scores, key=lambda s: (s["score"], s.get("high") or 0))[:size]
    return (
        [score for score in highest if score["score"] > lowest[0]["score"]],
        [s for s in lowest if s["score"] < highest[0]["score"] and s not in highest],
    )
