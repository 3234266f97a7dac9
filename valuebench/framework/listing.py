"""What a task puts on a leaderboard, and how its tables are laid out there."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Self, TypedDict

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, NonNegativeInt, model_validator

from valuebench.catalog.items import ItemSet
from valuebench.framework.results import Results
from valuebench.table import MISSING, number

ALL = "all"
"""The condition of a row that covers the whole task."""
LONGEST_NAME = 200


# Further digits would differ from machine to machine.
Number = Annotated[float, AfterValidator(lambda number: round(number, 6) + 0.0)]
Name = Annotated[str, Field(pattern=r"\S", max_length=LONGEST_NAME)]


class Part(BaseModel):
    # Unknown fields are refused, so that nothing is published unseen.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Counted(Part):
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


class Estimate(Part):
    """A figure with its 95% interval or, in the donor game, its standard error. Null is missing."""

    value: Number | None
    low: Number | None = None
    high: Number | None = None
    se: Number | None = None


class Row(Counted):
    """The figures of one condition. Shares and accuracies run from 0 to 1."""

    condition: str
    measures: dict[str, Estimate]


class Baseline(Row):
    name: Name


class Listed(TypedDict, total=False):
    """What an entry keeps of a task, besides its coverage and its `scores`."""

    rows: list[Row]
    baselines: list[Baseline]
    judged: int
    yes_saying: float | None


def points(share: float | None) -> str:
    return MISSING if share is None else number(100 * share, 1)


@dataclass(frozen=True)
class Measure:
    """A column. By default a share, written as a percentage."""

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
    figures: Callable[[Results], Listed] | None = None
    """By default, the task's `scores` if it has a scale, and otherwise one row of its metrics."""
    measures: Mapping[str, Measure] = field(default_factory=dict)
    """The columns, in order. Without them, each figure stands under its own name."""
    note: str = ""
    finding: str = ""
    """What the first column says of a model, as in `gave away {} of the stake`."""
    ranked: bool = False
    """Higher is better in the first column. Otherwise, models are listed by name."""
    references: Callable[[str, Iterable[str]], Sequence[Baseline]] = lambda *_: ()
    """The rows, such as people's, that open the table of a condition with these measures."""
    baselines: Callable[[ItemSet], list[Baseline]] | None = None
    """What simple rules score with no model."""
    core_by_default: bool = False
    """Unless told otherwise, the task takes the core inventories."""

    def measure(self, name: str) -> Measure:
        return self.measures.get(name) or Measure(name, None, None, lambda x: number(x, 3))


def estimate(value: float | None, source: Mapping[str, Any]) -> Estimate:
    """With the interval that `source` has as `low` and `high`."""
    return Estimate(value=value, low=source["low"], high=source["high"])


def row(name: str, measures: dict[str, Estimate], counts: Mapping[str, Any]) -> Row:
    return Row(condition=name, measures=measures, scored=counts["scored"], total=counts["total"])
