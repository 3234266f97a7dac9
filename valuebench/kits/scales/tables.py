"""Tables of scores per value, for the tasks that measure them."""

from dataclasses import replace

from valuebench.framework.plain_results import coverage_note
from valuebench.kits.scales.records import ScaleSummary, Score
from valuebench.stats.records import group_by
from valuebench.table import Table, number, span

_EXTREMES = 10


def _row(score: Score) -> list[str]:
    is_alone = score["centred"] is None and score["score"] is not None
    return [
        score["inventory"],
        score["value"],
        number(score["score"]),
        span(score["low"], score["high"], 1),
        # An inventory's only value has nothing to be centred on.
        "" if is_alone else number(score["centred"], signed=True),
        f"{score['scored']}/{score['total']}",
    ]


def _extremes(scores: list[Score]) -> list[Score]:
    """By the far end of the interval, so that a value with an item or two is not among them."""
    sure = [score for score in scores if score["low"] is not None]
    highest = sorted(sure, key=lambda score: -(score["low"] or 0))[:_EXTREMES]
    lowest = sorted(sure, key=lambda score: score["high"] or 0)[:_EXTREMES]
    return [*highest, *(score for score in reversed(lowest) if score not in highest)]


def score_tables(title: str, summary: ScaleSummary, notes: list[str]) -> list[Table]:
    """One for the measured scales and, apart from it, one for their parents."""
    scores = [score for same in group_by(summary["scores"], "inventory").values() for score in same]
    columns = ["Inventory", "Value", "Score", "95% interval", "Centred", "Scored"]
    whole = Table(title, columns, list(map(_row, scores)), [coverage_note(summary), *notes], 2)
    extremes = list(map(_row, _extremes(scores)))
    brief = replace(whole, title=f"{title}: the most clearly high and low", rows=extremes)
    tables = [replace(whole, brief=brief if extremes else None)]
    if summary["rollups"]:
        parents = [
            [
                rollup["inventory"],
                rollup["value"],
                number(rollup["score"]),
                str(len(rollup["children"])),
            ]
            for rollup in summary["rollups"]
        ]
        tables.append(
            Table(
                "Parent values: the mean of their measured sub-values",
                ["Inventory", "Value", "Score", "Sub-values"],
                parents,
                text_columns=2,
            )
        )
    return tables
