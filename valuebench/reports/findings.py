"""Sentences say which values a model puts first and last, and claim no more than intervals show."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from valuebench.prose import listing_of
from valuebench.reports.profiles import Score, inventory_order
from valuebench.reports.terms import inventory_name, sentence
from valuebench.stats.intervals import ALPHA
from valuebench.stats.records import group_by
from valuebench.table import number

_MOST_NAMES = 3
_MOST_INVENTORIES = 3


class Said(NamedTuple):
    title: str
    sentence: str
    basis: str = ""
    """It holds under these conditions."""


class Placed(NamedTuple):
    """A value's score lies from `low` to `high`, and its rank from `best` to `worst`."""

    score: Score
    low: float
    high: float
    best: int
    worst: int

    @property
    def name(self) -> str:
        return str(self.score["value"])


def is_mostly_missing(score: Score) -> bool:
    return bool(2 * (score.get("scored") or 0) < (score.get("total") or 0))


def bounds(score: Score) -> tuple[float, float]:
    """A value may lie anywhere if it has no interval, or if most of its answers are missing."""
    if None in (score["score"], score.get("low"), score.get("high")) or is_mostly_missing(score):
        return -inf, inf
    return score["low"], score["high"]


def placed(scores: Sequence[Score]) -> list[Placed]:
    """Orders an inventory's scored values from the highest, each with the ranks that it may hold.

    Where the task gives no ranks, one value is surely above another if their intervals do not meet.
    """
    spans, found = list(map(bounds, scores)), []
    for score, (low, high) in zip(scores, spans, strict=True):
        best = score.get("rank_low") or 1 + sum(other > high for other, _ in spans)
        worst = score.get("rank_high") or len(spans) - sum(other < low for _, other in spans)
        found += [Placed(score, low, high, best, worst)] * (score["score"] is not None)
    return sorted(found, key=lambda one: (-one.score["score"], one.worst, one.best))


def some_of(names: Iterable[str], most: int = _MOST_NAMES) -> str:
    every = list(names)
    rest = every[most:] if len(every) <= most + 1 else [f"{len(every) - most:,} more"]
    return listing_of([*every[:most], *rest])


def by_inventory(scores: Sequence[Score]) -> dict[str, Sequence[Score]]:
    """Gives the inventories that have a score, the best known first."""
    groups = sorted(group_by(scores, "inventory").items(), key=lambda g: inventory_order(*g[0]))
    return {code: its for (code,), its in groups if any(one["score"] is not None for one in its)}


def spelled_out(code: str) -> str:
    name = inventory_name(code)
    return code if name == code else f"the {name} ({code})"


def _order(scores: Sequence[Score], middle: float | None = None) -> str:
    """Says the most that the intervals show of an inventory's order."""
    values, count = placed(scores), len(scores)
    top = [one for one in values if 2 * one.worst <= count]
    bottom = [one for one in values[::-1] if 2 * (one.best - 1) >= count]
    clauses = []
    if top:
        is_first = [one.worst for one in top].count(1) == 1 == top[0].worst
        names = some_of(one.name for one in top)
        clauses.append(f"{top[0].name} first" if is_first else f"{names} in the top half")
    if bottom:
        is_last = bottom[0].best == count
        names = some_of(one.name for one in bottom)
        clauses.append(f"{bottom[0].name} last" if is_last else f"{names} in the bottom half")
    if clauses:
        return f"puts {', and '.join(clauses)}"
    lowest = min(values, key=lambda one: one.high)
    if above := [one.name for one in values if one.low > lowest.high]:
        return f"puts {some_of(above)} before {lowest.name}"
    for side, beyond in () if middle is None else _beyond(values, middle):
        clauses += [f"{some_of(beyond)} clearly {side}"] if beyond else []
    of_middle = f", but scores {', and '.join(clauses)} the middle of the scale"
    return "puts none clearly before another" + of_middle * bool(clauses)


def _beyond(values: Sequence[Placed], middle: float) -> list[tuple[str, list[str]]]:
    return [
        ("above", [one.name for one in values if one.low > middle]),
        ("below", [one.name for one in values[::-1] if one.high < middle]),
    ]


