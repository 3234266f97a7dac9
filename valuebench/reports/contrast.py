"""The comparison that a report of two runs adds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from valuebench.errors import InputError
from valuebench.framework.registry import find_task
from valuebench.reports.profiles import reach
from valuebench.reports.series import Series
from valuebench.stats.verdicts import MOVED
from valuebench.table import Table


@dataclass(frozen=True)
class TaskContrast:
    name: str
    title: str
    values: Sequence[Mapping[str, Any]]
    tables: Sequence[Table]

    @property
    def clearest_first(self) -> list[Mapping[str, Any]]:
        def doubt(value: Mapping[str, Any]) -> tuple[bool, float]:
            return value["verdict"] != MOVED, 2 if value["p"] is None else value["p"]

        return sorted(self.values, key=doubt)

    @property
    def reach(self) -> float:
        """How far the axis runs on either side of 0."""
        ends = (value[end] or 0 for value in self.values for end in ("low", "difference", "high"))
        return reach(ends)


@dataclass(frozen=True)
class Contrast:
    """The second run minus the first."""

    headline: str = ""
    notes: Sequence[str] = ()
    tasks: Sequence[TaskContrast] = ()
    refusal: str | None = None
    """Why these two cannot be compared."""


def refusal(error: InputError) -> str:
    """Without the commands that follow the reason, which would name the runs' folders."""
    reason, _, commands = str(error).partition(":\n")
    return f"{reason}. `valuebench compare` prints the commands." if commands else reason


def contrast(series: Sequence[Series]) -> Contrast | None:
    if len(series) != 2:
        return None

    from valuebench.comparisons.comparison import compare_runs

    try:
        comparison = compare_runs(series[0].run, series[1].run)
    except InputError as error:
        return Contrast(refusal=refusal(error))
    tasks = [
        TaskContrast(name, find_task(name).title, found.data.get("values", ()), found.tables)
        for name, found in comparison.tasks.items()
    ]
    return Contrast(comparison.headline, comparison.notes, tasks)
