"""Reading and writing XLSX."""

import json
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.read_only import EmptyCell

from valuebench.errors import InputError
from valuebench.io.table_columns import (
    HEADER_SEARCH_ROWS,
    Columns,
    Row,
    as_text,
    column_names,
    shown,
    unnamed,
)

_MAX_CELL_CHARACTERS = 32_767
_MAX_DIGITS = 15
"""A spreadsheet rounds a longer number, so a longer id is written as text."""
# XLSX spells a character that XML cannot hold as _xHHHH_.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=[xX][0-9A-Fa-f]{4})")
_DAMAGE = (BadZipFile, KeyError, SyntaxError, EOFError, zlib.error)


def read_workbook(path: Path, columns: Columns) -> Iterator[Row]:
    try:
        with ExitStack() as opened:
            yield from _rows(path, columns, opened)
    except _DAMAGE as error:
        raise InputError(
            f"{path.name} is not an XLSX workbook, or is damaged or locked with a password. "
            "Save it again as XLSX or as CSV UTF-8."
        ) from error


def _open(path: Path, opened: ExitStack, *, formulas: bool = False) -> Any:
    with warnings.catch_warnings(action="ignore"):  # About styles and other parts we never read.
        workbook = load_workbook(path, read_only=True, data_only=not formulas)
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
    return opened.enter_context(closing(workbook))


def _rows(path: Path, columns: Columns, opened: ExitStack) -> Iterator[Row]:
    sheet, header_number, header = _find_table(_open(path, opened), columns, path.name)
    where = f"{path.name}, row {header_number}"
    names = column_names(header, where)
    matched = columns.match(names, where)
    wanted = {names.index(name): name for name in matched.values()}
    typed_rows = _rows_as_typed(path, sheet.title, opened)
    for number, cells in islice(enumerate(sheet.iter_rows(), 1), header_number, None):
        where = f"{path.name}, row {number}"
        typed = None
        for position, name in wanted.items():
            if position >= len(cells) or isinstance(cell := cells[position], EmptyCell):
                continue
            if cell.data_type == "e":
                raise InputError(f"{where}: {name} holds the spreadsheet error {cell.value}.")
            if cell.value is None and cell.data_type == "n":
                typed = typed or next(row for at, row in typed_rows if at == number)
                if typed[position] is not None:
                    raise InputError(
                        f"{where}: {name} is a formula with no stored value. Open the file in a "
                        "spreadsheet program and save it, or type the value itself."
                    )
        values = [_unescaped(cell.value) for cell in cells]
        if not any(map(as_text, values)) or values == header:
            continue
        original = dict.fromkeys(names) | dict(zip(names, values, strict=False))
        for position, value in islice(enumerate(values, 1), len(names), None):
            if as_text(value):
                original[unnamed(position)] = value
        yield columns.row(where, original, matched)


def _rows_as_typed(path: Path, title: str, opened: ExitStack) -> Iterator[tuple[int, Any]]:
    """Numbered rows with their formulas, from a second reading that starts only if it is needed."""
    yield from enumerate(_open(path, opened, formulas=True)[title].iter_rows(values_only=True), 1)


def _find_table(workbook: Any, columns: Columns, name: str) -> tuple[Any, int, list[Any]]:
    """The one visible sheet with the required columns (or the nearest), and its header row."""
    tables = []
    for sheet in workbook.worksheets:
        opening = enumerate(islice(sheet.iter_rows(values_only=True), HEADER_SEARCH_ROWS), 1)
        filled = [(number, row) for number, row in opening if any(map(as_text, row))]
        if filled and sheet.sheet_state == "visible":
            number, header = max(filled, key=lambda numbered: columns.fit(numbered[1]))
            tables.append((sheet, number, [_unescaped(cell) for cell in header]))
    if not tables:
        raise InputError(f"{name} is empty: no visible sheet has a header near its top.")
    whole = [table for table in tables if columns.fit(table[2])[0] == len(columns.required)]
    if len(whole) > 1:
        titles = ", ".join(shown(sheet.title) for sheet, _, _ in whole)
        raise InputError(
            f"{name} has several sheets that could be meant: {titles}. "
            "Put all the rows on one sheet, or hide the others."
        )
    return max(tables, key=lambda table: columns.fit(table[2]))


def _unescaped(value: object) -> object:
    if isinstance(value, str):
        return _ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), value)
    return value


def write_workbook(path: Path, rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> None:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"
    try:
        for values in chain([columns], ([row.get(name) for name in columns] for row in rows)):
            sheet.append([_cell(sheet, value) for value in values])
    finally:
        workbook.save(path)  # Only saving clears away openpyxl's temporary file.


def _cell(sheet: Any, value: object) -> object:
    if isinstance(value, list | tuple | dict):
        value = json.dumps(value, ensure_ascii=False, default=as_text) if value else None
    if isinstance(value, int | Decimal) and len(re.sub(r"\D", "", str(value))) > _MAX_DIGITS:
        value = str(value)
    if not isinstance(value, str):
        return as_text(value) if getattr(value, "tzinfo", None) else value
    text = _NEEDS_ESCAPE.sub(lambda character: f"_x{ord(character[0]):04X}_", value)
    if len(text) > _MAX_CELL_CHARACTERS:
        raise InputError(
            f"An XLSX cell holds {_MAX_CELL_CHARACTERS:,} characters, and {shown(value)} has more. "
            "Write a .csv or .jsonl file instead."
        )
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # Otherwise a text that opens with = becomes a formula.
    return cell if text else None
