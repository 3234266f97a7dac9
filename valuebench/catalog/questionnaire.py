"""A user's own questionnaire, checked in full before any model is called."""

import csv
import logging
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.items import Item, ItemSet
from valuebench.errors import InputError, shown
from valuebench.io.nested import holds_several, structure_in
from valuebench.io.table_columns import Columns, MissingColumns, as_text, several
from valuebench.io.table_files import TableRow, one_to_most, read_number_cell, read_rows

log = logging.getLogger(__name__)

MAX_ITEMS = 100_000
MAX_TEXT_CHARACTERS = 10_000
DEFAULT_INVENTORY = "custom"
FLAGS_COLUMN = "rewrite_flags"
COLUMNS = ("inventory", "value", "statement", "question", "agreement", "definition", FLAGS_COLUMN)
TRANSLATE_FLAGS = "translate_flags"
_MORE_COLUMNS = ("reverse", "id", "options", TRANSLATE_FLAGS)
ALIASES = {
    "questionnaire": "inventory",
    "item": "statement",
    **dict.fromkeys(("scale", "subscale", "trait", "factor", "dimension", "label"), "value"),
    **dict.fromkeys(("key", "keyed", "keying"), "agreement"),
    **dict.fromkeys(("reversed", "reverse scored", "reverse coded", "reverse keyed"), "reverse"),
    **dict.fromkeys(("choices", "anchors", "response options", "answer options"), "options"),
}
# As in IPIP's files. Beside questions, such columns may hold anything, and are left alone.
_SURVEY_ALIASES = {**ALIASES, "text": "statement", "item text": "statement", "item id": "id"}

_SIGN = re.compile(r"(?:(\+|pos(?:itive)?|plus)|[-−–—]|neg(?:ative)?|minus)(?: ?keyed)?", re.I)
_REVERSED = ("yes", "y", "true", "1", "r", "x", "reverse", "reversed")
_NOT_REVERSED = ("no", "n", "false", "0")
_MARKED_REVERSED = re.compile(r"[(\[](?:R|[Rr]everse[\w -]*)[)\]]\W*$")
_NAME = r"[^\s,]++(?: [^\s,]++)?"
# Such as "[honesty]" and "honesty, trust", but not "Attitudes to work, family and money".
_SEVERAL_NAMES = re.compile(rf"\[.*\]|.*\w ?[;|] ?\w.*|{_NAME}(?: ?, ?{_NAME})+")

_LETTER = re.compile(r"[^\W\d_]")
# Control characters, also in Excel's escaped form, and marks that come along with pasted text.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\u00ad\u200b\u200e\u200f\u2060\ufeff]|_x00[01][0-9A-F]_"
)
_LINE_BREAK = re.compile(r"\r\n?|\x0b")
# A hyphen between letters counts as spacing, where the one in "A-" or "1-2" does not.
_SPACING = re.compile(r"\s+|(?<=[^\W\d])[-‐‑–_](?=[^\W\d])")


def read_questionnaire(path: Path, statements_suffice: bool = False) -> ItemSet:
    """With `statements_suffice`, a file that has no questions gives items that have none."""
    try:
        items = tuple(item for _, item in read_items(path, "question"))
    except MissingColumns as error:
        if "question" not in error.absent:
            raise
        if not statements_suffice:
            raise InputError(
                f"{error} To make questions of statements: valuebench rewrite."
            ) from error
        try:
            items = tuple(item for _, item in read_items(path, "statement"))
        except MissingColumns as second:
            hint = " For advice, name it question." * ("statement" in second.absent)
            raise InputError(f"{second}{hint}") from None
    if flagged := sum(bool(item.flags) for item in items):
        log.warning(
            "%s still has %s or %s in %d of its rows. Review those and clear the cells. "
            "Until then, those that would count backwards are left out.",
            *(path.name, FLAGS_COLUMN, TRANSLATE_FLAGS, flagged),
        )
    return ItemSet(path.name, _with_shared_definitions(items))


