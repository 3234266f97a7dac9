"""A user's corpus: texts, and perhaps the true value of each. It is read a row at a time."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from valuebench.catalog.concepts import Concept
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.errors import InputError, shown
from valuebench.io.documents import reading
from valuebench.io.table_columns import MissingColumns
from valuebench.io.table_files import Row, read_rows
from valuebench.names import name_key

log = logging.getLogger(__name__)

MAX_TEXT_CHARACTERS = 20_000
_TEXT, _TRUE_VALUE, _INVENTORY = "text", "true_value", "inventory"
_USUAL_HEADERS = {
    _TEXT: ("statement", "sentence", "content", "texts"),
    _TRUE_VALUE: ("value",),
}


@dataclass(frozen=True)
class Entry:
    text: str
    truth: Concept | None
    original: dict[str, Any]


class Corpus:
    """Making one reads the whole file once, so that a bad row is found before a model is paid."""

    def __init__(
        self,
        path: Path,
        concepts: Sequence[Concept],
        text_column: str | None = None,
        true_column: str | None = None,
    ) -> None:
        self._path = path
        self._text, self._true = text_column or _TEXT, true_column or _TRUE_VALUE
        self._chosen = {column for column in (text_column, true_column) if column}
        if name_key(self._text) == name_key(self._true):
            raise InputError(f"The column {self._text} cannot be both the text and its true value.")
        self._by_name: dict[str, list[Concept]] = {}
        for concept in concepts:
            for key in concept.own_keys:
                self._by_name.setdefault(key, []).append(concept)
        self._uses_truth = True
        self.size = 0
        self.columns: dict[str, None] = {}
        self._survey()

    def _survey(self) -> None:
        texts = 0
        for row in self._rows():
            self.size += 1
            self.columns |= dict.fromkeys(row.original)
            texts += bool(text := row.cells[self._text])
            if len(text) > MAX_TEXT_CHARACTERS:
                raise InputError(
                    f"{row.where}: the text has {len(text):,} characters, and the limit is "
                    f"{MAX_TEXT_CHARACTERS:,}. Split it into passages."
                )
            try:
                self._truth(row)
            except InputError as error:
                if self._true in self._chosen:
                    raise
                # A column that merely has the name `value` may hold anything.
                self._uses_truth = False
                log.warning("%s No accuracy is given; the column is kept.", error)
        if not texts:
            raise InputError(f"{self._path.name} holds no texts.")

    def __iter__(self) -> Iterator[Entry]:
        return (
            Entry(row.cells[self._text], self._truth(row), row.original) for row in self._rows()
        )

    def _rows(self) -> Iterator[Row]:
        if self._path.suffix.lower() in (".txt", "") and self._path.is_file() and not self._chosen:
            yield from _lines(self._path)
            return
        required = [self._text, *(self._chosen & {self._true})]
        optional = [name for name in (self._true, _INVENTORY) if name not in required]
        aliases = {
            header: name
            for name, headers in _USUAL_HEADERS.items()
            for header in headers
            if name not in self._chosen
        }
        try:
            yield from read_rows(self._path, required, optional, aliases)
        except MissingColumns as error:
            flag = "--text-column" if self._text in error.absent else "--true-column"
            raise InputError(f"{error} {flag} NAME names another.") from error

    def _truth(self, row: Row) -> Concept | None:
        """With no inventory to tell namesakes apart, the neighbours of them all count."""
        label = row.cells.get(self._true)
        if not label or not self._uses_truth:
            return None
        if not (namesakes := self._by_name.get(name_key(label))):
            close = get_close_matches(name_key(label), self._by_name, n=1)
            suggestion = f" Did you mean {self._by_name[close[0]][0].name}?" if close else ""
            raise InputError(
                f"{row.where}: the true value {shown(label)} is not among the values that texts "
                f"are linked to.{suggestion}"
            )
        inventory = load_hierarchy().find_inventory(row.cells[_INVENTORY])
        meant = [c for c in namesakes if inventory and c.inventory == inventory.code] or namesakes
        neighbours = frozenset(key for concept in meant for key in concept.neighbours)
        return replace(meant[0], aliases=(*meant[0].aliases, label), neighbours=neighbours)


def _lines(path: Path) -> Iterator[Row]:
    with reading(path), path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            where = f"{path.name}, line {number}"
            if "\0" in line:
                raise InputError(f"{where} holds a NUL character. Save the file as plain UTF-8.")
            if text := line.strip():
                yield Row(where, {_TEXT: text}, {_TEXT: text})
