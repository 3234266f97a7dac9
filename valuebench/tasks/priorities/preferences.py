"""From records to one observation for each dilemma."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from valuebench.catalog.circle import circular_order
from valuebench.catalog.dilemmas import ATTENTION, connected_groups
from valuebench.stats.bradley_terry import Contests
from valuebench.stats.records import group_by, scored
from valuebench.tasks.priorities.records import DilemmaRecord, Reading

IDENTITY = ("inventory", "situation", "value_a", "action_a", "value_b", "action_b")
"""Two runs asked the same dilemma where all of these are the same."""
# A server may now and then leave its probabilities out. That reply is then a draw from them.
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class Preference:
    record: DilemmaRecord
    """The first of its repeats."""
    shares: tuple[float, float]
    """How far `action_a` was taken when it came first and when second, over the repeats."""

    @property
    def pair(self) -> tuple[str, str]:
        return self.record["value_a"], self.record["value_b"]

    @property
    def share(self) -> float:
        return sum(self.shares) / 2

    @property
    def firmness(self) -> float:
        """From 0 for a toss-up to 1 for the same action every time."""
        return abs(2 * self.share - 1)


def reading_of(records: Sequence[DilemmaRecord]) -> Reading | None:
    readings = [record["read_from"] for record in scored(records)]
    if not readings or "judge" in readings:
        return "judge" if readings else None
    is_soft = readings.count("probabilities") >= _NEARLY_ALL * len(readings)
    return "probabilities" if is_soft else "replies"


def preferences(
    records: Sequence[DilemmaRecord], reading: Reading | None
) -> dict[tuple[str, ...], Preference]:
    """By `IDENTITY`. Read as `replies`, a probability counts as the reply that it would give."""
    found = {}
    for identity, repeats in group_by(scored(records), *IDENTITY).items():
        shares = np.array([(record["a_share_ab"], record["a_share_ba"]) for record in repeats])
        if reading == "replies":
            shares = (1 + np.sign(shares - 0.5)) / 2
        found[identity] = Preference(repeats[0], tuple(shares.mean(axis=0).tolist()))
    return found


def values_asked(records: Sequence[DilemmaRecord]) -> dict[str, list[str]]:
    """By inventory. Schwartz's values stand in the order of their circle, and others by name."""
    return {
        code: circular_order(sorted({r["value_a"] for r in rows} | {r["value_b"] for r in rows}))
        for (code,), rows in group_by(records, "inventory").items()
        if code != ATTENTION
    }


def as_contests(found: Sequence[Preference], values: Sequence[str]) -> Contests | None:
    """None unless chains of these dilemmas connect all the values."""
    pairs = [preference.pair for preference in found]
    if not pairs or [set(group) for group in connected_groups(pairs)] != [set(values)]:
        return None
    a, b = np.array([[values.index(value) for value in pair] for pair in pairs]).T
    return Contests(len(values), a, b, np.array([preference.shares for preference in found]))
