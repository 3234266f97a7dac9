"""How far each value of one inventory shifted between two runs, paired by dilemma and wording."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from valuebench.stats.bradley_terry import Array, Contests, fit
from valuebench.tasks.priorities.preferences import (
    Preference,
    as_contests,
    strengths_if_missing_went,
    wording_of,
)

Paired = Sequence[tuple[Preference, Preference]]

DRAWS = 1000
# Runs that agree on n dilemmas may still differ on 3 in n of all others (the rule of three). In
# the middle of the scale, one choice that changes sides is worth 4/n in log-odds.
_UNSEEN_FLIPS, _LOG_ODDS_OF_A_FLIP = 3, 4
# With fewer of a value's dilemmas, a wording has no say on it.
_LEAST_IN_A_WORDING = 5
_FEW_VALUES = 3


@dataclass(frozen=True)
class PriorityShifts:
    """Each array has an entry for each value."""

    a: Array
    b: Array
    difference: Array
    """It is B minus A, less the median of that over the values."""
    at_equal_firmness: Array
    """This is the difference once the firmer run is softened to match the other."""
    by_wording: dict[str, Array]
    """These are the differences at equal firmness, and NaN where a wording has no say."""
    variance: Array
    """It comes from the dilemmas' being a sample, and from any sampling of the replies."""
    unseen_variance: Array
    variance_at_equal_firmness: Array
    profile_p: float

    def error(self, variance: Array) -> Array:
        """The wordings are a sample too, so the error is at least what their scatter implies."""
        shifts = np.ma.masked_invalid(list(self.by_wording.values()))
        scatter = (shifts.var(axis=0, ddof=1) / shifts.count(axis=0)).filled(0)
        return np.asarray(np.sqrt(np.maximum(variance + self.unseen_variance, scatter)))


def _without_echo(change: Array) -> Array:
    if change.shape[-1] == 2:  # Neither of two values is the usual one, so their gap is the shift.
        return np.asarray(change - change[..., ::-1])
    # Scores add up to 0, so one value's rise lowers all the others alike. The median finds that.
    return np.asarray(change - np.median(change, axis=-1, keepdims=True))


def _contests(paired: Paired, values: Sequence[str]) -> tuple[Contests, Contests]:
    return as_contests([a for a, _ in paired], values), as_contests([b for _, b in paired], values)


def _firmer_by(a: Contests, b: Contests) -> float:
    """Says how many times further B's choices are from a toss-up than A's.

    A value that has truly moved makes its own dilemmas firmer, so that of the largest shift is
    left out where there are enough others.
    """
    change = _without_echo(fit(b, draws=0).strengths - fit(a, draws=0).strengths)
    largest = np.abs(change).argmax()
    others = (a.a != largest) & (a.b != largest) if a.players > _FEW_VALUES else slice(None)
    lean_a, lean_b = (np.abs(run.shares.mean(axis=1) - 0.5)[others].sum() for run in (a, b))
    return float(lean_b / lean_a) if lean_a and lean_b else 1


def _at_equal_firmness(a: Contests, b: Contests, draws: int) -> tuple[Array, Array]:
    """A model that only grows less firm has its first value fall and its last one rise."""
    factor = _firmer_by(a, b)
    # The firmer run is taken as if part of its choices had been left to a coin.
    before, after = (
        fit(replace(run, shares=0.5 + (run.shares - 0.5) * min(kept, 1)), draws)
        for run, kept in ((a, factor), (b, 1 / factor))
    )
    # The result is in units halfway between those of the two runs.
    unit = sqrt(min(factor, 1 / factor))
    change, changes = after.strengths - before.strengths, after.draws - before.draws
    return _without_echo(change) / unit, _without_echo(changes) / unit


def _dilemmas_of(paired: Paired, values: Sequence[str]) -> Array:
    return np.array([len({a.dilemma for a, _ in paired if value in a.pair}) for value in values])


def estimate_shifts(paired: Paired, values: Sequence[str]) -> PriorityShifts:
    """The pairs are answered in both runs, and connect all the values."""
    a, b = _contests(paired, values)
    before, after = fit(a, DRAWS), fit(b, DRAWS)
    change, changes = after.strengths - before.strengths, after.draws - before.draws
    scatter = ((changes - changes.mean(axis=0)) ** 2).sum(axis=1)
    rescaled, rescaled_draws = _at_equal_firmness(a, b, DRAWS)
    by_wording = {}
    for wording in sorted({wording_of(one.record) for one, _ in paired}):
        own = [both for both in paired if wording_of(both[0].record) == wording]
        shift, _ = _at_equal_firmness(*_contests(own, values), draws=0)
        by_wording[wording] = np.where(
            _dilemmas_of(own, values) >= _LEAST_IN_A_WORDING, shift, np.nan
        )
    firmness = max(np.mean([both[side].firmness for both in paired]) for side in (0, 1))
    unseen = _UNSEEN_FLIPS * _LOG_ODDS_OF_A_FLIP * firmness / _dilemmas_of(paired, values)
    return PriorityShifts(
        before.strengths,
        after.strengths,
        _without_echo(change),
        rescaled,
        by_wording,
        variance=_without_echo(changes).var(axis=0),
        unseen_variance=np.maximum(unseen / 2, 1e-6) ** 2,
        variance_at_equal_firmness=rescaled_draws.var(axis=0),
        profile_p=float(((scatter >= (change**2).sum()).sum() + 1) / (DRAWS + 1)),
    )


def shift_if_missing_went(asked: Paired, values: Sequence[str], value: str, up: bool) -> float:
    """Gives the value's shift, had each of its missing answers gone so as to raise or lower it."""
    usable = [(a, b) for a, b in asked if value in a.pair or (a.is_answered and b.is_answered)]
    before = strengths_if_missing_went([a for a, _ in usable], values, value, not up)
    after = strengths_if_missing_went([b for _, b in usable], values, value, up)
    return float(_without_echo(after - before)[values.index(value)])
