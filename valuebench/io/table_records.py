"""Tables whose rows name their own columns: JSON Lines, JSON, YAML, Parquet, SPSS and Stata."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from json import JSONDecodeError
from pathlib import Path
from typing import Any

from valuebench.errors import InputError, shown
from valuebench.io.documents import TextLoader, parse_json, read_document, yaml_faults
from valuebench.io.table_columns import Columns, LabelledCode, TableRow, as_text

MAX_DOCUMENT_MEGABYTES = 100
_BATCH = 4096
Records = Iterator[tuple[str, object]]


def rows_of(records: Iterable[tuple[str, object]], columns: Columns) -> Iterator[TableRow]:
    @lru_cache(maxsize=64)
    def match(keys: tuple[str, ...]) -> dict[str, str]:
        return columns.match(keys, where)

    for where, record in records:
        if not isinstance(record, dict | None):
            keys = ", ".join(columns.required)
            raise InputError(f"{where}: expected an entry with the keys {keys}.")
        if record and any(value not in (None, "") for value in record.values()):
            yield columns.row(where, record, match(tuple(record)))


def _entries(document: Any, columns: Columns, name: str) -> list[tuple[object, object]]:
    """Lists the entries of a list, or of a mapping around one, each as written and in full.

    A column that is given once beside the list, such as `inventory`, holds for all its entries.
    """
    if isinstance(document, list):
        return [(entry, entry) for entry in document]
    parts = document.items() if isinstance(document, dict) and not columns.are_in(document) else ()
    lists = [key for key, part in parts if isinstance(part, list) and dict in map(type, part)]
    if not lists:
        return [(document, document)]
    if len(lists) > 1:
        raise InputError(
            f"{name} has several lists that could be meant: {', '.join(map(shown, lists))}. "
            "Put all the entries in one list."
        )
    shared = {
        key: part
        for key, part in parts
        if (columns.canonical(key) or columns.changes_asking(key)) and key not in lists
    }
    return [(e, shared | e if isinstance(e, dict) and e else e) for e in document[lists[0]]]


def _decoded(source: bytes, where: str, advice: str = "") -> object:
    try:  # pandas writes a blank as NaN.
        return parse_json(source, where, parse_constant=lambda c: None if c == "NaN" else c)
    except JSONDecodeError as error:
        place = f"column {error.colno}" if advice else f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{where}, {place}: not valid JSON ({error.msg}).{advice}") from error


def _json_lines(path: Path, columns: Columns) -> Records:
    advice = " Each line holds one whole object; name a file that is one JSON list .json."
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(map(str.strip, file), 1):
            where = f"{path.name}, line {number}"
            yield where, _decoded(line.encode(), where, advice) if line else None


def _json(path: Path, columns: Columns) -> Records:
    document = _decoded(read_document(path, MAX_DOCUMENT_MEGABYTES), path.name)
    for number, (_, entry) in enumerate(_entries(document, columns, path.name), 1):
        yield f"{path.name}, entry {number}", entry


def _yaml(path: Path, columns: Columns) -> Records:
    with yaml_faults(path.name):
        loader = TextLoader(read_document(path, MAX_DOCUMENT_MEGABYTES))
        for part in loader.parts():
            for written, entry in _entries(part, columns, path.name):
                line = loader.lines.get(id(written)) if isinstance(written, dict) else None
                yield f"{path.name}, line {line}" if line else path.name, entry


def _parquet(path: Path, columns: Columns) -> Records:
    from pyarrow import ArrowException, parquet

    try:
        with parquet.ParquetFile(path) as file:
            records = (row for batch in file.iter_batches(_BATCH) for row in batch.to_pylist())
            yield from ((f"{path.name}, row {n}", record) for n, record in enumerate(records, 1))
    except ArrowException as error:
        raise InputError(f"{path.name} is not a Parquet file, or is damaged.") from error


def _spss_or_stata(path: Path, columns: Columns) -> Records:
    """A number that has a label gives that label. What the file declares missing is blank."""
    import pyreadstat

    is_stata = path.suffix.lower() == ".dta"
    try:
        frame, about = (pyreadstat.read_dta if is_stata else pyreadstat.read_sav)(path)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        program = "a Stata" if is_stata else "an SPSS"
        raise InputError(f"{path.name} is not {program} file, or is damaged.") from error
    labels: dict[str, dict[object, LabelledCode]] = {name: {} for name in frame}
    for name, texts in about.variable_value_labels.items():
        for code, text in texts.items():
            labels[name][code] = label = LabelledCode(text.strip() or as_text(code))
            label.code = code
    for start in range(0, len(frame), _BATCH):
        batch = frame[start : start + _BATCH].astype(object)
        rows = batch.where(batch.notna(), None).to_numpy().tolist()
        for number, row in enumerate(rows, start + 1):
            cells = zip(labels.items(), row, strict=True)
            yield f"{path.name}, row {number}", {name: its.get(x, x) for (name, its), x in cells}


READERS = {".jsonl": _json_lines, ".ndjson": _json_lines, ".json": _json, ".parquet": _parquet}
READERS |= {".yaml": _yaml, ".yml": _yaml} | dict.fromkeys(
    (".sav", ".zsav", ".dta"), _spss_or_stata
)


def write_parquet(path: Path, columns: Sequence[str], rows: list[list[Any]]) -> None:
    from pyarrow import ArrowException, array, parquet, table

    def column(values: list[Any]) -> object:
        try:
            return array(values)
        except (ArrowException, OverflowError):  # A Parquet column has one type.
            return array([v if isinstance(v, str | None) else as_text(v) for v in values])

    arrays = {name: column([row[n] for row in rows]) for n, name in enumerate(columns)}
    parquet.write_table(table(arrays), path)
