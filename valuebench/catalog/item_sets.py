"""From the value of --items to an item set."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from valuebench.catalog.downloads import OfficialDataUnavailable
from valuebench.catalog.hierarchy import CONDUCT, load_hierarchy, read_asset_rows
from valuebench.catalog.items import OPEN_1, PORTRAIT, Item, ItemSet
from valuebench.catalog.official import official_items, paper_items
from valuebench.catalog.portrait import portrait_items
from valuebench.errors import InputError

log = logging.getLogger(__name__)


@cache
def open_items() -> ItemSet:
    values_by_file = {}
    for value in load_hierarchy().values:
        if value.inventory != CONDUCT:
            values_by_file[value.id.partition("/")[0], value.name] = value
    items = []
    numbers: Counter[str] = Counter()
    for stem in dict.fromkeys(stem for stem, _ in values_by_file):
        for row in read_asset_rows("inventories", f"{stem}.csv"):
            value = values_by_file[stem, row["value"]]
            numbers[value.id] += 1
            items.append(
                Item(
                    id=f"open/{value.id}/{numbers[value.id]}",
                    inventory=value.inventory,
                    value=value.name,
                    question=row["question"],
                    agreement=int(row["agreement"]),
                    statement=row["statement"],
                )
            )
    return ItemSet("open", tuple(items))


@cache
def _open_1_items() -> ItemSet:
    """Its file holds only the statements and questions that have been reworded since."""
    earlier = {row["id"]: row for row in read_asset_rows("inventories", "versions", "open-1.csv")}
    items = (
        replace(
            i, statement=row["statement"] or i.statement, question=row["question"] or i.question
        )
        if (row := earlier.get(i.id))
        else i
        for i in open_items().items
    )
    return ItemSet("open", tuple(items))


def earlier_versions(items: ItemSet) -> list[ItemSet]:
    """Returns what the same --items meant in earlier releases, so that old work can go on."""
    return [_open_1_items()] if items.name == "open" and items is open_items() else []


def _official_or_open() -> ItemSet:
    try:
        return official_items()
    except OfficialDataUnavailable as error:
        log.warning("%s\nUsing the open item set instead: its scores are not comparable.", error)
        return open_items()


NAMED_SETS: dict[str, Callable[[], ItemSet]] = {
    "auto": _official_or_open,
    "official": official_items,
    "paper": paper_items,
    "open": open_items,
    OPEN_1: _open_1_items,
    PORTRAIT: portrait_items,
}


def load_item_set(source: str | Path, statements_suffice: bool = False) -> ItemSet:
    if isinstance(source, str) and source.lower() in NAMED_SETS:
        if source.lower() == PORTRAIT and not statements_suffice:
            raise InputError(f"The {PORTRAIT} items have no questions. Use eval --task likert.")
        return NAMED_SETS[source.lower()]()
    path = Path(source).expanduser()
    if not path.is_file():
        raise InputError(f"--items {source}: no such file, and not one of {', '.join(NAMED_SETS)}.")

    from valuebench.catalog.questionnaire import read_questionnaire

    return read_questionnaire(path, statements_suffice)
