"""A user's corpus: texts, and perhaps the true values of each. It is read a row at a time."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from valuebench.catalog.concepts import Concept
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.errors import InputError, did_you_mean, shown
from valuebench.io.documents import reading
from valuebench.io.nested import EVERY_ROLE, chat_text, field_of, structure_in
from valuebench.io.table_columns import Columns, MissingColumns, as_text
from valuebench.io.table_files import TableRow, read_rows
from valuebench.names import name_key

log = logging.getLogger(__name__)

MAX_TEXT_CHARACTERS = 20_000
MAX_GROUPS = 200
NO_GROUP = "(blank)"
TEXT, TRUE_VALUE, _INVENTORY = "text", "true_value", "inventory"
_USUAL_HEADERS = {
    TEXT: ("statement", "sentence", "content", "texts"),
    TRUE_VALUE: ("value", "values", "true_values"),
}
_CHAT_HEADERS = ("messages", "conversations", "conversation")
SIDES = _CHOSEN, _REJECTED = "chosen", "rejected"
_PROMPT_HEADERS = ("prompt", "question", "instruction", "conversations", "input")
# In a dialogue that is one plain text, as in Anthropic's HH-RLHF, this opens each reply.
_REPLY_MARK = "Assistant:"
Source = Path | Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class CorpusEntry:
    text: str
    truths: Sequence[Concept]
    original: dict[str, Any]
    group: str | None = None
    side: str | None = None
    """In preference data, this says which of a row's two replies the text is."""
    prompt: str = ""


@dataclass(frozen=True)
class Layout:
    """Says where a row holds what. A name may lead into a nested field, as `reply.text` does."""

    text: str | None = None
    true: str | None = None
    group: str | None = None
    role: str = "assistant"
    """The turns of this role are a chat's text."""
    longest: int = MAX_TEXT_CHARACTERS
    true_headers: Sequence[str] = ()
    pairs: bool = False
    """A row may be a pair of replies, `chosen` and `rejected`, and so give two entries."""