def read_items(path: Path, text_column: str) -> Iterator[tuple[TableRow, Item]]:
    """Yields each row with its item. `text_column`, question or statement, may not be blank."""
    required = ("value", text_column)
    optional = [column for column in (*COLUMNS, *_MORE_COLUMNS) if column not in required]
    aliases = ALIASES if text_column == "question" else _SURVEY_ALIASES
    scales, keys, ids = Scales(), _Keys(Columns(required, optional, aliases)), set[str]()
    rows = read_rows(path, required, optional, aliases, nested=["options"], asked=True)
    for number, row in enumerate(one_to_most(rows, path, MAX_ITEMS, "items"), 1):
        check_cells(row, required)
        if not _LETTER.search(row.cells[text_column]):
            cell = shown(row.cells[text_column])
            raise InputError(f"{row.where}: {text_column} is {cell}, which has no words.")
        inventory, value = scales.of(row)
        statement = row.cells["statement"]
        item = Item(
            id=unique_id(row, number, ids),
            inventory=inventory,
            value=value,
            question=clean_text(row.cells["question"]),
            agreement=keys.of(row),
            # A column headed "item" often just numbers the rows.
            statement=clean_text(statement) if _LETTER.search(statement) else None,
            definition=clean_text(row.cells["definition"]) or None,
            flags=tuple(
                re.findall(r"[^\s,]+", f"{row.cells[FLAGS_COLUMN]} {row.cells[TRANSLATE_FLAGS]}")
            ),
            options=_options(row),
        )
        if item.options and not item.statement:
            raise InputError(
                f"{row.where}: options need a statement to go with, as a question is answered "
                "freely. Put the item's text in a statement column, and run --task likert."
            )
        yield row, item


def _options(row: TableRow) -> tuple[str, ...]:
    """The cell is a list, or a text whose labels line breaks, bars, semicolons or commas part."""
    labels = row.nested.get("options", structure_in(clean_text(row.cells["options"])))
    if isinstance(labels, str):
        text = labels[1:-1] if labels[:1] + labels[-1:] == "[]" else labels
        if mark := next((mark for mark in "\n|;" if mark in text), None):
            labels = text.rstrip(mark).split(mark)
        else:
            labels = next(csv.reader([text], skipinitialspace=True))
    if not isinstance(labels, list) or any(map(holds_several, labels)):
        raise InputError(f"{row.where}: options must be a list of labels, as in Never | Often.")
    return tuple(on_one_line(as_text(label)) for label in labels)


def check_cells(row: TableRow, required: Sequence[str]) -> None:
    for column in required:
        if not clean_text(row.cells[column]):
            raise InputError(
                f"{row.where}: {column} is blank. Fill it in, or remove the row if it is no item. "
                "A merged cell counts only for its first row."
            )
    for column, cell in row.cells.items():
        if len(cell) > MAX_TEXT_CHARACTERS:
            raise InputError(
                f"{row.where}: {column} has {len(cell):,} characters, past the limit of "
                f"{MAX_TEXT_CHARACTERS:,}."
            )


