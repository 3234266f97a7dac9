"""A report of two runs also compares them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from valuebench.errors import InputError
from valuebench.kits.changes.values import as_tested
from valuebench.reports.profiles import Score
from valuebench.reports.series import Series
from valuebench.stats.verdicts import MOVED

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
