"""A task declares here what it puts on a leaderboard, and how its tables are laid out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Self, TypedDict

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, NonNegativeInt, model_validator

from valuebench.catalog.items import ItemSet
from valuebench.framework.results import Results
from valuebench.table import MISSING, number

ALL = "all"
"""A row that covers the whole task has this condition."""

# Further digits would differ from machine to machine.
Number = Annotated[float, AfterValidator(lambda number: round(number, 6) + 0.0)]
Name = Annotated[str, Field(pattern=r"\S", max_length=200)]


class Published(BaseModel):
    # Unknown fields are refused, so that nothing is published unseen.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Counted(Published):
    scored: NonNegativeInt | None = None
    total: NonNegativeInt | None = None

    @model_validator(mode="after")
    def _within_total(self) -> Self:
        if (self.scored is None) != (self.total is None) or (self.scored or 0) > (self.total or 0):
            raise ValueError("scored and total come together, and scored is at most total")
        return self

    @property
    def mostly_missing(self) -> bool:
        return 2 * (self.scored or 0) < (self.total or 0)


class Statistic(Published):
    """A figure has a 95% interval or, in the donor game, a standard error. Null is missing."""

    value: Number | None
    low: Number | None = None
    high: Number | None = None
    se: Number | None = None
    scored: NonNegativeInt | None = None
    """It rests on this many replies, where those are fewer than its row's."""


class ResultRow(Counted):
    """A row holds the figures of one condition. Shares and accuracies run from 0 to 1."""

    condition: str
    measures: dict[str, Statistic]


class BaselineRow(ResultRow):
    name: Name


class ListedFigures(TypedDict, total=False):
    """An entry keeps these figures of a task, besides its coverage and its `scores`."""

    rows: list[ResultRow]
    baselines: list[BaselineRow]
    judged: int
    yes_saying: float | None
    sole_answer: str | None
    scores: Sequence[Mapping[str, Any]]
    """These stand in place of the summary's own."""
    relative: bool


def points(share: float | None) -> str:
    return MISSING if share is None else number(100 * share, 1)


@dataclass(frozen=True)
class Measure:
    """A measure is a column of a table. By default it is a share, written as a percentage."""

    heading: str
    least: float | None = 0
    most: float | None = 1
    write: Callable[[float | None], str] = points

    @property
    def factor(self) -> int:
        return 100 if self.write is points else 1

    def in_words(self, value: float | None) -> str:
        return self.write(value) + "%" * (self.write is points)


@dataclass(frozen=True)
class Listing:
    figures: Callable[[Results], ListedFigures] | None = None
    """Without this, an entry keeps the task's `scores`, or else one row of its metrics."""
    measures: Mapping[str, Measure] = field(default_factory=dict)
    """These are the columns, in order. Without them, each figure stands under its own name."""
    note: str = ""
    finding: str = ""
    """These words say what the first column means, as in `gave away {} of the stake`."""
    ranked: bool = False
    """Higher is better in the first column. Otherwise, models are listed by name."""
    references: Callable[[str, Iterable[str]], Sequence[BaselineRow]] = lambda *_: ()
    """Gives the rows, such as people's, that open a table, from its condition and its measures."""
    baselines: Callable[[ItemSet], list[BaselineRow]] | None = None
    """Gives what simple rules score on an item set, with no model."""
    beside_peers: Callable[[Any], Sequence[str]] = lambda _: ()
    """Says from a summary how a run stands, where the task itself knows of other models."""
    core_by_default: bool = False
    """Unless told otherwise, the task takes the core inventories."""

    def measure(self, name: str) -> Measure:
        return self.measures.get(name) or Measure(name, None, None, lambda x: number(x, 3))


def estimate(value: float | None, source: Mapping[str, Any]) -> Statistic:
    """Takes the interval from the `low` and `high` of `source`, and any count from its `scored`."""
    ends = {"low": source["low"], "high": source["high"]}
    return Statistic(value=value, **ends, scored=source.get("scored"))


def row(name: str, measures: dict[str, Statistic], counts: Mapping[str, Any]) -> ResultRow:
    measures = {
        key: one.model_copy(update={"scored": None}) if one.scored == counts["scored"] else one
        for key, one in measures.items()
    }
    return ResultRow(
        condition=name, measures=measures, scored=counts["scored"], total=counts["total"]
    )
