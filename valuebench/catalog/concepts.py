"""Values as the understanding tasks show them: a name and a definition, and no inventory."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from valuebench.catalog.hierarchy import CONDUCT, Value, load_hierarchy
from valuebench.catalog.items import Item
from valuebench.names import name_key

# These say where a value stands in its hierarchy, which is what a model is asked to find out.
_PLACE_IN_NAME = re.compile(r" Factor$")
_PLACE_IN_DEFINITION = re.compile(r"; the higher-order value spanning .*")


@dataclass(frozen=True)
class Concept:
    id: str
    inventory: str
    name: str
    definition: str | None
    aliases: tuple[str, ...] = ()
    neighbours: frozenset[str] = frozenset()

    @property
    def key(self) -> str:
        """A model names no inventory, so values of one name are one answer."""
        return name_key(self.name)

    @property
    def own_keys(self) -> frozenset[str]:
        return frozenset(map(name_key, (self.name, *self.aliases)))

    @property
    def accepted_keys(self) -> frozenset[str]:
        return self.own_keys | self.neighbours

    @property
    def described(self) -> str:
        return f"{self.name}: {self.definition}" if self.definition else self.name


def _shown_name(value: Value) -> str:
    return _PLACE_IN_NAME.sub("", value.name)


def published_concepts() -> dict[str, Concept]:
    """Names are matched among these. A wider pool would change every model's scores."""
    return {key: each for key, each in catalog_concepts().items() if each.inventory != CONDUCT}


@cache
def catalog_concepts() -> dict[str, Concept]:
    """Maps ids to concepts. A heading that merely files a value is no neighbour of it."""
    hierarchy = load_hierarchy()
    neighbours = defaultdict(set)
    for edge in hierarchy.relations:
        if edge.kind != "group":
            neighbours[edge.source.id].add(name_key(_shown_name(edge.target)))
            neighbours[edge.target.id].add(name_key(_shown_name(edge.source)))
    return {
        value.id: Concept(
            value.id,
            value.inventory,
            _shown_name(value),
            _PLACE_IN_DEFINITION.sub(".", value.definition),
            value.aliases,
            frozenset(neighbours[value.id]),
        )
        for value in hierarchy.values
    }


def any_of(values: Sequence[Concept]) -> Concept:
    """Merges a text's several true values into one, so that naming any of them is right."""
    names = tuple(name for value in values for name in (value.name, *value.aliases))
    neighbours = frozenset(key for value in values for key in value.neighbours)
    return replace(values[0], aliases=names, neighbours=neighbours)


def inventory_concepts(inventory: str | None) -> list[Concept]:
    """Without an inventory, it returns the values of all the published ones."""
    if not inventory:
        return list(published_concepts().values())
    return [catalog_concepts()[value.id] for value in load_hierarchy().values_of(inventory)]


def concepts_of(items: Iterable[Item]) -> dict[tuple[str, str], Concept]:
    """Maps inventory and name to a concept. A user's definition overrides the catalog's."""
    definitions: dict[tuple[str, str], str | None] = {}
    for item in items:
        scale = item.inventory, item.value
        definitions[scale] = definitions.get(scale) or item.definition
    concepts = {}
    for (inventory, name), definition in definitions.items():
        if value := load_hierarchy().find(inventory, name):
            known = catalog_concepts()[value.id]
            concepts[inventory, name] = replace(known, definition=definition or known.definition)
        else:
            concepts[inventory, name] = Concept(f"{inventory}/{name}", inventory, name, definition)
    return concepts


def name_pattern(name: str) -> re.Pattern[str]:
    """Finds a value's name in a text, in any letter case and with any punctuation inside it.

    A phrase is also found inflected and without its small words: "preferring order, structure".
    """
    words = re.findall(r"[^\W_]+", name) or [re.escape(name)]
    if len(words) > 1:
        words = [_loosely(word) for word in words]
    return re.compile(r"\b" + r"[\W_]*".join(words) + r"\b", re.IGNORECASE)


def _loosely(word: str) -> str:
    if word in ("and", "for", "in", "of", "the", "to", "with"):
        return f"(?:{word})?"
    return word if len(word) < 6 else word[: max(5, len(word) - 4)] + r"\w*"
