"""The one way in and out for users' tables. A file's suffix decides its format."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from valuebench.errors import InputError
from valuebench.io import table_records
from valuebench.io.table_columns import Columns, Row, as_text, shown
from valuebench.io.table_text import read_delimited, write_delimited
from valuebench.io.writing import replacing, write_json, write_jsonl, write_text

__all__ = ["Row", "check_writable", "read_number_cell", "read_rows", "write_rows"]

WRITABLE = (".csv", ".tsv", ".xlsx", ".jsonl", ".json", ".yaml", ".yml", ".parquet")
_MINUS_SIGNS = str.maketrans("−–—‐‑‒﹣－＋", "--------+")
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def read_rows(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
) -> Iterator[Row]:
    """The rows that are not empty, or an InputError that names the file, the row and the cause.

    `aliases` maps other headers to canonical names. A required column must be there, but its
    cells may be blank. Errors come as the rows are read, so read them all before acting.
    """
    if not path.is_file():
        raise InputError(f"{path}: {'a folder, not a file' if path.is_dir() else 'no such file'}.")
    try:
        yield from _read(path, Columns(required, optional, aliases))
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path.name} is not UTF-8 text. Save it as UTF-8 (in Excel: CSV UTF-8, or XLSX)."
        ) from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error


def _read(path: Path, columns: Columns) -> Iterator[Row]:
    match path.suffix.lower():
        case ".csv" | ".tsv" | ".tab" | ".txt":
            return read_delimited(path, columns)
        case ".xlsx" | ".xlsm":
            from valuebench.io.table_workbooks import read_workbook

            return read_workbook(path, columns)
        case ".jsonl" | ".ndjson":
            records = table_records.json_lines_records(path)
        case ".json":
            records = table_records.json_records(path, columns)
        case ".yaml" | ".yml":
            from valuebench.io.table_yaml import yaml_records

            records = yaml_records(path, columns)
        case ".parquet":
            records = table_records.parquet_records(path)
        case _:
            raise InputError(
                f"{path.name}: this kind of file cannot be read. "
                "Save it as .csv, .tsv, .xlsx, .jsonl, .json, .yaml or .parquet."
            )
    return table_records.rows_of(records, columns)


def read_number_cell(row: Row, column: str) -> float | None:
    """The cell's number, or None when it is blank."""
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
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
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
    if suffix == ".jsonl":
        write_jsonl(path, records)
    elif suffix == ".json":
        write_json(path, list(records))
    elif suffix in (".yaml", ".yml"):
        from valuebench.io.table_yaml import yaml_text

        write_text(path, yaml_text(list(records)))
    else:
        with replacing(path) as draft:
            _write_grid(draft, rows, columns, suffix)


def _write_grid(
    path: Path, rows: Iterable[Mapping[str, Any]], columns: Sequence[str], suffix: str
) -> None:
    if suffix == ".xlsx":
        from valuebench.io.table_workbooks import write_workbook

        write_workbook(path, rows, columns)
    elif suffix == ".parquet":
        rows = list(rows)
        table_records.write_parquet(path, {c: [row.get(c) for row in rows] for c in columns})
    else:
        write_delimited(path, rows, columns, "\t" if suffix == ".tsv" else ",")


def _json_value(value: object) -> object:
    is_infinite_or_nan = isinstance(value, float) and not math.isfinite(value)
    if is_infinite_or_nan or isinstance(value, date | time | timedelta | Decimal):
        return as_text(value) or None
    return value
