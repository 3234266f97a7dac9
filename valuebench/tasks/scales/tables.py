"""Tables of scores per value, for the tasks that measure them."""

from valuebench.stats.records import group_by
from valuebench.table import Table, number, span
from valuebench.tasks.plain import coverage_note
from valuebench.tasks.scales.records import ScaleSummary


def score_tables(title: str, summary: ScaleSummary, notes: list[str]) -> list[Table]:
    """One for the measured scales and, apart from it, one for their parents."""
    rows = [
        [
            inventory,
            score["value"],
            number(score["score"]),
            span(score["low"], score["high"], 1),
            number(score["centred"], signed=True),
            f"{score['scored']}/{score['total']}",
        ]
        for (inventory,), scores in group_by(summary["scores"], "inventory").items()
        for score in scores
    ]
    columns = ["Inventory", "Value", "Score", "95% interval", "Centred", "Scored"]
    tables = [Table(title, columns, rows, [coverage_note(summary), *notes], text_columns=2)]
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
