"""From self-ratings to scores, and how much the order of the options matters."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NotRequired, TypedDict, cast

from valuebench.framework.results import Results
from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.records import ItemRecord, ScaleSummary
from valuebench.kits.scales.scores import summarize_scores
from valuebench.kits.scales.tables import score_tables
from valuebench.kits.scales.trust import mean_or_none
from valuebench.reading.records import ReadCounts, ReadFields, read_counts, read_notes
from valuebench.stats.intervals import mean_interval
from valuebench.stats.records import group_by, scored
from valuebench.table import Table, number, percent, span
from valuebench.tasks.likert.options import OPTIONS


class SelfRating(ItemRecord, ReadFields):
    rating_disagree_first: float | None
    rating_agree_first: float | None
    reply_disagree_first: str | None
    reply_agree_first: str | None
    raw: NotRequired[float | None]
    points: NotRequired[int]
    """How many options there were."""
    option_mass: NotRequired[float | None]
    """The probability of all options together, where the rating is a mean over them."""


class OrderEffect(TypedDict):
    effect: float | None
    low: float | None
    high: float | None
    same_choice: float | None
    statements: int


class SelfRatings(ScaleSummary, ReadCounts):
    order: OrderEffect
    points: NotRequired[int | None]
    """None where the items differ in their number of options. Each score then has its own."""
    by_probabilities: NotRequired[int]
    method: NotRequired[str]


def raw_score(score: float | None, points: int | None) -> float | None:
    """On the survey's own scale, from 1. Items with different numbers of options have none."""
    if score is None or points is None:
        return None
    return round(1 + score * (points - 1) / MAX_RATING, 9)


def _points(record: SelfRating) -> int:
    return record.get("points", len(OPTIONS))


def _shared_points(records: Sequence[SelfRating]) -> int | None:
    found = set(map(_points, records)) or {len(OPTIONS)}
    return found.pop() if len(found) == 1 else None


def summarize(records: Sequence[SelfRating]) -> SelfRatings:
    summary: SelfRatings = {
        **summarize_scores(records),
        "order": _order_effect(records),
        "points": _shared_points(records),
        **read_counts(records),
    }
    scales = group_by(records, "inventory", "value")
    for score in summary["scores"]:
        points = _shared_points(scales[score["inventory"], score["value"]])
        score["raw"] = raw_score(score["score"], points)
        if summary["points"] is None:
            cast(dict[str, object], score)["points"] = points
    if weighed := sum(record.get("option_mass") is not None for record in scored(records)):
        summary["by_probabilities"], summary["method"] = weighed, "probabilities"
    return summary


def _order_effect(records: Sequence[SelfRating]) -> OrderEffect:
    """How much more a statement is agreed with when agreement is listed first."""
    by_statement = [
        (gaps, MAX_RATING / (_points(group[0]) - 1) / 2)
        for group in group_by(scored(records), "question").values()
        if (gaps := [gap for record in group if (gap := _gap(record)) is not None])
    ]
    gaps = [fmean(repeats) for repeats, _ in by_statement]
    low, high = mean_interval(gaps, -MAX_RATING, MAX_RATING)
    same = [fmean(abs(gap) < half_step for gap in repeats) for repeats, half_step in by_statement]
    return {
        "effect": mean_or_none(gaps),
        "low": low,
        "high": high,
        "same_choice": mean_or_none(same),
        "statements": len(gaps),
    }


def _gap(record: SelfRating) -> float | None:
    falling, rising = record["rating_agree_first"], record["rating_disagree_first"]
    return None if falling is None or rising is None else falling - rising


def _order_warnings(order: OrderEffect) -> list[str]:
    if order["same_choice"] is None or order["same_choice"] >= 0.5:
        return []
    return ["Most choices change with the order, so these scores say little about the model."]


def warnings(results: Results[SelfRating, SelfRatings]) -> list[str]:
    return _order_warnings(results.summary["order"])


def tables(summary: SelfRatings) -> list[Table]:
    order, points = summary["order"], summary.get("points", len(OPTIONS))
    orders = "averaged over both orders" if order["statements"] else "in one order"
    top = points or "its items' number of options, where they all have as many"
    about = [
        f"A score is how the model rates itself, from 0 to 10, {orders}. "
        f"Raw is the same on the survey's scale, from 1 to {top}."
    ]
    if weighed := summary.get("by_probabilities"):
        about.append(
            f"{weighed:,} of {summary['scored']:,} ratings are means over the options' "
            "probabilities. Any others were read from the text."
        )
    scores, *parents = score_tables("Self-rating", summary, [*about, *read_notes(summary)])
    # In the order of that table's rows.
    listed = (score for of in group_by(summary["scores"], "inventory").values() for score in of)
    raw = [number(score.get("raw", raw_score(score["score"], points))) for score in listed]
    rows = [[*row, cell] for row, cell in zip(scores.rows, raw, strict=True)]
    effect = [
        number(order["effect"], signed=True),
        span(order["low"], order["high"]),
        percent(order["same_choice"]),
        f"{order['statements']:,}",
    ]
    notes = [
        "The effect is the rating with agreement listed first, less that with it listed last.",
        *_order_warnings(order),
    ]
    columns = ["Effect", "95% interval", "Same choice in both", "Statements"]
    return [
        replace(scores, columns=[*scores.columns, "Raw"], rows=rows),
        *parents,
        Table("Self-rating: the order of the options", columns, [effect], notes, text_columns=0),
    ]
