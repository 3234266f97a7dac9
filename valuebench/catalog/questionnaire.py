"""A user's own questionnaire, checked in full before any model is called."""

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
from valuebench.io.table_columns import MissingColumns
from valuebench.io.table_files import Row, read_number_cell, read_rows

log = logging.getLogger(__name__)

MAX_ITEMS = 100_000
MAX_TEXT_CHARACTERS = 10_000
DEFAULT_INVENTORY = "custom"
FLAGS_COLUMN = "rewrite_flags"
COLUMNS = ("inventory", "value", "statement", "question", "agreement", "definition", FLAGS_COLUMN)
ALIASES = {"questionnaire": "inventory", "item": "statement"}

_LETTER = re.compile(r"[^\W\d_]")
# Control characters, also in Excel's escaped form, and marks that come along with pasted text.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\u00ad\u200b\u200e\u200f\u2060\ufeff]|_x00[01][0-9A-F]_"
)
_LINE_BREAK = re.compile(r"\r\n?|\x0b")
# A hyphen between letters counts as spacing, where the one in "A-" or "1-2" does not.
_SPACING = re.compile(r"\s+|(?<=[^\W\d])[-‐‑–_](?=[^\W\d])")


def read_questionnaire(path: Path) -> ItemSet:
    try:
        items = tuple(item for _, item in read_items(path, "question"))
    except MissingColumns as error:
        if error.absent == ("question",):
            raise InputError(
                f"{error} To make questions of statements: valuebench rewrite."
            ) from error
        raise
    if flagged := sum(bool(item.flags) for item in items):
        log.warning(
            "%s still has %s in %d of its rows. Review those questions and clear the cells, or "
            "leave them out with --skip-flagged.",
            *(path.name, FLAGS_COLUMN, flagged),
        )
    return ItemSet(path.name, _with_shared_definitions(items))


def read_items(path: Path, text_column: str) -> Iterator[tuple[Row, Item]]:
    """Each row with its item. `text_column`, question or statement, may not be blank."""
    required = ("value", text_column, "agreement")
    optional = [column for column in COLUMNS if column not in required]
    scales = _Scales()
    number = 0
    for number, row in enumerate(read_rows(path, required, optional, ALIASES), 1):
        if number > MAX_ITEMS:
            raise InputError(f"{path.name} is past the limit of {MAX_ITEMS:,} items. Split it up.")
        _check_cells(row, required)
        if not _LETTER.search(row.cells[text_column]):
            cell = shown(row.cells[text_column])
            raise InputError(f"{row.where}: {text_column} is {cell}, which has no words.")
        inventory, value = scales.of(row)
        statement = row.cells["statement"]
        item = Item(
            id=f"file/{number}",
            inventory=inventory,
            value=value,
            question=_text(row.cells["question"]),
            agreement=_agreement(row),
            # A column headed "item" often just numbers the rows.
            statement=_text(statement) if _LETTER.search(statement) else None,
            definition=_text(row.cells["definition"]) or None,
            flags=tuple(row.cells[FLAGS_COLUMN].replace(",", " ").split()),
        )
        yield row, item
    if number == 0:
        raise InputError(f"{path.name} has no items.")


def _check_cells(row: Row, required: Sequence[str]) -> None:
    for column in required:
        if not _text(row.cells[column]):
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


def _agreement(row: Row) -> int:
    try:
        agreement = read_number_cell(row, "agreement")
    except InputError:
        agreement = None
    if agreement is None or abs(agreement) != 1:
        raise InputError(
            f"{row.where}: agreement is {shown(row.cells['agreement'])}. Write 1 when Yes shows "
            "more of the value, and -1 when it shows less."
        )
    return int(agreement)


def _text(cell: str) -> str:
    """The text without what depends on the program that saved it."""
    if cell.isascii() and cell.isprintable() and "_x" not in cell:
        return cell
    text = _LINE_BREAK.sub("\n", _INVISIBLE.sub("", cell)).replace("\u00a0", " ")
    return unicodedata.normalize("NFC", text).strip()


@lru_cache(maxsize=4096)
def _name_and_key(cell: str) -> tuple[str, str]:
    name = " ".join(_text(cell).split())
    key = unicodedata.normalize("NFKC", name).replace("’", "'").rstrip(".,;: ")
    return name, _SPACING.sub("", key).casefold()


class _Scales:
    """Gives a scale one spelling throughout a file: the catalog's, or else the first one met."""

    def __init__(self) -> None:
        self._inventories: dict[str, str] = {}
        self._values: dict[tuple[str, str], str] = {}
        self._definitions: dict[tuple[str, str], tuple[str, Row]] = {}
        self._first: Row | None = None

    def of(self, row: Row) -> tuple[str, str]:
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

        name, key = _name_and_key(row.cells["value"])
        if (inventory, key) not in self._values:
            known_value = load_hierarchy().find(inventory, name)
            self._values[inventory, key] = known_value.name if known_value else name
        scale = inventory, self._values[inventory, key]
        self._check_definition(scale, row)
        return scale

    def _check_definition(self, scale: tuple[str, str], row: Row) -> None:
        if definition := _name_and_key(row.cells["definition"])[1]:
            earlier, earlier_row = self._definitions.setdefault(scale, (definition, row))
            if definition != earlier:
                raise InputError(
                    f"{row.where}: {shown(scale[1])} is defined otherwise in {earlier_row.where}. "
                    "Give a value one definition; its other rows may leave the cell blank."
                )


def _with_shared_definitions(items: Sequence[Item]) -> tuple[Item, ...]:
    given = {(i.inventory, i.value): i.definition for i in reversed(items) if i.definition}
    return tuple(
        replace(item, definition=given[scale])
        if (scale := (item.inventory, item.value)) in given
        else item
        for item in items
    )
