"""The records and summaries of the tasks that score scales."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict, cast

from valuebench.stats.records import Coverage, scored

ScaleKey = tuple[str, str]
"""An inventory and one of its values."""


class Asked(TypedDict):
    id: str
    inventory: str
    value: str
    agreement: int
    question: str
    repeat: int
    answer: str | None
    status: str
    statement: str | None
    flags: list[str]


class ItemRecord(Asked):
    rating: float | None
    """From No (0) to Yes (10)."""
    score: float | None
    """The rating, turned so that higher means more of the value."""


class Rated(Asked):
    rating: float
    score: float


class Score(TypedDict):
    inventory: str
    value: str
    score: float | None
    low: float | None
    high: float | None
    centred: float | None
    scored: int
    total: int
    items: int
    raw: NotRequired[float | None]
    """On a survey's own scale, from 1."""


class Rollup(TypedDict):
    inventory: str
    value: str
    score: float | None
    children: list[str]


class ScaleSummary(Coverage):
    scores: list[Score]
    rollups: list[Rollup]


def rated(records: Iterable[ItemRecord]) -> list[Rated]:
    return cast(list[Rated], scored(records))
