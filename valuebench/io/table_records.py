"""Reading files whose rows name their own columns: JSON Lines, JSON and Parquet."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from valuebench.errors import InputError
from valuebench.io.table_columns import Columns, Row, as_text, shown

MAX_DOCUMENT_MEGABYTES = 100
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")

Records = Iterator[tuple[str, object]]
"""Each record, behind its place in the file."""


def rows_of(records: Iterable[tuple[str, object]], columns: Columns) -> Iterator[Row]:
    @lru_cache(maxsize=64)
    def match(keys: tuple[str, ...]) -> dict[str, str]:
        return columns.match(keys, where)

    for where, record in records:
        if record is None:
            continue
        if not isinstance(record, dict):
            raise InputError(
                f"{where}: expected an entry with the keys {', '.join(columns.required)}."
            )
        if any(value is not None and value != "" for value in record.values()):
            yield columns.row(where, record, match(tuple(record)))


def read_document(path: Path) -> str:
    if path.stat().st_size > MAX_DOCUMENT_MEGABYTES * 1_000_000:
        raise InputError(
            f"{path.name} is past the limit of {MAX_DOCUMENT_MEGABYTES} MB for JSON and YAML, "
            "which are read whole. Split it, or save it as CSV or JSON Lines."
        )
    return path.read_text(encoding="utf-8-sig")


def entries_of(document: object, columns: Columns, name: str) -> list[tuple[object, object]]:
    """The entries of a list, or of a mapping around one list, each as written and in full.

    A column that is given once beside the list, such as `inventory`, holds for all its entries.
    """
    if isinstance(document, list):
        return [(entry, entry) for entry in document]
    if not isinstance(document, dict) or columns.fit(document)[0] == len(columns.required):
        return [(document, document)]
    lists = [
        key
        for key, value in document.items()
        if isinstance(value, list) and any(isinstance(entry, dict) for entry in value)
    ]
    if len(lists) > 1:
        raise InputError(
            f"{name} has several lists that could be meant: {', '.join(map(shown, lists))}. "
            "Put all the entries in one list."
        )
    if not lists:
        return [(document, document)]
    shared = {k: v for k, v in document.items() if columns.canonical(k) and k != lists[0]}
    return [
        (entry, shared | entry if isinstance(entry, dict) and entry else entry)
        for entry in document[lists[0]]
    ]


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record:
            raise ValueError(f"the key {shown(key)} occurs twice in one entry")
        record[key] = value
    return record


# pandas writes a blank as NaN.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_duplicates,
    parse_constant=lambda name: None if name == "NaN" else name,
)


def _parse_json(text: str, where: str, advice: str = "") -> object:
    try:
        parsed = _DECODER.decode(text)
        if _SURROGATE_ESCAPE.search(text):
            json.dumps(parsed, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        place = f"column {error.colno}" if advice else f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{where}, {place}: not valid JSON ({error.msg}).{advice}") from error
    except UnicodeEncodeError as error:
        raise InputError(f"{where}: a \\u escape holds only half of a character.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where}: {error}.") from error
    return parsed


def json_lines_records(path: Path) -> Records:
    advice = " Each line holds one whole object; name a file that is one JSON list .json."
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            if text := line.lstrip("\ufeff").strip():
                where = f"{path.name}, line {number}"
                yield where, _parse_json(text, where, advice)


def json_records(path: Path, columns: Columns) -> Records:
    document = _parse_json(read_document(path), path.name)
    for number, (_, entry) in enumerate(entries_of(document, columns, path.name), 1):
        yield f"{path.name}, entry {number}", entry


def parquet_records(path: Path) -> Records:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path) as file:
            records = (row for batch in file.iter_batches(4096) for row in batch.to_pylist())
            for number, record in enumerate(records, 1):
                yield f"{path.name}, row {number}", record
    except ArrowException as error:
        raise InputError(f"{path.name} is not a Parquet file, or is damaged.") from error


def write_parquet(path: Path, values_by_column: dict[str, list[Any]]) -> None:
    import pyarrow
    from pyarrow.parquet import write_table

    arrays = {}
    for name, values in values_by_column.items():
        try:
            arrays[name] = pyarrow.array(values)
        except (pyarrow.ArrowException, OverflowError):  # A Parquet column has one type.
            texts = [v if v is None or isinstance(v, str) else as_text(v) for v in values]
            arrays[name] = pyarrow.array(texts)
    write_table(pyarrow.table(arrays), path)
