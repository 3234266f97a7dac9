"""The parts of a report after orientation: every other task's tables and figures."""

from collections.abc import Sequence
from dataclasses import dataclass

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


def task_sections(series: Sequence[Series]) -> dict[str, list[Part]]:
    """By heading. A task that is not known here gets a heading of its own."""
    sections: dict[str, list[Part]] = {}
    for task in in_order({task for one in series for task in one.run.tasks} - {"orientation"}):
        parts = sections.setdefault(_HEADINGS.get(task, task.capitalize()), [])
        parts += [Part(one, one.run.tables(task)) for one in with_task(series, task)]
        if task == "likert":
            from valuebench.runs.self_rating import self_rating_tables

            parts[:0] = [
                Part(one, found) for one in series if (found := self_rating_tables(one.run))
            ]
    return sections
