"""An audit's tables are made of the very rows that `audit --json` prints."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from valuebench.table import Table, number, percent, span

Found = Mapping[str, Any]
Columns = Mapping[str, str | Callable[[Found], str]]
"""Each heading has the name of a row's field, or a function that writes the row's cell."""

INTERVAL: Columns = {"95% interval": lambda row: span(row["low"], row["high"])}


def tabulate(
    title: str,
    rows: Sequence[Found],
    labels: Columns,
    figures: Columns,
    *notes: str,
    needs: str = "",
    most: int | None = None,
) -> Table:
    """A table without rows says what it `needs`, and one with more than `most` is cut."""
    if needs and not rows:
        return Table(title, [], [], [f"Not measured: it takes {needs}."])
    if most and len(rows) > most:
        notes += (f"{most:,} of {len(rows):,} rows. audit --json has them all.",)
    writers = [*labels.values(), *figures.values()]
    cells = [[w(row) if callable(w) else _cell(row[w]) for w in writers] for row in rows[:most]]
    return Table(title, [*labels, *figures], cells, [note for note in notes if note], len(labels))


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else number(value, 0 if isinstance(value, int) else 2)


def any_has(rows: Sequence[Found], field: str) -> bool:
    return any(row[field] is not None for row in rows)


def signed(field: str) -> Callable[[Found], str]:
    return lambda row: number(row[field], signed=True)


def share(field: str) -> Callable[[Found], str]:
    return lambda row: percent(row[field])
