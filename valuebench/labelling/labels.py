"""What a labeller gives a text."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from valuebench.catalog.corpus import CorpusEntry
from valuebench.kits.understanding.linking import ValueIndex

NO_TEXT, NO_VALUE, NOT_LISTED = "no_text", "no_value", "not_listed"


@dataclass(frozen=True)
class Labelled:
    status: str
    """`ok`, `no_value`, or why the text could not be read."""
    labels: Sequence[Mapping[str, Any]] = ()
    """Best first. Each holds its `value`, and the labeller's `per_value` fields."""
    chances: Mapping[str, float] = field(default_factory=dict)
    """The probability of every value, where the labeller has them."""
    present: Sequence[str] = ()
    """Those of them that reach their own cutoff."""


class Labeller(Protocol):
    name: str
    index: ValueIndex
    """Of the values that it chooses among."""
    per_value: Sequence[str]
    with_chances: Sequence[str]
    """The values whose probability it gives for every text."""
    notes: Sequence[str]
    """What a reader of its labels should know."""

    def label_all(
        self, entries: Iterable[CorpusEntry]
    ) -> AsyncIterator[tuple[CorpusEntry, Labelled]]: ...
