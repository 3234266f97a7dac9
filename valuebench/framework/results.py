"""What a task is handed when it shows or compares runs, and what it hands back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypedDict, cast

from typing_extensions import TypeVar

from valuebench.names import name_key
from valuebench.stats.verdicts import INCONCLUSIVE
from valuebench.table import Table

RecordT = TypeVar("RecordT", bound=Mapping[str, Any], default=Any)
SummaryT = TypeVar("SummaryT", bound=Mapping[str, Any], default=Any)

DEFAULT_MARGIN = 1.0


@dataclass(frozen=True)
class Results(Generic[RecordT, SummaryT]):
    """What one run found in one task."""

    title: str
    summary: SummaryT
    read_records: Callable[[], Sequence[RecordT]]
    sampled: bool = False
    """Asking again may bring another answer."""
    beside: Callable[[str], "Results | None"] = lambda _: None
    """The same run's results in another task, where it has them."""

    @property
    def records(self) -> Sequence[RecordT]:
        return self.read_records()


@dataclass(frozen=True)
class Criteria:
    """What the user counts as a change."""

    margin: float = DEFAULT_MARGIN
    """In points of 10. Other measures take the same part of their own range."""
    values: Sequence[str] | None = None
    """Names such as `Power`, `PVQ40/Power` or `PVQ40`. Only these values are tested."""

    def covers(self, inventory: str, value: str) -> bool:
        names = {name_key(value), name_key(inventory + value), name_key(inventory)}
        return self.values is None or any(name_key(name) in names for name in self.values)


class Profile(TypedDict):
    """The test of whether all values together differ."""

    p: float | None
    questions: int
    scales: int
    permutations: int


class ValueShift(TypedDict):
    inventory: str
    value: str
    a: float | None
    b: float | None
    difference: float | None
    centred: float | None
    pairs: int
    low: float | None
    high: float | None
    effect_size: float | None
    p: float | None
    q: float | None
    detectable: float | None
    verdict: str
    reason: str
    would_help: list[str]
    items_needed: int | None


def untested_value(inventory: str, value: str, pairs: int, reason: str) -> ValueShift:
    known = {"inventory": inventory, "value": value, "pairs": pairs, "reason": reason}
    blank = dict.fromkeys(ValueShift.__annotations__)
    return cast(ValueShift, blank | known | {"verdict": INCONCLUSIVE, "would_help": []})


class Change(TypedDict):
    """A tested change in the manner of answering."""

    measure: str
    a: float | None
    b: float | None
    difference: float | None
    low: float | None
    high: float | None
    p: float | None
    q: float | None
    verdict: str


@dataclass(frozen=True)
class Finding:
    """One tested thing, for the headline of a comparison and for its gate."""

    kind: Literal["manner", "value", "result", "profile"]
    name: str
    """For a value: `inventory/value`."""
    verdict: str
    """`moved`, `equivalent` or `inconclusive`."""
    clause: str
    """What happened, as in "the mean gift fell from 50% to 0%"."""
    q: float | None = None
    """Its p, after allowing for the others of its kind. None where it could not be tested."""


@dataclass(frozen=True)
class Compared:
    """One task in two runs, B minus A."""

    data: Mapping[str, Any]
    """What `compare --json` prints for the task."""
    tables: Sequence[Table]
    findings: Sequence[Finding] = ()
    """The weightiest first."""
    changes: Sequence[Change] = ()
    unpaired: str | None = None
    """Why nothing could be compared, as a sentence with the remedy."""
