"""How far each value of one inventory shifted between two runs, paired by dilemma."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from valuebench.stats.bradley_terry import Array, Contests, fit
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
    """The larger of two: of the difference, and of the difference at equal firmness."""
    least: Array
    """The smaller in size of those two differences, and 0 where their signs differ."""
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


def _common_factor(a: Sequence[Preference], b: Sequence[Preference]) -> float:
    """How many times firmer B is in the very leanings that A has.

    Either estimate alone would take something else for that: new leanings raise the ratio of
    sizes, and chance in A's answers lowers the slope. So the one nearer to 1 counts.
    """
    lean_a, lean_b = (np.array([one.share - 0.5 for one in run]) for run in (a, b))
    if not lean_a.any() or not lean_b.any():
        return 1
    ratio, slope = abs(lean_b).sum() / abs(lean_a).sum(), lean_a @ lean_b / (lean_a @ lean_a)
    return float(np.median([ratio, slope, 1]))


def _softened(contests: Contests, kept: float) -> Contests:
    """As if all but that part of the choices had been left to a coin."""
    return replace(contests, shares=0.5 + (contests.shares - 0.5) * kept)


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
    # A model that only grows less firm has its first value fall and its last one rise.
    factor = _common_factor(a, b)
    kept = min(factor, 1 / factor)
    soft_a = fit(_softened(contests_a, kept)) if factor < 1 else before
    soft_b = fit(_softened(contests_b, kept), imagined_seed=1) if factor > 1 else after
    # In units halfway between those of the two runs.
    rescaled = _without_echo(soft_b.strengths - soft_a.strengths) / sqrt(kept)
    rescaled_draws, difference = _without_echo(soft_b.draws - soft_a.draws), _without_echo(change)
    return Shifts(
        before.strengths,
        after.strengths,
        difference,
        draws,
        p=np.maximum(_p_values(draws), _p_values(rescaled_draws)),
        least=np.minimum(abs(difference), abs(rescaled)) * (difference * rescaled > 0),
        profile_p=float(((scatter >= (change**2).sum()).sum() + 1) / (len(draws) + 1)),
    )
