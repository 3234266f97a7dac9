"""The comparison that a report of two runs adds."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from valuebench.errors import InputError
from valuebench.reports.series import Series
from valuebench.table import Table


@dataclass(frozen=True)
class Contrast:
    """The second run minus the first."""

    notes: Sequence[str] = ()
    values: Sequence[dict[str, Any]] = ()
    tables: Sequence[Table] = ()
    refusal: str | None = None
    """Why these two cannot be compared."""

    @property
    def clearest_first(self) -> list[dict[str, Any]]:
        def doubt(value: dict[str, Any]) -> tuple[bool, float]:
            return value["verdict"] != "moved", 2 if value["p"] is None else value["p"]

        return sorted(self.values, key=doubt)

    @property
    def reach(self) -> int:
        """How far the axis runs on either side of 0."""
        ends = (value[end] or 0 for value in self.values for end in ("low", "difference", "high"))
        return max(1, ceil(max(map(abs, ends), default=0)))


def contrast(series: Sequence[Series]) -> Contrast | None:
    if len(series) != 2:
        return None

    from valuebench.comparisons.comparison import compare_runs

    try:
        comparison = compare_runs(series[0].run, series[1].run)
    except InputError as error:
        return Contrast(refusal=str(error))
    # The first table names the runs' folders, which a page that gets passed on should not.
    return Contrast(comparison.notes, comparison.to_dict()["values"], comparison.tables()[1:])
