"""Reading and writing CSV and TSV."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, product, zip_longest
from pathlib import Path

from valuebench.errors import InputError, shown
from valuebench.io.table_columns import HEADER_SEARCH_ROWS, Columns, TableRow, column_names
from valuebench.names import name_key

MAX_CELL_CHARACTERS = 10_000_000
_NO_SEPARATOR = "\x1f"
# Apostrophes may stand before it, so that guarding and unguarding undo each other for any text.
_FORMULA = re.compile(r"'* *[=+\-@\t\r]")
_PLAIN_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")


def read_delimited(path: Path, columns: Columns) -> Iterator[TableRow]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    with path.open(encoding="utf-8-sig", newline="") as file:
        opening = list(islice(file, HEADER_SEARCH_ROWS))
        above, separator = _find_header(opening, columns, path.name)
        records = _records(chain(opening[above:], file), separator, path.name, above + 1)
        where, header = next(records)
        names = column_names(header, where)
        matched = columns.match(names, where)
        # Trailing blanks may be left off a row, but not a cell that the caller cannot do without.
        fewest = max((names.index(matched[name]) + 1 for name in columns.required), default=0)
        for where, cells in records:
            # Files that were joined end to end repeat their header.
            alike = cells[1:] == header[1:] != [] and name_key(cells[0]) == name_key(header[0])
            if alike or cells == header or not "".join(cells).strip():
                continue
            if len(cells) < fewest or "".join(cells[len(names) :]).strip():
                raise _ragged(where, cells, len(names), separator)
            original = dict(zip_longest(names, cells[: len(names)], fillvalue=""))
            yield columns.row(where, original, matched)


def _find_header(lines: Sequence[str], columns: Columns, name: str) -> tuple[int, str]:
    """Returns the number of lines above the header, and the separator."""
    ranks = {}
    for (above, line), separator in product(enumerate(lines), ",;\t|"):
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            if line.strip():  # With a single column, a comma or a semicolon is part of the text.
                layout = above, separator if len(cells) > 1 else _NO_SEPARATOR
                ranks[layout] = columns.fit(cells), -above, len(cells)
    if not ranks:
        raise InputError(f"{name} is empty, or opens with {HEADER_SEARCH_ROWS} blanks.")
    return max(ranks, key=ranks.__getitem__)


def _records(
    lines: Iterable[str], separator: str, name: str, number: int
) -> Iterator[tuple[str, list[str]]]:
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            unguarded = [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in cells]
            yield f"{name}, row {number}", unguarded
            number += 1
    except csv.Error as error:
        raise InputError(
            f"{name}, row {number}: a cell opens with a quotation mark that is not closed at its "
            f"end, or runs past {MAX_CELL_CHARACTERS:,} characters. Put the whole cell in quotes, "
            'and double those inside it: "a ""b"" c".'
        ) from error


def _ragged(where: str, cells: Sequence[str], width: int, separator: str) -> InputError:
    fix = "Complete the row or remove it."
    if len(cells) > width:
        fix = f"Put quotes around a text that holds {separator!r}, or give the column a header."
    count = f"{len(cells)} cell{'s' * (len(cells) != 1)}"
    return InputError(
        f"{where} has {count}, and the header has {width}: {shown(separator.join(cells))}. {fix}"
    )


def _guarded(cell: object) -> object:
    """Makes a cell that no spreadsheet runs as a formula."""
    if isinstance(cell, str):
        return "'" + cell if _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell
    if isinstance(cell, (list, tuple, dict)):
        return json.dumps(cell, ensure_ascii=False) if cell else None
    return cell


def write_delimited(path: Path, grid: Iterable[Sequence[object]], separator: str) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        plain = csv.writer(file, delimiter=separator)
        quoting = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL)
        for row in grid:
            cells = list(map(_guarded, row))
            # The reader skips a leading space outside quotes.
            padded = any(isinstance(cell, str) and cell.startswith(" ") for cell in cells)
            (quoting if padded else plain).writerow(cells)
