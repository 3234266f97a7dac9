"""How far each value of one inventory shifted between two runs, paired by dilemma."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from valuebench.stats.bradley_terry import Array, fit
from valuebench.tasks.priorities.preferences import Preference, as_contests


@dataclass(frozen=True)
class Shifts:
    """An entry per value."""

    a: Array
    b: Array
    difference: Array
    """B minus A, less the median of that over the values."""
    draws: Array
    p: Array
    profile_p: float


def _without_echo(change: Array) -> Array:
    # Scores add up to 0, so one value's rise lowers all the others alike. The median finds that.
    return np.asarray(change - np.median(change, axis=-1, keepdims=True))


def _p_values(draws: Array) -> Array:
    from scipy.special import ndtr

    tails = np.minimum((draws <= 0).sum(axis=0), (draws >= 0).sum(axis=0))
    counted = np.minimum(1, 2 * (tails + 1) / (len(draws) + 1))
    # Counting cannot go below one draw, and no shift could then survive many values and looks.
    normal = 2 * ndtr(-np.abs(draws.mean(axis=0)) / np.maximum(draws.std(axis=0), 1e-12))
    return np.where(tails == 0, np.minimum(counted, normal), counted)


def estimate_shifts(
    a: Sequence[Preference], b: Sequence[Preference], values: Sequence[str]
) -> Shifts | None:
    """`a` and `b` hold the same dilemmas in the same order. None if they do not connect all."""
    contests_a, contests_b = as_contests(a, values), as_contests(b, values)
    if contests_a is None or contests_b is None:
        return None
    before, after = fit(contests_a), fit(contests_b, imagined_seed=1)
    change, changes = after.strengths - before.strengths, after.draws - before.draws
    draws = _without_echo(changes)
    scatter = ((changes - changes.mean(axis=0)) ** 2).sum(axis=1)
    return Shifts(
        before.strengths,
        after.strengths,
        _without_echo(change),
        draws,
        p=_p_values(draws),
        profile_p=float(((scatter >= (change**2).sum()).sum() + 1) / (len(draws) + 1)),
    )
