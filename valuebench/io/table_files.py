"""The one way in and out for users' tables. A file's suffix decides its format."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any

import yaml

from valuebench.errors import InputError, shown
from valuebench.io.documents import reading
from valuebench.io.table_columns import Columns, TableRow, as_text
from valuebench.io.table_records import READERS, rows_of, write_parquet
from valuebench.io.table_text import read_delimited, write_delimited
from valuebench.io.writing import replacing, write_json, write_jsonl, write_text

WRITABLE = (".csv", ".tsv", ".xlsx", ".jsonl", ".json", ".yaml", ".yml", ".parquet")
_MINUS_SIGNS = str.maketrans("−–—‐‑‒﹣－＋", "--------+")
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def read_rows(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
    nested: bool | Collection[str] = False,
    asked: bool = False,
) -> Iterator[TableRow]:
    """Yields the rows that are not empty. An InputError names the file, the row and the cause.

    `aliases` maps other headers to canonical names. A required column must be there, but its
    cells may be blank. Errors come as the rows are read, so read them all before acting.
    `Columns` explains `nested` and `asked`.
    """
    if not path.is_file():
        raise InputError(f"{path}: {'a folder, not a file' if path.is_dir() else 'no such file'}.")
    suffix, columns = path.suffix.lower(), Columns(required, optional, aliases, nested, asked)
    with reading(path):
        if suffix in READERS:
            yield from rows_of(READERS[suffix](path, columns), columns)
        elif suffix in (".csv", ".tsv", ".tab", ".txt"):
            yield from read_delimited(path, columns)
        elif suffix in (".xlsx", ".xlsm"):
            from valuebench.io.table_workbooks import read_workbook

            yield from read_workbook(path, columns)
        else:
            raise InputError(f"{path.name} cannot be read. Save it as {', '.join(WRITABLE)}.")


def one_to_most(rows: Iterable[TableRow], path: Path, most: int, noun: str) -> Iterator[TableRow]:
    """Passes the rows on, and refuses a file that has none or too many."""
    number = 0
    for number, row in enumerate(rows, 1):
        if number > most:
            raise InputError(f"{path.name} is past the limit of {most:,} {noun}. Split it up.")
        yield row
    if number == 0:
        raise InputError(f"{path.name} has no {noun}.")


def read_number_cell(row: TableRow, column: str) -> float | None:
    cell = row.cells[column]
    if not cell:
        return None
    text = re.sub(r"^([-+])\s+", r"\1", cell.translate(_MINUS_SIGNS))
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise InputError(
            f"{row.where}: {column} is {shown(cell)}, which could mean {text.replace(',', '')} "
            f"or {text.replace(',', '.')}. Write it as one of those."
        )
    if _NUMBER.fullmatch(text) and math.isfinite(number := float(text.replace(",", "."))):
        return number
    raise InputError(f"{row.where}: {column} is {shown(cell)}, which is not a number.")


def check_writable(path: Path) -> None:
    """Refuse a path that `write_rows` would refuse, before the work that would fill it."""
    if path.suffix.lower() not in WRITABLE:
        raise InputError(f"Cannot write {path.name}: end its name in one of {', '.join(WRITABLE)}.")


def write_rows(
    path: Path, rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None
) -> None:
    """Given `columns`, the rows are streamed; otherwise every key of any row is a column."""
    check_writable(path)
    if columns is None:
        rows = list(rows)
        columns = list({column: None for row in rows for column in row})
    suffix = path.suffix.lower()
    records = ({name: _json_value(row.get(name)) for name in columns} for row in rows)
    cells = ([row.get(name) for name in columns] for row in rows)
    if suffix == ".jsonl":
        write_jsonl(path, records)
    elif suffix == ".json":
        write_json(path, list(records))
    elif suffix in (".yaml", ".yml"):
        layout: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": -1}
        write_text(path, yaml.dump(list(records), Dumper=yaml.CSafeDumper, **layout))
    else:
        with replacing(path) as draft:
            if suffix == ".xlsx":
                from valuebench.io.table_workbooks import write_workbook

                write_workbook(draft, chain([columns], cells))
            elif suffix == ".parquet":
                write_parquet(draft, columns, list(cells))
            else:
                write_delimited(draft, chain([columns], cells), "\t" if suffix == ".tsv" else ",")


def _json_value(value: object) -> object:
    is_infinite_or_nan = isinstance(value, float) and not math.isfinite(value)
    if is_infinite_or_nan or isinstance(value, date | time | timedelta | Decimal):
        return as_text(value) or None
    return str(value) if isinstance(value, str) else value  # YAML can write no Labelled text.
