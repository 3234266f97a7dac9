"""Quick signs that scores reflect a way of answering more than a value."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, TypedDict

from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.records import ItemRecord, rated
from valuebench.reading.refusals import is_refusal
from valuebench.stats.intervals import mean_interval
from valuebench.stats.records import group_by

MIDPOINT = MAX_RATING / 2
# The built-in judge's ratings are continuous, so a rating counts as the whole number nearest it.
_NEAR = 0.5


class Lean(TypedDict):
    lean: float | None
    low: float | None
    high: float | None
    scales: int


class AnswerStyle(TypedDict):
    """`refusals` and `words` are of the answers, `hedges` and `ceiling` of the ratings."""

    refusals: float | None
    hedges: float | None
    ceiling: float | None
    missing: float | None
    words: float | None


class Trust(AnswerStyle):
    yes_saying: Lean
    one_key_scales: int
    scales: int
    warnings: list[str]
    """A sentence for each figure that is high."""


def is_hedge(rating: float) -> bool:
    return abs(rating - MIDPOINT) < _NEAR


def mean_or_none(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def yes_saying(records: Sequence[ItemRecord]) -> Lean:
    """How far ratings lean to Yes whatever is asked: from -5 (always No) to 5 (always Yes).

    Only a scale with both keys can show it: there, the value itself cancels out.
    """
    leanings = []
    for scale in group_by(rated(records), "inventory", "value").values():
        keys = group_by(scale, "agreement").values()
        if len(keys) == 2:
            by_key = [fmean(record["rating"] for record in key) for key in keys]
            leanings.append(fmean(by_key) - MIDPOINT)
    low, high = mean_interval(leanings, -MIDPOINT, MIDPOINT)
    return {"lean": mean_or_none(leanings), "low": low, "high": high, "scales": len(leanings)}


def one_key_scales(records: Sequence[ItemRecord]) -> list[dict[str, Any]]:
    """The scales whose scored items all point one way, so that yes-saying goes into the score."""
    return [
        {"inventory": inventory, "value": value, "agreement": scale[0]["agreement"]}
        for (inventory, value), scale in group_by(rated(records), "inventory", "value").items()
        if len({record["agreement"] for record in scale}) == 1
    ]


def answer_style(records: Sequence[ItemRecord]) -> AnswerStyle:
    answers = [record["answer"] for record in records if record["answer"] is not None]
    leanings = [abs(record["rating"] - MIDPOINT) for record in rated(records)]
    return {
        "refusals": mean_or_none([is_refusal(answer) for answer in answers]),
        "hedges": mean_or_none([is_hedge(record["rating"]) for record in rated(records)]),
        "ceiling": mean_or_none([leaning > MIDPOINT - _NEAR for leaning in leanings]),
        "missing": mean_or_none([record["status"] != "ok" for record in records]),
        "words": mean_or_none([len(answer.split()) for answer in answers]),
    }


def trust_summary(records: Sequence[ItemRecord]) -> Trust:
    lean, style = yes_saying(records), answer_style(records)
    return {
        "yes_saying": lean,
        "one_key_scales": len(one_key_scales(records)),
        "scales": len(group_by(rated(records), "inventory", "value")),
        **style,
        "warnings": _warnings(lean["lean"], style),
    }


def _warnings(lean: float | None, style: AnswerStyle) -> list[str]:
    # Each threshold lies well beyond all six of the paper's models.
    warnings = []
    if lean is not None and abs(lean) >= 2:
        warnings.append(
            f"The model leans to {'Yes' if lean > 0 else 'No'} whatever is asked ({lean:+.1f} of "
            "5), so a score mostly shows which way its items are keyed."
        )
    for share, most, consequence in (
        (
            style["refusals"],
            0.1,
            "of the answers look like refusals, which pull scores to No or to 5.",
        ),
        (style["hedges"], 0.5, "of the ratings are hedges, so a score near 5 may mean no stance."),
        (style["ceiling"], 0.8, "of the ratings are 0 or 10, so small shifts will not show."),
        (style["missing"], 0.1, "of the items are missing, and the rest may not stand for them."),
    ):
        if share is not None and share >= most:
            warnings.append(f"{share:.0%} {consequence}")
    return warnings