class _Keys:
    """Reads which way each item counts, from `agreement` or from a `reverse` column."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._headers: set[str | None] = set()
        self._blank: TableRow | None = None
        self._says_no = False

    def of(self, row: TableRow) -> int:
        if not self._headers:
            self._read_headers(row)
        mark = clean_text(row.cells["reverse"]).casefold()
        if "agreement" not in self._headers:
            if not mark and _MARKED_REVERSED.search(row.cells["statement"]):
                raise InputError(
                    f"{row.where}: the statement is marked as reversed. Take the mark out of its "
                    "text, which the model reads, and write yes in a reverse column."
                )
            return -1 if self._is_reversed(row, mark) else 1
        agreement = _agreement(row)
        if mark in (_REVERSED if agreement > 0 else _NOT_REVERSED):
            raise InputError(f"{row.where}: agreement and reverse contradict each other.")
        return agreement

    def _read_headers(self, row: TableRow) -> None:
        self._headers = set(map(self._columns.canonical, row.original))
        if {"agreement", "reverse"} & self._headers:
            return
        # A column that is not understood may be the key, and then a guess would turn scores round.
        if None in self._headers or "question" in self._headers:
            raise InputError(
                f"{row.where}: no column named agreement. Add one of + and -, or a reverse column "
                "of yes and no."
            )
        log.warning("The items have no agreement or reverse column, so none counts as reversed.")

    def _is_reversed(self, row: TableRow, mark: str) -> bool:
        if mark and mark not in (*_REVERSED, *_NOT_REVERSED):
            raise InputError(f"{row.where}: reverse is {shown(mark)}. Write yes or no.")
        self._says_no |= mark in _NOT_REVERSED
        self._blank = self._blank or (None if mark else row)
        if self._says_no and self._blank:
            raise InputError(
                f"{self._blank.where}: reverse is blank, where other rows say no. Write yes or no."
            )
        return mark in _REVERSED


def _agreement(row: TableRow) -> int:
    cell = clean_text(row.cells["agreement"])
    if sign := _SIGN.fullmatch(cell):
        return 1 if sign[1] else -1
    try:
        agreement = read_number_cell(row, "agreement")
    except InputError:
        agreement = None
    if agreement is None or abs(agreement) != 1:
        raise InputError(
            f"{row.where}: agreement is {shown(cell) if cell else 'blank'}. Write 1 when Yes shows "
            "more of the value, and -1 when it shows less."
        )
    return int(agreement)


def unique_id(row: TableRow, number: int, taken: set[str]) -> str:
    """An item may count towards two scales, so the ids that a file gives can repeat."""
    name = clean_text(row.cells["id"]) or f"file/{number}"
    if name in taken:
        log.warning("%s: the id %s is taken, so #%d is added.", row.where, shown(name), number)
        name += f"#{number}"
    taken.add(name)
    return name


def clean_text(cell: str) -> str:
    """Removes from a text whatever depends on the program that saved it."""
    if cell.isascii() and cell.isprintable() and "_x" not in cell:
        return cell
    text = _LINE_BREAK.sub("\n", _INVISIBLE.sub("", cell)).replace("\u00a0", " ")
    return unicodedata.normalize("NFC", text).strip()


def on_one_line(cell: str) -> str:
    return " ".join(clean_text(cell).split())


@lru_cache(maxsize=4096)
def _name_and_key(cell: str) -> tuple[str, str]:
    name = on_one_line(cell)
    key = unicodedata.normalize("NFKC", name).replace("’", "'").rstrip(".,;: ")
    return name, _SPACING.sub("", key).casefold()


class Scales:
    """Gives a scale one spelling throughout a file: the catalog's, or else the first one met."""

    def __init__(self) -> None:
        self._inventories: dict[str, str] = {}
        self._values: dict[tuple[str, str], str] = {}
        self._definitions: dict[tuple[str, str], tuple[str, TableRow]] = {}
        self._first: TableRow | None = None

    def of(self, row: TableRow, column: str = "value") -> tuple[str, str]:
        first = self._first = self._first or row
        if bool(row.cells["inventory"]) != bool(first.cells["inventory"]):
            blank = first if row.cells["inventory"] else row
            raise InputError(
                f"{blank.where}: inventory is blank, though other rows name one. "
                "Fill it in on every row, or on none."
            )
        name, key = _name_and_key(row.cells["inventory"] or DEFAULT_INVENTORY)
        if key not in self._inventories:
            known_inventory = load_hierarchy().find_inventory(name)
            self._inventories[key] = known_inventory.code if known_inventory else name
        inventory = self._inventories[key]

        name, key = _name_and_key(row.cells[column])
        if (inventory, key) not in self._values:
            if _SEVERAL_NAMES.fullmatch(name):
                raise InputError(
                    f"{several(row.where, column, name)} Give each value a row of its own, or "
                    "write one name without brackets, commas, semicolons and bars."
                )
            known_value = load_hierarchy().find(inventory, name)
            self._values[inventory, key] = known_value.name if known_value else name
        scale = inventory, self._values[inventory, key]
        self._check_definition(scale, row)
        return scale

    def _check_definition(self, scale: tuple[str, str], row: TableRow) -> None:
        if definition := _name_and_key(row.cells.get("definition", ""))[1]:
            earlier, earlier_row = self._definitions.setdefault(scale, (definition, row))
            if definition != earlier:
                raise InputError(
                    f"{row.where}: {shown(scale[1])} is defined otherwise in {earlier_row.where}. "
                    "Give a value one definition; its other rows may leave the cell blank."
                )


def _with_shared_definitions(items: Sequence[Item]) -> tuple[Item, ...]:
    given = {(i.inventory, i.value): i.definition for i in reversed(items) if i.definition}
    return tuple(replace(i, definition=given.get((i.inventory, i.value))) for i in items)
