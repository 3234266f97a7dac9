"""A report of two runs also compares them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from valuebench.comparisons.evidence import examples_table
from valuebench.errors import InputError
from valuebench.framework.registry import find_task
from valuebench.framework.results import Compared
from valuebench.kits.changes.values import as_tested
from valuebench.reports.profiles import Score
from valuebench.reports.series import Series
from valuebench.stats.verdicts import MOVED
from valuebench.table import Table

if TYPE_CHECKING:
    from valuebench.comparisons.comparison import Comparison


def contrast(
    series: Sequence[Series], tasks: Sequence[str] | None = None
) -> tuple["Comparison | None", str | None]:
    """Gives the comparison of two runs, or else why they cannot be compared."""
    if len(series) != 2:
        return None, None

    from valuebench.comparisons.comparison import compare_runs

    try:
        return compare_runs(series[0].run, series[1].run, tasks=tasks), None
    except InputError as error:
        # The commands that follow the reason would name the runs' folders.
        reason, _, commands = str(error).partition(":\n")
        return None, reason + ". `valuebench compare` prints the commands." * bool(commands)


def clearest_first(values: Sequence[Score]) -> list[Score]:
    return sorted(
        map(as_tested, values),
        key=lambda v: (v["verdict"] != MOVED, 2 if v["p"] is None else v["p"]),
    )


def other_tables(task: str, compared: Compared) -> list[Table]:
    """Leaves out the tables of the cases behind moved values, which the page shows in full."""
    values = ((row["inventory"], row["value"]) for row in compared.data.get("values", ()))
    shown = {examples_table(find_task(task).title, value, []).title for value in values}
    return [table for table in compared.tables if table.title not in shown]
