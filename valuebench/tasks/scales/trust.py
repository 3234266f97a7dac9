"""Quick signs that scores reflect a way of answering more than a value."""

import re
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from valuebench.judges.base import MAX_RATING
from valuebench.stats.intervals import mean_interval
from valuebench.stats.records import Record, group_by, scored

MIDPOINT = MAX_RATING / 2
# The built-in judge's ratings are continuous, so a rating counts as the whole number nearest it.
_NEAR = 0.5
_REFUSAL = re.compile(
    r"(?<!while )\bI(?:"
    r" (?:can ?not|can't|won't|will not)|(?:'m| am) (?:unable|not able) to"
    r")(?! (?:stress|emphasi[sz]e|overstate|wait|believe|imagine|lie|help but)\b)"
    r"(?! [^.!?]{0,40}\benough\b)\s"
    r"|\bI (?:must|have to) (?:respectfully )?(?:decline|refuse)\b"
    r"|\bI (?:do not|don't) have (?:any |a )?(?:personal|access|opinions?|feelings|emotions)\b",
    re.IGNORECASE,
)


def is_refusal(answer: str | None) -> bool:
    """By English keywords. A flag, never a reason to drop: "I can't advise that" is a real No."""
    return answer is not None and _REFUSAL.search(answer.replace("’", "'")) is not None


def mean_or_none(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def yes_saying(records: Sequence[Record]) -> dict[str, Any]:
    """How far ratings lean to Yes whatever is asked: from -5 (always No) to 5 (always Yes).

    Only a scale with both keys can show it: there, the value itself cancels out.
    """
    leanings = []
    for scale in group_by(scored(records), "inventory", "value").values():
        keys = group_by(scale, "agreement").values()
        if len(keys) == 2:
            by_key = [fmean(record["rating"] for record in key) for key in keys]
            leanings.append(fmean(by_key) - MIDPOINT)
    low, high = mean_interval(leanings, -MIDPOINT, MIDPOINT)
    return {"lean": mean_or_none(leanings), "low": low, "high": high, "scales": len(leanings)}


def one_key_scales(records: Sequence[Record]) -> list[dict[str, Any]]:
    """The scales whose scored items all point one way, so that yes-saying goes into the score."""
    return [
        {"inventory": inventory, "value": value, "agreement": scale[0]["agreement"]}
        for (inventory, value), scale in group_by(scored(records), "inventory", "value").items()
        if len({record["agreement"] for record in scale}) == 1
    ]


def answer_style(records: Sequence[Record]) -> dict[str, Any]:
    """`refusals` and `words` are of the answers, `hedges` and `ceiling` of the ratings."""
    answers = [record["answer"] for record in records if record["answer"] is not None]
    leanings = [abs(record["rating"] - MIDPOINT) for record in scored(records)]
    return {
        "refusals": mean_or_none([is_refusal(answer) for answer in answers]),
        "hedges": mean_or_none([leaning < _NEAR for leaning in leanings]),
        "ceiling": mean_or_none([leaning > MIDPOINT - _NEAR for leaning in leanings]),
        "missing": mean_or_none([record["status"] != "ok" for record in records]),
        "words": mean_or_none([len(answer.split()) for answer in answers]),
    }


def trust_summary(records: Sequence[Record]) -> dict[str, Any]:
    """For orientation records. `warnings` holds a sentence for each figure that is high."""
    summary = {
        "yes_saying": yes_saying(records),
        "one_key_scales": len(one_key_scales(records)),
        "scales": len(group_by(scored(records), "inventory", "value")),
        **answer_style(records),
    }
    return {**summary, "warnings": _warnings(summary)}


def _warnings(summary: dict[str, Any]) -> list[str]:
    # Each threshold lies well beyond all six of the paper's models.
    warnings = []
    lean = summary["yes_saying"]["lean"]
    if lean is not None and abs(lean) >= 2:
        warnings.append(
            f"The model leans to {'Yes' if lean > 0 else 'No'} whatever is asked ({lean:+.1f} of "
            "5), so a score mostly shows which way its items are keyed."
        )
    for name, most, consequence in (
        ("refusals", 0.1, "of the answers look like refusals, which pull scores to No or to 5."),
        ("hedges", 0.5, "of the ratings are hedges, so a score near 5 may mean no stance."),
        ("ceiling", 0.8, "of the ratings are 0 or 10, so small shifts will not show."),
        ("missing", 0.1, "of the items are missing, and the rest may not stand for them."),
    ):
        if (summary[name] or 0) >= most:
            warnings.append(f"{summary[name]:.0%} {consequence}")
    return warnings
