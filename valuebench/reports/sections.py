"""The parts of a report after orientation: every other task's tables and figures."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from valuebench.reports.series import Series, with_task
from valuebench.table import Table
from valuebench.tasks.registry import in_order

GAMES = ("dictator", "ultimatum", "donor")
UNDERSTANDING = ("relation", "extraction", "generation")
_HEADINGS = {
    "likert": "Self-ratings",
    **dict.fromkeys(UNDERSTANDING, "Understanding"),
    **dict.fromkeys(GAMES, "Games"),
}


@dataclass(frozen=True)
class Part:
    """One run's results in one task."""

    series: Series
    tables: Sequence[Table]
    figures: Mapping[str, str] = field(default_factory=dict)
    """By title, the address of an image that holds the image itself."""
    folded: Sequence[Table] = ()


def _game_part(series: Series, task: str) -> Part:
    # Imported here, because matplotlib takes longer to load than other reports take to write.
    from valuebench.charts.style import figure_bytes, figure_style
    from valuebench.reports.game_charts import game_figures
    from valuebench.tasks.donor import lineage_table

    run = series.run
    with figure_style():
        figures = {
            title: "data:image/svg+xml;base64," + b64encode(figure_bytes(figure, "svg")).decode()
            for title, figure in game_figures(run, task).items()
        }
    lineage = [lineage_table(run.records(task))] if task == "donor" else []
    return Part(series, run.tables(task), figures, [table for table in lineage if table.rows])


def task_sections(series: Sequence[Series]) -> dict[str, list[Part]]:
    """By heading. A task that is not known here gets a heading of its own."""
    sections: dict[str, list[Part]] = {}
    for task in in_order({task for one in series for task in one.run.tasks} - {"orientation"}):
        parts = sections.setdefault(_HEADINGS.get(task, task.capitalize()), [])
        parts += [
            _game_part(one, task) if task in GAMES else Part(one, one.run.tables(task))
            for one in with_task(series, task)
        ]
        if task == "likert":
            from valuebench.comparisons.self_rating import self_rating_tables

            parts[:0] = [
                Part(one, found) for one in series if (found := self_rating_tables(one.run))
            ]
    return sections