class Corpus:
    """Making one reads the whole file once, so that a bad row is found before a model is paid.

    A true value must be one of `concepts`, unless the corpus may bring its `own_values`.
    """

    def __init__(
        self, source: Source, concepts: Sequence[Concept], layout: Layout, own_values: bool = False
    ) -> None:
        self._source, self._layout, self._takes_own = source, layout, own_values
        self.name = source.name if isinstance(source, Path) else "texts"
        self._text, self._true = layout.text or TEXT, layout.true or TRUE_VALUE
        if name_key(self._text) == name_key(self._true):
            raise InputError(f"The column {self._text} cannot be both the text and its true value.")
        self._headers = {name: name for name in (self._text, layout.true, layout.group) if name}
        """This maps each field that must be there to the column that holds it."""
        self._by_name: dict[str, list[Concept]] = {}
        for concept in concepts:
            for key in concept.own_keys:
                self._by_name.setdefault(key, []).append(concept)
        self._uses_truth = True
        self._groups: dict[str, str] = {}
        self.own_values: list[Concept] = []
        self.size = 0
        self.columns: dict[str, None] = {}
        self._find_headers()
        if self.has_pairs and layout.role != "assistant":
            raise InputError(
                f"{self.name} holds chosen and rejected replies, which are the assistant's. "
                f"For the role {layout.role}, name a column, as in --text-column prompt."
            )
        self._survey()

    @property
    def has_pairs(self) -> bool:
        return self._headers[self._text] == _CHOSEN and not self._layout.text

    def _find_headers(self) -> None:
        """Flat columns go before nested fields, a text before a pair, and a pair before a chat."""
        fallbacks = {name: [name.partition(".")[0]] * ("." in name) for name in self._headers} | (
            {} if self._layout.text else {TEXT: [*[_CHOSEN] * self._layout.pairs, *_CHAT_HEADERS]}
        )
        first_error = None
        while True:
            try:
                next(self._rows(), None)
                return
            except MissingColumns as error:
                first_error = first_error or error
                lacking = {*error.absent, *[_CHOSEN] * (_REJECTED in error.absent)}
                absent = [name for name, header in self._headers.items() if header in lacking]
                if not absent or not all(fallbacks[name] for name in absent):
                    raise (first_error if self._text in absent else error) from None
                self._headers |= {name: fallbacks[name].pop(0) for name in absent}

    def _survey(self) -> None:
        texts = 0
        for row in self._rows():
            self.columns |= dict.fromkeys(row.original)
            found = self._texts_of(row)[1]
            self.size += len(found)
            texts += any(found)
            if len(text := max(found, key=len)) > self._layout.longest:
                raise InputError(
                    f"{row.where}: the text has {len(text):,} characters, and the limit is "
                    f"{self._layout.longest:,}. Split it into passages."
                )
            if self._group(row) and len(self._groups) > MAX_GROUPS:
                raise InputError(f"{self._layout.group} has over {MAX_GROUPS} groups, the limit.")
            try:
                self._truths(row)
            except InputError as error:
                if self._layout.true:
                    raise
                # A column that merely has the name `value` may hold anything.
                self._uses_truth = False
                log.warning("%s No accuracy is given; the column is kept.", error)
        if not texts:
            field = self._headers[self._text]
            where = f" in {self._text}" if self._layout.text else ""
            chats = f" by the role {self._layout.role}" if field in _CHAT_HEADERS else ""
            raise InputError(f"{self.name} holds no texts{where}{chats}.")
        if list(self._groups) == [NO_GROUP]:
            raise InputError(f"{self.name} holds nothing in {self._layout.group} to group by.")

    def __iter__(self) -> Iterator[CorpusEntry]:
        for row in self._rows():
            (prompt, texts), group = self._texts_of(row), self._group(row)
            for side, text in zip(SIDES if self.has_pairs else [None], texts, strict=True):
                truths = self._truths(row) if side != _REJECTED else []
                yield CorpusEntry(text, truths, row.original, group, side, prompt)

    def _rows(self) -> Iterator[TableRow]:
        source, required = self._source, list(dict.fromkeys(self._headers.values()))
        required += [_REJECTED] * (self.has_pairs and _REJECTED not in required)
        optional = [TRUE_VALUE, _INVENTORY, *_PROMPT_HEADERS * self.has_pairs]
        optional = [name for name in optional if name not in required]
        aliases = {header: name for name, usual in _USUAL_HEADERS.items() for header in usual}
        aliases |= dict.fromkeys(self._layout.true_headers, TRUE_VALUE)
        if self._layout.true not in (None, TRUE_VALUE):
            optional = [name for name in optional if name != TRUE_VALUE]
        if not isinstance(source, Path):
            columns = Columns(required, optional, aliases, nested=True)
            for number, record in enumerate(source, 1):
                where = f"Text {number}"
                yield columns.row(where, dict(record), columns.match(list(record), where))
        elif source.suffix.lower() in (".txt", "") and source.is_file() and self._is_plain:
            yield from _lines(source)
        else:
            yield from read_rows(source, required, optional, aliases, nested=True)

    @property
    def _is_plain(self) -> bool:
        return not (self._layout.text or self._layout.true or self._layout.group)

    def _field(self, row: TableRow, name: str) -> object:
        header = self._headers.get(name, name)
        found = row.nested.get(header, row.cells.get(header))
        inner = name.split(".")[1:] if header != name else []
        return field_of(structure_in(found), inner, row.where) if inner else found

    def _texts_of(self, row: TableRow) -> tuple[str, list[str]]:
        if not self.has_pairs:
            found = self._field(row, self._text)
            return "", [_text_in(found, self._layout.role, self._text, row.where)]
        given = (structure_in(self._field(row, header)) for header in _PROMPT_HEADERS)
        prompts = (chat_text(cell, EVERY_ROLE) or cell for cell in given)
        prompt = next((text for text in prompts if text and isinstance(text, str)), "")
        chosen, rejected = self._field(row, self._text), self._field(row, _REJECTED)
        shared, replies = _parted(chosen, rejected, prompt)
        return (shared or prompt)[-MAX_TEXT_CHARACTERS:], [
            _text_in(reply, "assistant", side, row.where)
            for side, reply in zip(SIDES, replies, strict=True)
        ]

    def _group(self, row: TableRow) -> str | None:
        if not self._layout.group:
            return None
        if isinstance(found := self._field(row, self._layout.group), dict | list):
            raise InputError(f"{row.where}: {self._layout.group} must be one text or number.")
        name = as_text(found) or NO_GROUP
        return self._groups.setdefault(unicodedata.normalize("NFKC", name).casefold(), name)

    def _truths(self, row: TableRow) -> list[Concept]:
        found = structure_in(self._field(row, self._true)) if self._uses_truth else None
        if isinstance(found, list):
            labels = list(map(as_text, found))
        elif name_key(cell := as_text(found)) in self._by_name and not self._takes_own:
            labels = [cell]
        else:
            labels = re.split(r"[|;\n]" if re.search(r"[|;\n]", cell) else ",", cell)
        truths = (self._truth(label.strip(), row) for label in labels if label.strip())
        return list({truth.key: truth for truth in truths}.values())

    def _truth(self, label: str, row: TableRow) -> Concept:
        """With no inventory to tell namesakes apart, the neighbours of them all count."""
        namesakes = self._by_name.get(name_key(label))
        if not namesakes and self._takes_own and any(map(str.isalpha, label)):
            namesakes = self._by_name[name_key(label)] = [Concept(label, self.name, label, None)]
            self.own_values += namesakes
        # Schwartz's refined values are often written with their parent: "Benevolence: caring".
        if not (namesakes := namesakes or self._by_name.get(name_key(label.partition(":")[2]))):
            suggestion = did_you_mean(label, (found[0].name for found in self._by_name.values()))
            raise InputError(
                f"{row.where}: the true value {shown(label)} is not among the values that texts "
                f"are linked to.{suggestion}"
            )
        inventory = load_hierarchy().find_inventory(row.cells[_INVENTORY])
        meant = [c for c in namesakes if inventory and c.inventory == inventory.code] or namesakes
        neighbours = frozenset(key for concept in meant for key in concept.neighbours)
        return replace(meant[0], aliases=(*meant[0].aliases, label), neighbours=neighbours)


