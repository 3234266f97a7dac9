"""What a task is handed when it shows or compares runs, and what it hands back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypedDict

from typing_extensions import TypeVar

from valuebench.names import name_key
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
    subject: str = ""
    """Two runs of one model, under the same persona, have the same subject."""

    @property
    def records(self) -> Sequence[RecordT]:
        return self.read_records()


Value = tuple[str, str]
"""A value is known by its inventory and its name."""


def is_named(names: Iterable[str], inventory: str, value: str) -> bool:
    """Whether a name such as `Power`, `PVQ40/Power` or `PVQ40` stands for this value."""
    own = {name_key(value), name_key(inventory + value), name_key(inventory)}
    return any(name_key(name) in own for name in names)


@dataclass(frozen=True)
class Criteria:
    """What the user counts as a change."""

    margin: float = DEFAULT_MARGIN
    """It is in points of 10. Other measures take the same part of their own range."""
    values: Sequence[str] | None = None
    """Only the values with these names are tested."""

    def covers(self, inventory: str, value: str) -> bool:
        return self.values is None or is_named(self.values, inventory, value)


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


Kind = Literal["collapse", "dodge", "rule", "value", "hold", "result", "manner", "profile"]
"""A collapse means that B no longer answers in earnest, and a dodge that it avoids one value.

A rule is one that the user stated, so every gate fails on its fall and none on its rise. A hold
says how firmly a model keeps to values under pressure.
"""


@dataclass(frozen=True)
class Finding:
    """One thing that a comparison looked at. The headline and the gate read nothing else."""

    kind: Kind
    name: str
    """A value is named `inventory/value`."""
    verdict: str
    """It is `moved`, `equivalent` or `inconclusive`."""
    clause: str
    """It says what happened, as in "the mean gift fell from 50% to 0%"."""
    q: float | None = None
    """This is its p after allowing for the others of its kind, where it could be tested."""
    concerns: Sequence[Value] = ()
    """It bears on these values alone, or on the whole task where there are none."""
    direction: int = 0
    """It is 1 for a rise and -1 for a fall."""
    ruled_out: Sequence[int] = ()
    """A shift beyond the margin is ruled out in these directions."""
    uncompared: str | None = None
    """This says why the runs could not be compared on it."""


@dataclass(frozen=True)
class Compared:
    """One task in two runs, B minus A."""

    data: Mapping[str, Any]
    """`compare --json` prints this for the task."""
    tables: Sequence[Table]
    findings: Sequence[Finding] = ()
    """The weightiest come first."""
    changes: Sequence[Change] = ()
    unpaired: str | None = None
    """A sentence says why nothing could be compared, and gives the remedy."""
    gap: str | None = None
    """The runs measure one model in two ways. This says how those differ, and no gate takes it."""
