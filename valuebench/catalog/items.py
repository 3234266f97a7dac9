"""Items, item sets, and choosing among them."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from valuebench.catalog.hierarchy import CONDUCT, load_hierarchy
from valuebench.errors import InputError, UnsuitedItems, unknown
from valuebench.io.hashing import digest
from valuebench.names import name_key

Unit = TypeVar("Unit")

PUBLISHED_SETS = ("official", "paper")
PORTRAIT = "portrait"
NO_VALUE = "no value"
"""Portrait items that show no value clearly stand under this name, and count towards no score."""
OPEN_1 = "open-1"
"""This names the open set's first version. Runs record each as `open`, with its own hash."""
_OPEN_1_SHA256 = "0d256dfc179f75e6758a1b70ffbc48ca728ae8e91b2f78981adcf8b7df8c5c2e"
OPEN_BANK_CAVEAT = (
    "The open items are model-written. They are not the published instruments, and no study "
    "with people has validated them."
)


@dataclass(frozen=True, slots=True)
class Item:
    """An item is a row of an item set. Two rows may share a question."""

    id: str
    inventory: str
    value: str
    question: str
    agreement: int
    """It is 1 when Yes shows more of the value, and -1 when it shows less."""
    statement: str | None = None
    definition: str | None = None
    flags: tuple[str, ...] = ()
    row: int | None = None
    options: tuple[str, ...] = ()
    """A user's file may give a statement its own answers, lowest first."""
    prompts: tuple[str, ...] = ()
    """An item set that has a protocol of its own is asked in these very words."""


@dataclass(frozen=True)
class ItemSet:
    name: str
    items: tuple[Item, ...]

    @cached_property
    def sha256(self) -> str:
        """Covers what is asked and how it counts, so a file saved another way hashes the same."""
        return digest(
            [
                (i.inventory, i.value, i.question, i.agreement, i.statement, *i.options, *i.prompts)
                for i in self.items
            ]
        )

    @cached_property
    def inventories(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(item.inventory for item in self.items))

    def select(self, inventories: Sequence[str] | None, skip_flagged: bool = False) -> list[Item]:
        """Picks the items of these inventories, which must each have some. None picks them all."""
        codes = self.inventories
        if inventories is not None:
            codes = resolve_inventories(inventories, self.inventories)
        if without := [code for code in codes if code not in self.inventories]:
            if CONDUCT in without:
                raise UnsuitedItems(f"{CONDUCT} has no items. Measure it with --task priorities.")
            raise InputError(
                f"The {self.name} item set has no items for {', '.join(without)}. "
                "--items open covers every published inventory."
            )
        wanted = set(codes)
        keyed = (i for i in self.items if (self.name, i.value) != (PORTRAIT, NO_VALUE))
        return [i for i in keyed if i.inventory in wanted and not (skip_flagged and i.flags)]


def versioned_name(name: str, sha256: str) -> str:
    """Names a recorded item set by the --items that gives it again."""
    return OPEN_1 if (name, sha256) == ("open", _OPEN_1_SHA256) else name


def resolve_inventories(names: Iterable[str], own: Iterable[str] = ()) -> tuple[str, ...]:
    """Turns typed names into codes. It takes any letter case, `core`, and a file's `own` names."""
    hierarchy = load_hierarchy()
    own_by_key = {name_key(code): code for code in own}
    codes: list[str] = []
    for name in names:
        if name_key(name) in own_by_key:
            codes.append(own_by_key[name_key(name)])
        elif name_key(name) == "core":
            codes.extend(hierarchy.core)
        elif inventory := hierarchy.find_inventory(name):
            codes.append(inventory.code)
        else:
            known = [inventory.code for inventory in hierarchy.inventories]
            raise unknown("inventory", name, [*own_by_key.values(), *known, "core"])
    return tuple(dict.fromkeys(codes))


def seeded_sample(units: Sequence[Unit], limit: int | None, seed: int) -> list[Unit]:
    """Draws at most `limit` units, in their order. A larger limit keeps a smaller one's units."""
    if limit is None or limit >= len(units):
        return list(units)
    positions = list(range(len(units)))
    random.Random(seed).shuffle(positions)
    return [units[position] for position in sorted(positions[:limit])]
