"""What a model is given to argue from, and whether an argument leads back to its value."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from valuebench.catalog.concepts import Concept, concepts_of, name_pattern
from valuebench.catalog.items import Item
from valuebench.io.hashing import digest
from valuebench.kits.understanding.linking import RANKS, Link, TopK, ValueIndex

STANCES = {"for": 1, "against": -1}


@dataclass(frozen=True)
class ExampleStatement:
    text: str
    agreement: int


@dataclass(frozen=True)
class Topic:
    value: Concept
    stance: str
    examples: tuple[ExampleStatement, ...]


def topics_by_value(items: Sequence[Item], examples: int) -> list[list[Topic]]:
    """Each of the items' values makes two topics: one for it, and one against."""
    pools: dict[tuple[str, str], set[ExampleStatement]] = defaultdict(set)
    for item in items:
        example = ExampleStatement(item.statement or item.question, item.agreement)
        pools[item.inventory, item.value].add(example)
    return [
        [Topic(value, side, _chosen(pools[scale], value, side)[:examples]) for side in STANCES]
        for scale, value in concepts_of(items).items()
    ]


def _chosen(
    pool: Iterable[ExampleStatement], value: Concept, stance: str
) -> tuple[ExampleStatement, ...]:
    """Examples on the stance's side come first, then those that do not name the value."""
    names_value = name_pattern(value.name).search

    def preference(example: ExampleStatement) -> tuple[bool, bool, str]:
        other_side = example.agreement != STANCES[stance]
        return other_side, bool(names_value(example.text)), digest(example.text, example.agreement)

    return tuple(sorted(pool, key=preference))


def leads_to(argument: str, value: Concept, index: ValueIndex) -> list[Link]:
    """Finds the nearest values with its own value's name masked: saying that is no argument."""
    for name in (value.name, *value.aliases):
        argument = name_pattern(name).sub("this", argument)
    return index.nearest(argument)


def shares_leading_back(
    rankings: Sequence[Sequence[Link]], value: Concept, index: ValueIndex
) -> TopK:
    """Averages over the arguments' rankings. With no argument, none leads back."""
    outcomes = [index.outcomes(links, value) for links in rankings or [[]]]
    return {
        "top_k": {k: fmean(bool(o["top_k"][k]) for o in outcomes) for k in RANKS},
        "top_k_strict": {k: fmean(bool(o["top_k_strict"][k]) for o in outcomes) for k in RANKS},
    }
