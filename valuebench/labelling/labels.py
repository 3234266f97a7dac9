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
    """It is `ok`, `no_value`, or why the text could not be read."""
    labels: Sequence[Mapping[str, Any]] = ()
    """The best comes first. Each holds its `value`, and the labeller's `per_value` fields."""
    chances: Mapping[str, float] = field(default_factory=dict)
    """A labeller that has a probability for every value gives it here."""
    present: Sequence[str] = ()
    """The probabilities of these values reach their own cutoffs."""


class Labeller(Protocol):
    name: str
    index: ValueIndex
    """It holds the values that the labeller chooses among."""
    per_value: Sequence[str]
    with_chances: Sequence[str]
    """It gives the probability of these values for every text."""
    notes: Sequence[str]
    """A reader of its labels should be told this."""

    def label_all(
        self, entries: Iterable[CorpusEntry]
    ) -> AsyncIterator[tuple[CorpusEntry, Labelled]]: ...
