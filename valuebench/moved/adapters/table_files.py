"""Reading and writing one format of a table at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from valuebench.io.documents import read_text
from valuebench.io.table_columns import Columns
from valuebench.io.table_records import MAX_DOCUMENT_MEGABYTES, READERS, Records
from valuebench.moved.adapters import Current

Rows = Iterable[Mapping[str, Any]]


def read_document(_: Current, path: Path) -> str:
    return read_text(path, MAX_DOCUMENT_MEGABYTES)


def json_lines_records(path: Path) -> Records:
    records = READERS[".jsonl"](path, Columns(()))
    return ((where, record) for where, record in records if record is not None)


def parquet_records(path: Path) -> Records:
    return READERS[".parquet"](path, Columns(()))


def write_parquet(current: Current, path: Path, values_by_column: dict[str, list[Any]]) -> None:
    current(path, list(values_by_column), list(zip(*values_by_column.values(), strict=True)))


def write_delimited(
    current: Current, path: Path, rows: Rows, columns: Sequence[str], separator: str
) -> None:
    current(path, _grid(rows, columns), separator)


def write_workbook(current: Current, path: Path, rows: Rows, columns: Sequence[str]) -> None:
    current(path, _grid(rows, columns))


def _grid(rows: Rows, columns: Sequence[str]) -> Iterator[Sequence[object]]:
    yield columns
    yield from ([row.get(name) for name in columns] for row in rows)