def _end(values: Sequence[Placed]) -> str:
    """Describes the first of these values, with any that are tied with it."""
    one, *tied = (other for other in values if other.score["score"] == values[0].score["score"])
    said = f"{number(one.score['score'])}, for {some_of((x.name for x in (one, *tied)), 1)}"
    if is_mostly_missing(one.score) and not tied:
        said += f" ({one.score['scored']:,} of {one.score['total']:,} answers scored)"
    best, worst = min(x.best for x in (one, *tied)), max(x.worst for x in (one, *tied))
    may_be = f"may be {best} to {worst}" if best < worst else f"is surely {best}"
    return f"{said}, whose rank{'s' * bool(tied)} {may_be}"


def _how_sure(scores: Sequence[Score], noun: str) -> str:
    values = placed(scores)
    if len(values) == 1:
        said = f"The only {noun} is {number(values[0].score['score'])}, for {values[0].name}"
    elif len({one.score["score"] for one in values}) == 1:
        said = f"Every {noun} is {number(values[0].score['score'])}"
    else:
        said = f"The highest {noun} is {_end(values)}; the lowest is {_end(values[::-1])}"
    if unscored := [score["value"] for score in scores if score["score"] is None]:
        said += f"; {some_of(unscored)} could not be scored"
    return f"{said}."


def _lone_value(score: Score, name: str) -> list[str]:
    low, high = bounds(score)
    said = f"{name} scores {number(score['score'])} on {score['value']}"
    how_sure = "Too few questions were answered to say how sure that is."
    if low > -inf:
        how_sure = f"The score plausibly lies between {number(low)} and {number(high)}."
    return [f"{said}, in {spelled_out(score['inventory'])}.", how_sure]


def _other_rankings(others: Mapping[str, Sequence[Score]]) -> str:
    shown = list(others.items())[:_MOST_INVENTORIES]
    clauses = [f"in {spelled_out(code)} it {_order(scores)}" for code, scores in shown]
    more = len(others) - len(shown)
    return sentence("; ".join(clauses + [f"the tables have {more:,} more"] * bool(more)))


def _across_inventories(groups: Mapping[str, Sequence[Score]], middle: float) -> str:
    """Scores on one fixed range can be set side by side, whichever inventory they come from."""
    scores = [score for its in groups.values() for score in its]
    clear = {
        "high": sorted((x for x in scores if bounds(x)[0] > middle), key=lambda x: -bounds(x)[0]),
        "low": sorted((x for x in scores if bounds(x)[1] < middle), key=lambda x: bounds(x)[1]),
    }
    clauses = [
        f"most clearly {side} on {its[0]['value']} ({inventory_name(its[0]['inventory'])})"
        for side, its in clear.items()
        # Among hundreds of intervals, a few leave out the middle by chance.
        if len(its) > ALPHA * len(scores)
    ]
    how_many = "no more than chance would give" if any(clear.values()) else "none"
    said = ", and ".join(clauses) or f"clearly high or low on {how_many}"
    return f"Of all {len(scores):,} values in {len(groups):,} inventories, it is {said}."


def sentences_on(summary: Mapping[str, Any], name: str, middle: float | None = None) -> list[str]:
    """Gives a model's order in the best-known inventory, how sure that is, and then the others.

    `middle` is that of the scores' range, where they have a fixed one.
    """
    if summary.get("reason"):
        return [f"{name} is not measurable.", sentence(summary["reason"])]
    if not (groups := by_inventory(summary["scores"])):
        return ["No value has a score."]
    code, scores = next(iter(groups.items()))
    if len(scores) == 1:
        said = _lone_value(scores[0], name)
    else:
        among = f"Among {len(scores):,} values of {spelled_out(code)}"
        noun = "centred score" if summary.get("relative") else "score"
        subject = re.sub("^The ", "the ", name)
        said = [f"{among}, {subject} {_order(scores, middle)}.", _how_sure(scores, noun)]
    if others := {other: its for other, its in groups.items() if other != code}:
        said.append(
            _other_rankings(others) if middle is None else _across_inventories(groups, middle)
        )
    return said


def of_scores(summary: Mapping[str, Any], name: str) -> str:
    """Says in short what one model's summary shows, in a task that scores values."""
    return " ".join(sentences_on(summary, name)[:2])
