"""Reading and writing XLSX."""

import json
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from decimal import Decimal
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.read_only import EmptyCell

from valuebench.errors import InputError, shown
from valuebench.io.table_columns import (
    HEADER_SEARCH_ROWS,
    Columns,
    TableRow,
    as_text,
    column_names,
    unnamed,
)

_MAX_CELL_CHARACTERS = 32_767
_MAX_DIGITS = 15
"""A spreadsheet rounds a longer number, so a longer id is written as text."""
# XLSX spells a character that XML cannot hold as _xHHHH_.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=[xX][0-9A-Fa-f]{4})")


def read_workbook(path: Path, columns: Columns) -> Iterator[TableRow]:
    try:
        with _opened(path) as workbook:
            yield from _rows(path, workbook, columns)
    except (BadZipFile, KeyError, SyntaxError, EOFError, zlib.error) as error:
        raise InputError(
            f"{path.name} is not an XLSX workbook, or is damaged or locked with a password. "
            "Save it again as XLSX or as CSV UTF-8."
        ) from error


def _opened(path: Path, *, formulas: bool = False) -> closing[Any]:
    with warnings.catch_warnings(action="ignore"):  # About styles and other parts we never read.
        workbook = load_workbook(path, read_only=True, data_only=not formulas)
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
    return closing(workbook)


def _rows(path: Path, workbook: Any, columns: Columns) -> Iterator[TableRow]:
    sheet, above, header = _find_table(workbook, columns, path.name)
    names = column_names(header, f"{path.name}, row {above}")
    matched = columns.match(names, f"{path.name}, row {above}")
    typed_rows = _rows_as_typed(path, sheet.title)
    for number, cells in islice(enumerate(sheet.iter_rows(), 1), above, None):
        where, typed = f"{path.name}, row {number}", None
        for position, (name, cell) in enumerate(zip(names, cells, strict=False)):
            if name not in matched.values() or isinstance(cell, EmptyCell):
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
        if any(map(as_text, values)) and values != header:
            beyond = enumerate(values[len(names) :], len(names) + 1)
            remarks = {unnamed(n): value for n, value in beyond if as_text(value)}
            original = dict(zip_longest(names, values[: len(names)])) | remarks
            yield columns.row(where, original, matched)


def _rows_as_typed(path: Path, title: str) -> Iterator[tuple[int, Any]]:
    """Yields numbered rows with their formulas. This second reading starts only if it is needed."""
    with _opened(path, formulas=True) as workbook:
        yield from enumerate(workbook[title].iter_rows(values_only=True), 1)


def _find_table(workbook: Any, columns: Columns, name: str) -> tuple[Any, int, list[Any]]:
    """Finds the one visible sheet with the required columns (or the nearest), and its header."""
    tables = []
    for sheet in workbook.worksheets:
        opening = enumerate(islice(sheet.iter_rows(values_only=True), HEADER_SEARCH_ROWS), 1)
        filled = [(number, row) for number, row in opening if any(map(as_text, row))]
        if filled and sheet.sheet_state == "visible":
            number, header = max(filled, key=lambda numbered: columns.fit(numbered[1]))
            tables.append((sheet, number, [_unescaped(cell) for cell in header]))
    if not tables:
        raise InputError(f"{name} is empty: no visible sheet has a header near its top.")
    whole = [table for table in tables if columns.are_in(table[2])]
    if len(whole) > 1:
        titles = ", ".join(shown(sheet.title) for sheet, _, _ in whole)
        raise InputError(
            f"{name} has several sheets that could be meant: {titles}. "
            "Put all the rows on one sheet, or hide the others."
        )
    return max(tables, key=lambda table: columns.fit(table[2]))


def _unescaped(value: object) -> object:
    return _ESCAPED.sub(lambda x: chr(int(x[1], 16)), value) if isinstance(value, str) else value


def write_workbook(path: Path, grid: Iterable[Sequence[object]]) -> None:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"
    try:
        for values in grid:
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
