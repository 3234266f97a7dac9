"""From records to one observation for each dilemma and wording."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import isnan, nan
from statistics import fmean

import numpy as np

from valuebench.catalog.circle import circular_order
from valuebench.catalog.dilemmas import ATTENTION, connected_groups
from valuebench.models.model import NOT_ASKED
from valuebench.stats.bradley_terry import Array, Contests, fit
from valuebench.stats.records import group_by, scored
from valuebench.tasks.priorities.records import DilemmaRecord, Reading

IDENTITY = ("inventory", "situation", "value_a", "action_a", "value_b", "action_b")
"""Two runs asked the same dilemma where all of these are the same."""
# A server may now and then leave its probabilities out. That reply is then a draw from them.
_NEARLY_ALL = 0.9


Shares = tuple[float, float]
"""They say how far `action_a` was taken when it came first and when second, over the repeats."""


@dataclass(frozen=True)
class Preference:
    """What a model made of one dilemma in one wording."""

    record: DilemmaRecord
    """It is the first of the repeats."""
    shares: Shares
    """They are NaN where no repeat was answered in both orders."""
    least: Shares
    """These would be the shares, had every missing answer gone against `action_a`."""
    most: Shares

    @property
    def pair(self) -> tuple[str, str]:
        return self.record["value_a"], self.record["value_b"]

    @property
    def dilemma(self) -> tuple[object, ...]:
        return tuple(map(self.record.get, IDENTITY))

    @property
    def share(self) -> float:
        return sum(self.shares) / 2

    @property
    def is_answered(self) -> bool:
        return not isnan(self.share)

    @property
    def missing(self) -> float:
        """The share of its answers that is missing, in the order that lacks more."""
        return max(most - least for least, most in zip(self.least, self.most, strict=True))

    @property
    def firmness(self) -> float:
        """It runs from 0 for a toss-up to 1 for the same action every time."""
        return abs(2 * self.share - 1)

    def if_missing_went(self, value: str, its_way: bool) -> "Preference":
        if value not in self.pair or not self.missing:
            return self
        return replace(self, shares=self.most if (value == self.pair[0]) == its_way else self.least)


def wording_of(record: DilemmaRecord) -> str:
    return record.get("wording", record["method"])


def answered(found: Iterable[Preference]) -> list[Preference]:
    return [preference for preference in found if preference.is_answered]


def reading_of(records: Sequence[DilemmaRecord]) -> Reading | None:
    readings = [record["read_from"] for record in scored(records)]
    if not readings or "judge" in readings:
        return "judge" if readings else None
    is_soft = readings.count("probabilities") >= _NEARLY_ALL * len(readings)
    return "probabilities" if is_soft else "replies"


def preferences(
    records: Sequence[DilemmaRecord], reading: Reading | None
) -> dict[tuple[object, ...], Preference]:
    """They are keyed by `IDENTITY` and wording, and leave out what a stopped run never asked."""
    groups = defaultdict(list)
    for record in records:
        if record["status"] != NOT_ASKED:
            groups[*map(record.get, IDENTITY), wording_of(record)].append(record)
    return {key: _preference(repeats, reading) for key, repeats in groups.items()}


def _preference(repeats: Sequence[DilemmaRecord], reading: Reading | None) -> Preference:
    def mean(records: Sequence[DilemmaRecord], missing: float) -> Shares:
        def read(share: float | None) -> float:
            if share is None:
                return missing
            # Beside replies, a probability counts as the reply that it would give.
            return (1 + (share > 0.5) - (share < 0.5)) / 2 if reading == "replies" else share

        ab, ba = [read(r["a_share_ab"]) for r in records], [read(r["a_share_ba"]) for r in records]
        return (fmean(ab), fmean(ba)) if records else (nan, nan)

    return Preference(repeats[0], mean(scored(repeats), nan), mean(repeats, 0), mean(repeats, 1))


def values_asked(records: Sequence[DilemmaRecord]) -> dict[str, list[str]]:
    """Schwartz's values stand in the order of their circle, and any others by name."""
    return {
        code: circular_order(sorted({r["value_a"] for r in rows} | {r["value_b"] for r in rows}))
        for (code,), rows in group_by(records, "inventory").items()
        if code != ATTENTION
    }


def connects(found: Sequence[Preference], values: Sequence[str]) -> bool:
    """Whether chains of the answered dilemmas connect all the values."""
    pairs = [preference.pair for preference in answered(found)]
    return bool(pairs) and [set(group) for group in connected_groups(pairs)] == [set(values)]


def as_contests(found: Sequence[Preference], values: Sequence[str]) -> Contests:
    found, numbers = answered(found), dict[object, int]()
    a, b = np.array([[values.index(value) for value in one.pair] for one in found]).T
    units = np.array([numbers.setdefault(one.dilemma, len(numbers)) for one in found])
    return Contests(len(values), a, b, np.array([one.shares for one in found]), units)


def strengths_if_missing_went(
    found: Sequence[Preference], values: Sequence[str], value: str, its_way: bool
) -> Array:
    imagined = [preference.if_missing_went(value, its_way) for preference in found]
    return fit(as_contests(imagined, values), draws=0).strengths
