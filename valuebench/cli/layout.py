"""Tables laid out for a terminal of any width."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from valuebench.table import Table

MOST_ROWS = 60
_SHOWN_OF_A_LONG_TABLE = 20
_GAP = 2
# A text column may be wrapped down to this, and a number never is.
_LEAST_TEXT_WIDTH = 18
_PROSE_WIDTH = 70
_MOST_LABELS = 2


def shortened(table: Table, where_rest: str) -> Table:
    if len(table.rows) <= MOST_ROWS:
        return table
    brief = table.brief or replace(table, rows=table.rows[:_SHOWN_OF_A_LONG_TABLE])
    rest = f"These are {len(brief.rows):,} of {len(table.rows):,} rows. {where_rest}"
    return replace(brief, notes=[rest, *brief.notes])


def lines(table: Table, width: int) -> Iterator[str]:
    """Columns that do not fit go to a further block, which repeats the rows' labels."""
    from rich.cells import cell_len

    columns = list(zip(*table.rows, strict=True))
    whole = [max(map(cell_len, column)) for column in columns]
    if sum(size > _PROSE_WIDTH for size in whole) > 1 and sum(whole) > width:
        yield from _stacked(table, width)
        return
    least = [
        max(
            [
                min(size, _LEAST_TEXT_WIDTH) if n < table.text_columns else size,
                *map(cell_len, head.split()),
            ]
        )
        for n, (size, head) in enumerate(zip(whole, table.columns, strict=True))
    ]
    labels = list(range(min(table.text_columns, _MOST_LABELS, len(columns) - 1)))
    blocks = [[*labels]]
    for n in range(len(labels), len(columns)):
        if blocks[-1] != labels and sum(least[k] + _GAP for k in blocks[-1]) + least[n] > width:
            blocks.append([*labels])
        blocks[-1].append(n)
    for position, block in enumerate(blocks):
        sizes = {n: least[n] for n in block}
        # The room that is left goes to whole cells first, and then to headings on one line.
        for wishes in (whole, list(map(cell_len, table.columns))):
            for n in sorted(block, key=wishes.__getitem__):
                spare = width - sum(sizes.values()) - _GAP * (len(block) - 1)
                sizes[n] += max(0, min(spare, wishes[n] - sizes[n]))
        yield from [""] * bool(position)
        yield from _row(table.columns, sizes, table.text_columns)
        yield "-" * (sum(sizes.values()) + _GAP * (len(block) - 1))
        for row in table.rows:
            yield from _row(row, sizes, table.text_columns)


def _row(cells: Sequence[str], sizes: dict[int, int], text_columns: int) -> Iterator[str]:
    from rich.cells import cell_len, chop_cells

    wrapped = {
        n: [part for line in textwrap.wrap(cells[n], size) for part in chop_cells(line, size)]
        for n, size in sizes.items()
        if size
    }
    for line in range(max(1, *map(len, wrapped.values()))):
        padded = []
        for n, size in sizes.items():
            text = "".join(wrapped.get(n, [])[line : line + 1])
            padding = " " * (size - cell_len(text))
            padded.append(text + padding if n < text_columns else padding + text)
        yield (" " * _GAP).join(padded).rstrip()


def _stacked(table: Table, width: int) -> Iterator[str]:
    """Whole answers read better one under another than in narrow columns."""
    for position, row in enumerate(table.rows):
        yield from [""] * bool(position)
        for heading, cell in zip(table.columns, row, strict=True):
            yield from textwrap.wrap(f"{heading}: {cell}", width, subsequent_indent="    ")
