"""The catalog in data/: inventories, their values, and the edges between values."""

import csv
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from valuebench.assets import asset
from valuebench.errors import unknown
from valuebench.names import name_key

RelationKind = Literal["parent", "group", "opposite"]
CONDUCT = "CONDUCT"
"""The project's own inventory has dilemmas and no items."""


@dataclass(frozen=True)
class Inventory:
    code: str
    name: str
    reference: str
    domains: tuple[str, ...]
    core: bool
    aliases: tuple[str, ...]


@dataclass(frozen=True)
class Value:
    id: str
    inventory: str
    name: str
    definition: str
    aliases: tuple[str, ...]
    added: bool
    """The published data names it as a parent or group, but gives it no row of its own."""


@dataclass(frozen=True)
class Relation:
    """`target` is the parent, the group or the opposite of `source`."""

    source: Value
    kind: RelationKind
    target: Value


@dataclass(frozen=True)
class Near:
    """This value of another inventory has a name and a definition that mean nearly the same."""

    value: Value
    similarity: float
    source: str = "model-labelled"


class Hierarchy:
    """Look-ups take an inventory's code and a value's name or alias, in any letter case.

    `parents`, `children`, `ancestors` and `opposites` return names; `value` gives the details.
    """

    def __init__(
        self,
        inventories: Iterable[Inventory],
        values: Iterable[Value],
        relations: Iterable[Relation],
    ) -> None:
        self.inventories = tuple(inventories)
        self.values = tuple(values)
        self.relations = tuple(relations)
        self._inventories = {
            name_key(name): inventory
            for inventory in self.inventories
            for name in (*inventory.aliases, inventory.code)
        }
        self._values = {
            (name_key(value.inventory), name_key(name)): value
            for value in self.values
            for name in (*value.aliases, value.name)
        }
        self._by_id = {value.id: value for value in self.values}
        self._above: dict[str, list[Relation]] = defaultdict(list)
        self._below: dict[str, list[Relation]] = defaultdict(list)
        self._opposites: dict[str, list[str]] = defaultdict(list)
        for relation in self.relations:
            if relation.kind == "opposite":
                self._opposites[relation.source.id].append(relation.target.name)
                self._opposites[relation.target.id].append(relation.source.name)
            else:
                self._above[relation.source.id].append(relation)
                self._below[relation.target.id].append(relation)

    @property
    def core(self) -> tuple[str, ...]:
        """Returns the codes of the seven inventories that the paper's understanding tasks use."""
        return tuple(inventory.code for inventory in self.inventories if inventory.core)

    def find_inventory(self, code: str) -> Inventory | None:
        return self._inventories.get(name_key(code))

    def inventory(self, code: str) -> Inventory:
        if found := self.find_inventory(code):
            return found
        raise unknown("inventory", code, (inventory.code for inventory in self.inventories))

    def values_of(self, inventory: str) -> list[Value]:
        code = self.inventory(inventory).code
        return [value for value in self.values if value.inventory == code]

    def find(self, inventory: str, name: str) -> Value | None:
        found = self.find_inventory(inventory)
        return self._values.get((name_key(found.code), name_key(name))) if found else None

    def value(self, inventory: str, name: str) -> Value:
        if found := self.find(inventory, name):
            return found
        names = [value.name for value in self.values_of(inventory)]
        raise unknown(f"{inventory} value", name, names)

    def parents(self, inventory: str, name: str, *, groups: bool = True) -> list[str]:
        """With `groups`, a heading that merely files the value counts as a parent too."""
        above = self._above[self.value(inventory, name).id]
        return [edge.target.name for edge in above if groups or edge.kind == "parent"]

    def children(self, inventory: str, name: str, *, groups: bool = True) -> list[str]:
        below = self._below[self.value(inventory, name).id]
        return [edge.source.name for edge in below if groups or edge.kind == "parent"]

    def ancestors(self, inventory: str, name: str) -> list[str]:
        """Lists the values above one, nearest first."""
        parents = self.parents(inventory, name)
        further = [above for parent in parents for above in self.ancestors(inventory, parent)]
        return list(dict.fromkeys(parents + further))

    def opposites(self, inventory: str, name: str) -> list[str]:
        return list(self._opposites[self.value(inventory, name).id])

    def nearest(self, inventory: str, name: str) -> list[Near]:
        """Finds up to three like values in other inventories. No person has checked them."""
        rows = _nearest_rows().get(self.value(inventory, name).id, ())
        return [Near(self._by_id[other], cosine) for other, cosine in rows if other in self._by_id]

    def search(self, text: str) -> list[Value]:
        """Finds the values with `text` in a name or alias, and then in their definition."""
        wanted = name_key(text)
        named = [
            value
            for value in self.values
            if wanted and any(wanted in name_key(name) for name in (value.name, *value.aliases))
        ]
        defined = [value for value in self.values if text.casefold() in value.definition.casefold()]
        return list(dict.fromkeys(named + defined))


def read_asset_rows(*parts: str) -> list[dict[str, str]]:
    with asset(*parts).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@cache
def _nearest_rows() -> dict[str, list[tuple[str, float]]]:
    found = defaultdict(list)
    for row in read_asset_rows("data", "nearest.csv"):
        found[row["source"]].append((row["target"], float(row["similarity"])))
    return found


def _split(cell: str) -> tuple[str, ...]:
    return tuple(cell.split("|")) if cell else ()


@cache
def load_hierarchy() -> Hierarchy:
    """Loads every inventory and value, with their parents, children and opposites, offline."""
    inventories = [
        Inventory(
            code=row["inventory"],
            name=row["name"],
            reference=row["reference"],
            domains=_split(row["domains"]),
            core=row["core"] == "true",
            aliases=_split(row["aliases"]),
        )
        for row in read_asset_rows("data", "inventories.csv")
    ]
    values = {
        row["id"]: Value(
            id=row["id"],
            inventory=row["inventory"],
            name=row["value"],
            definition=row["definition"],
            aliases=_split(row["aliases"]),
            added=row["added"] == "true",
        )
        for row in read_asset_rows("data", "values.csv")
    }
    relations = [
        Relation(values[row["source"]], row["relation"], values[row["target"]])  # type: ignore[arg-type]
        for row in read_asset_rows("data", "relations.csv")
    ]
    return Hierarchy(inventories, values.values(), relations)
