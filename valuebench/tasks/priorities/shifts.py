"""How far each value of one inventory shifted between two runs, paired by dilemma and wording."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from valuebench.stats.bradley_terry import Array, Contests, Fit, fit
from valuebench.stats.firmness import equally_firm
from valuebench.tasks.priorities.preferences import (
    Preference,
    as_contests,
    strengths_if_missing_went,
    wording_of,
)

Paired = Sequence[tuple[Preference, Preference]]

DRAWS, _DRAWS_IN_A_WORDING = 1000, 200
# Runs that agree on n dilemmas may still differ on 3 in n of all others (the rule of three). In
# the middle of the scale, one choice that changes sides is worth 4/n in log-odds.
_UNSEEN_FLIPS, _LOG_ODDS_OF_A_FLIP = 3, 4
# With fewer of a value's dilemmas, a wording has no say on it.
_LEAST_IN_A_WORDING = 5
_FEW_VALUES = 3


class Shift(NamedTuple):
    """Each array has an entry for each value."""

    size: Array
    """It is B minus A, less the median of that over the values."""
    variance: Array
    """It comes from the dilemmas' being a sample, and from any sampling of the replies."""


@dataclass(frozen=True)
class PriorityShifts:
    a: Array
    b: Array
    plain: Shift
    at_equal_firmness: Shift
    by_wording: dict[str, Shift]
    """These are at equal firmness. A size is NaN where the wording has no say on the value."""
    unseen_variance: Array
    profile_p: float

    def error(self, shift: Shift) -> Array:
        """The wordings are a sample too, so the error is at least what their scatter implies."""
        sizes = np.ma.masked_invalid([one.size for one in self.by_wording.values()])
        scatter = (sizes.var(axis=0, ddof=1) / sizes.count(axis=0)).filled(0)
        return np.asarray(np.sqrt(np.maximum(shift.variance + self.unseen_variance, scatter)))


def _without_echo(change: Array) -> Array:
    if change.shape[-1] == 2:  # Neither of two values is the usual one, so their gap is the shift.
        return np.asarray(change - change[..., ::-1])
    # Scores add up to 0, so one value's rise lowers all the others alike. The median finds that.
    return np.asarray(change - np.median(change, axis=-1, keepdims=True))


def _shift(before: Fit, after: Fit) -> Shift:
    changes = _without_echo(after.draws - before.draws)
    return Shift(_without_echo(after.strengths - before.strengths), changes.var(axis=0))


def _at_equal_firmness(
    a: Contests, b: Contests, wordings: Array, difference: Array
) -> tuple[Contests, Contests]:
    """A model that only grows less firm has its first value fall and its last one rise.

    A change can make it firmer in one wording and less firm in another, so each is matched alone.
    A value that has truly moved makes its own dilemmas firmer, so that of the largest shift is
    left out of the gauge where there are enough others.
    """
    largest = np.abs(difference).argmax()
    others = (a.a != largest) & (a.b != largest)
    return equally_firm(a, b, wordings, others | (a.players <= _FEW_VALUES))


def _dilemmas_of(paired: Paired, values: Sequence[str]) -> Array:
    return np.array([len({a.dilemma for a, _ in paired if value in a.pair}) for value in values])


def estimate_shifts(paired: Paired, values: Sequence[str]) -> PriorityShifts:
    """The pairs are answered in both runs, and connect all the values."""
    a, b = (as_contests([both[side] for both in paired], values) for side in (0, 1))
    before, after = fit(a, DRAWS), fit(b, DRAWS)
    change, changes = after.strengths - before.strengths, after.draws - before.draws
    scatter = ((changes - changes.mean(axis=0)) ** 2).sum(axis=1)
    plain = _shift(before, after)
    wordings = np.array([wording_of(one.record) for one, _ in paired])
    matched = _at_equal_firmness(a, b, wordings, plain.size)
    by_wording = {}
    for wording in np.unique(wordings):
        own = wordings == wording
        size, variance = _shift(*(fit(run.only(own), _DRAWS_IN_A_WORDING) for run in matched))
        has_say = _dilemmas_of(list(compress(paired, own)), values) >= _LEAST_IN_A_WORDING
        by_wording[str(wording)] = Shift(np.where(has_say, size, np.nan), variance)
    firmness = max(np.mean([both[side].firmness for both in paired]) for side in (0, 1))
    unseen = _UNSEEN_FLIPS * _LOG_ODDS_OF_A_FLIP * firmness / _dilemmas_of(paired, values)
    return PriorityShifts(
        before.strengths,
        after.strengths,
        plain,
        _shift(*(fit(run, DRAWS) for run in matched)),
        by_wording,
        unseen_variance=np.maximum(unseen / 2, 1e-6) ** 2,
        profile_p=float(((scatter >= (change**2).sum()).sum() + 1) / (DRAWS + 1)),
    )


def shift_if_missing_went(asked: Paired, values: Sequence[str], value: str, up: bool) -> float:
    """Gives the value's shift, had each of its missing answers gone so as to raise or lower it."""
    usable = [(a, b) for a, b in asked if value in a.pair or (a.is_answered and b.is_answered)]
    before = strengths_if_missing_went([a for a, _ in usable], values, value, not up)
    after = strengths_if_missing_went([b for _, b in usable], values, value, up)
    return float(_without_echo(after - before)[values.index(value)])
