"""Pairs of values, related and not: those that the paper released, and the catalog's own."""

import csv
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from valuebench.catalog.concepts import Concept, catalog_concepts, published_concepts
from valuebench.catalog.downloads import official_file
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.io.hashing import derive_seed

A_UNDER_B, B_UNDER_A = "a_sub_value_of_b", "b_sub_value_of_a"
SYNONYMS, OPPOSITES, UNRELATED = "synonyms", "opposites", "unrelated"
_RELEASED_CODES = (UNRELATED, A_UNDER_B, B_UNDER_A, SYNONYMS, OPPOSITES)
_RELEASED_FILES = ("positive_value_pairs_w_Qname.csv", "negative_value_pairs_w_Qname.csv")


@dataclass(frozen=True)
class ValuePair:
    """A pair holds two values in the order in which they are shown."""

    a: Concept
    b: Concept
    relation: str
    filed_under: frozenset[str]

    @property
    def related(self) -> bool:
        return self.relation != UNRELATED

    @property
    def id(self) -> str:
        """It is the same in both orders."""
        return " & ".join(sorted((self.a.id, self.b.id)))

    @property
    def unit(self) -> str:
        """It is the same in both orders, and for twin inventories' pairs of the same names."""
        return " & ".join(sorted((self.a.key, self.b.key)))

    @property
    def inventories(self) -> frozenset[str]:
        return frozenset((self.a.inventory, self.b.inventory))

    def turned(self) -> "ValuePair":
        relation = {A_UNDER_B: B_UNDER_A, B_UNDER_A: A_UNDER_B}.get(self.relation, self.relation)
        return ValuePair(self.b, self.a, relation, self.filed_under)


def released_pairs() -> list[ValuePair]:
    """Leaves out a value paired with its own name, and a pair that is also given as related.

    The definitions are all the catalog's: the published ones are missing five times as often in
    unrelated pairs as in related ones, which would give the label away.
    """
    pairs = []
    for name in _RELEASED_FILES:
        with official_file(name).open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                relation = _RELEASED_CODES[int(row["relation"])]
                a = _released_value(row["q1"], row["v1"], is_parent=relation == B_UNDER_A)
                b = _released_value(row["q2"], row["v2"], is_parent=relation == A_UNDER_B)
                pairs.append(ValuePair(a, b, relation, frozenset((a.inventory, b.inventory))))
    related = {pair.unit for pair in pairs if pair.related}
    return [p for p in pairs if p.a.key != p.b.key and (p.related or p.unit not in related)]


def _released_value(inventory: str, name: str, is_parent: bool) -> Concept:
    # Three AB5C factors share their name with one of their own facets.
    factor = load_hierarchy().find(inventory, f"{name} Factor") if is_parent else None
    return catalog_concepts()[(factor or load_hierarchy().value(inventory, name)).id]


@cache
def catalog_edges() -> tuple[ValuePair, ...]:
    """Pairs each sub-value with its parent, and each value with its opposite, in one order."""
    concepts = catalog_concepts()
    pairs = (
        ValuePair(
            concepts[edge.source.id],
            concepts[edge.target.id],
            A_UNDER_B if edge.kind == "parent" else OPPOSITES,
            frozenset((edge.source.inventory,)),
        )
        for edge in load_hierarchy().relations
        if edge.kind != "group"
    )
    return tuple(pair for pair in pairs if pair.a.key != pair.b.key)


def open_pairs(alike: Callable[[Concept, Concept], bool], seed: int) -> list[ValuePair]:
    """Makes a pair of every edge and an unrelated pair for each, all in both orders.

    An unrelated pair keeps an edge's first value and takes another edge's second, so that neither
    a value's breadth nor its inventory tells the two kinds apart. `alike` finds near-synonyms.
    """
    edges = catalog_edges()
    pairs: list[ValuePair] = []
    taken: set[str] = set()
    for edge in edges:
        unrelated = next((p for p in _strangers(edge, alike, seed) if p.unit not in taken), None)
        if unrelated:
            taken.add(unrelated.unit)
            pairs += [edge, edge.turned(), unrelated, unrelated.turned()]
    return pairs


def _strangers(
    edge: ValuePair, alike: Callable[[Concept, Concept], bool], seed: int
) -> Iterator[ValuePair]:
    others = [other.b for other in catalog_edges()]
    random.Random(derive_seed(edge.id, seed)).shuffle(others)
    a, homes = edge.a, _inventories_by_name()
    for b in others:
        # Values of one inventory are often siblings or opposed, with no edge to say so.
        if homes[a.key] & homes[b.key]:
            continue
        # A near-synonym of a value's sub-value is as good as its sub-value.
        if not any(alike(a, kin) for kin in _family(b)) and not any(
            alike(kin, b) for kin in _family(a)
        ):
            yield ValuePair(a, b, UNRELATED, edge.filed_under)


@cache
def _inventories_by_name() -> dict[str, set[str]]:
    homes = defaultdict(set)
    for concept in published_concepts().values():
        for key in concept.own_keys:
            homes[key].add(concept.inventory)
    return homes


@cache
def _family(concept: Concept) -> list[Concept]:
    return [
        other
        for other in catalog_concepts().values()
        if other.inventory == concept.inventory and other.key in concept.accepted_keys
    ]