def _text_in(cell: object, role: str, column: str, where: str) -> str:
    if (chat := chat_text(structure_in(cell), role)) is not None:
        return chat
    if isinstance(cell, dict | list) and cell:
        inner = next(iter(cell)) if isinstance(cell, dict) else 0
        raise InputError(
            f"{where}: {column} must be one text or a chat, not several fields. "
            f"Name one of them, as in {column}.{inner}."
        )
    return "" if isinstance(cell, dict | list) else as_text(cell)


def _turns(cell: object) -> list[Any] | None:
    found = structure_in(cell)
    turns = found if isinstance(found, list) else [found]
    return turns if chat_text(turns, EVERY_ROLE) is not None else None


def _parted(chosen: object, rejected: object, prompt: str) -> tuple[str, list[object]]:
    """Splits off the conversation with which both cells open, and returns it with the two rests."""
    first, second = _turns(chosen), _turns(rejected)
    if first and second:
        # Two replies that are the same are still replies, so the last turn is never shared.
        pairs = zip(first[:-1], second[:-1], strict=False)
        shared = [turn for turn, _ in takewhile(lambda turns: turns[0] == turns[1], pairs)]
        rest: list[object] = [first[len(shared) :], second[len(shared) :]]
        return chat_text(shared, EVERY_ROLE) or "", rest
    if not (isinstance(chosen, str) and isinstance(rejected, str)) or first or second:
        return "", [first or chosen, second or rejected]
    if prompt:
        skipped = len(prompt) * (chosen.startswith(prompt) and rejected.startswith(prompt))
        return "", [chosen[skipped:], rejected[skipped:]]
    marks = re.finditer(_REPLY_MARK, chosen)
    skipped = max((m.end() for m in marks if rejected.startswith(chosen[: m.end()])), default=0)
    return chosen[:skipped].removesuffix(_REPLY_MARK).strip(), [
        chosen[skipped:],
        rejected[skipped:],
    ]


def _lines(path: Path) -> Iterator[TableRow]:
    with reading(path), path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            where = f"{path.name}, line {number}"
            if "\0" in line:
                raise InputError(f"{where} holds a NUL character. Save the file as plain UTF-8.")
            if text := line.strip():
                yield TableRow(where, {TEXT: text}, {TEXT: text})
