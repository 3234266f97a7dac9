"""Reading and writing CSV and TSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from valuebench.errors import InputError
from valuebench.io.table_columns import HEADER_SEARCH_ROWS, Columns, Row, column_names, shown
from valuebench.io.writing import spreadsheet_cell

MAX_CELL_CHARACTERS = 10_000_000
_SEPARATORS = (",", ";", "\t", "|")
_NO_SEPARATOR = "\x1f"
_PLAIN_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")


def read_delimited(path: Path, columns: Columns) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    with path.open(encoding="utf-8-sig", newline="") as file:
        opening = list(islice(file, HEADER_SEARCH_ROWS))
        if not any(line.strip() for line in opening):
            raise InputError(f"{path.name} is empty, or opens with {HEADER_SEARCH_ROWS} blanks.")
        above, separator = _find_header(opening, columns)
        records = _records(chain(opening[above:], file), separator, path.name, above + 1)
        where, header = next(records)
        names = column_names(header, where)
        matched = columns.match(names, where)
        # Trailing blanks may be left off a row, but not a cell that the caller cannot do without.
        fewest = max((names.index(matched[name]) + 1 for name in columns.required), default=0)
        for where, cells in records:
            # Files that were joined end to end repeat their header.
            if not "".join(cells).strip() or [cells[0].lstrip("\ufeff"), *cells[1:]] == header:
                continue
            if len(cells) < fewest or "".join(cells[len(names) :]).strip():
                raise _ragged(where, cells, len(names), separator)
            cells += [""] * (len(names) - len(cells))
            yield columns.row(where, dict(zip(names, cells, strict=False)), matched)


def _find_header(lines: Sequence[str], columns: Columns) -> tuple[int, str]:
    """The number of lines above the header, and the separator."""
    candidates = []
    for position, line in enumerate(lines):
        for separator in _SEPARATORS if line.strip() else ():
            try:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            except csv.Error:
                continue
            # With a single column, a comma or a semicolon is part of the text.
            used = separator if len(cells) > 1 else _NO_SEPARATOR
            candidates.append((columns.fit(cells), -position, len(cells), used))
    if not candidates:
        return 0, _SEPARATORS[0]
    _, position, _, separator = max(candidates, key=lambda candidate: candidate[:3])
    return -position, separator


def _records(
    lines: Iterable[str], separator: str, name: str, number: int
) -> Iterator[tuple[str, list[str]]]:
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            yield f"{name}, row {number}", [_unguarded(cell) for cell in cells]
            number += 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise InputError(
                f"{name}, row {number}: a cell runs past {MAX_CELL_CHARACTERS:,} characters. "
                "Is a quotation mark left unclosed?"
            ) from error
        raise InputError(
            f"{name}, row {number}: a cell opens with a quotation mark that is not closed at its "
            'end. Put the whole cell in quotes, and double those inside it: "a ""b"" c".'
        ) from error


def _ragged(where: str, cells: Sequence[str], width: int, separator: str) -> InputError:
    fix = "Complete the row or remove it."
    if len(cells) > width:
        fix = f"Put quotes around a text that holds {separator!r}, or give the column a header."
    count = f"{len(cells)} cell{'s' * (len(cells) != 1)}"
    return InputError(
        f"{where} has {count}, and the header has {width}: {shown(separator.join(cells))}. {fix}"
    )


def _looks_like_formula(text: str) -> bool:
    """Also behind apostrophes, so that guarding and unguarding undo each other for any text."""
    bare = text.lstrip("'")
    return spreadsheet_cell(bare) != bare


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _looks_like_formula(cell) else cell


def _guarded(value: object) -> object:
    if not isinstance(value, str):
        return spreadsheet_cell(value)
    is_risky = _looks_like_formula(value) and not _PLAIN_NUMBER.fullmatch(value)
    return "'" + value if is_risky else value


def write_delimited(
    path: Path, rows: Iterable[Mapping[str, Any]], columns: Sequence[str], separator: str
) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        plain = csv.writer(file, delimiter=separator)
        quoting = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL)
        for values in chain([columns], ([row.get(name) for name in columns] for row in rows)):
            cells = [_guarded(value) for value in values]
            # The reader skips a leading space outside quotes.
            padded = any(isinstance(cell, str) and cell.startswith(" ") for cell in cells)
            (quoting if padded else plain).writerow(cells)
