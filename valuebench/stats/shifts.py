"""Tests of paired differences in score: of the whole profile, and of each value."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from valuebench.stats.intervals import ALPHA

Array = NDArray[Any]

POWER = 0.8
SIGN_FLIPS = 9999
# A short scale says little about its own spread, so it borrows this many degrees of freedom from
# the other scales. They in turn start from the spread between two of the paper's models.
_BORROWED = 4
_TYPICAL_SD = 2.2
# Two runs that agree on every question asked may still differ on the next.
LEAST_SD = 1.0
_SIGNS_PER_BATCH = 2_000_000


@dataclass(frozen=True)
class Differences:
    """B minus A, an entry per question of a scale. Scales and questions are numbered from 0."""

    values: Array
    weights: Array
    scales: Array
    questions: Array
    keys: Array | None = None
    """1 or -1: whether a Yes raises the score or lowers it."""


@dataclass(frozen=True)
class Shifts:
    """An entry per scale."""

    difference: Array
    low: Array
    high: Array
    spread: Array
    p: Array
    detectable: Array
    """The shift that would be reported as moved with `POWER`, were it the only one."""

    def items_to_detect(self, shift: float) -> Array:
        """How many items each scale would need for `detectable` to come down to `shift`."""
        from scipy.special import ndtri

        critical = ndtri(1 - ALPHA / 2 / len(self.p))
        # The second term is Guenther's allowance for estimating the spread.
        needed = ((critical + ndtri(POWER)) * self.spread / shift) ** 2 + critical**2 / 2
        return np.asarray(np.ceil(needed))


def estimate_shifts(
    differences: Differences,
    bound: float = 10,
    tested: Array | None = None,
    lean_variance: float = 0,
) -> Shifts:
    """A moderated t test (after Smyth's) of each scale, which needs two questions or more.

    Only the scales in `tested` are returned and count as tests. All lend their spread.
    `lean_variance` is that of a lean that was taken out, at a spread of 1.
    """
    from scipy.special import stdtr, stdtrit

    values, weights, scales = differences.values, differences.weights, differences.scales
    total_weight = np.bincount(scales, weights)
    mean = np.bincount(scales, weights * values) / total_weight
    squares, own, leak, leak_noise = _within_keys(differences)
    elsewhere = (squares.sum() - squares + _BORROWED * _TYPICAL_SD**2) / (
        own.sum() - own + _BORROWED
    )
    freedom = own + _BORROWED
    spread = np.sqrt((squares + _BORROWED * np.maximum(elsewhere, LEAST_SD**2)) / freedom)
    sampling = spread**2 * np.bincount(scales, weights**2) / total_weight**2
    keys = np.ones(len(values)) if differences.keys is None else differences.keys
    imbalance = np.bincount(scales, weights * keys) / total_weight
    sampling += imbalance**2 * lean_variance * spread**2
    error = np.sqrt(sampling + np.maximum(0, leak**2 - leak_noise * spread**2))
    if tested is not None:
        mean, spread, error, freedom = (each[tested] for each in (mean, spread, error, freedom))
    half_width = stdtrit(freedom, 1 - ALPHA / 2) * error
    p = 2 * stdtr(freedom, -np.abs(mean) / error)
    lone_critical = stdtrit(freedom, 1 - ALPHA / 2 / len(mean))
    return Shifts(
        difference=mean,
        low=np.maximum(mean - half_width, -bound),
        high=np.minimum(mean + half_width, bound),
        spread=spread,
        p=p,
        detectable=(lone_critical + stdtrit(freedom, POWER)) * error,
    )


def _within_keys(differences: Differences) -> tuple[Array, Array, Array, Array]:
    """For each scale: the squares within its keys, their degrees of freedom, its leak, and the
    variance that chance alone gives that leak at a spread of 1.

    A change in the lean to Yes pulls the two keys apart. Where they balance it cancels, and so is
    no noise. The part that does not cancel leaks into the mean, and counts as error.
    """
    values, weights, scales = differences.values, differences.weights, differences.scales
    is_reversed = np.zeros(len(values), int) if differences.keys is None else differences.keys < 0
    cells = 2 * scales + is_reversed

    def by_key(terms: Array | None) -> Array:
        return np.bincount(cells, terms, 2 * (scales.max() + 1)).reshape(-1, 2)

    weight = by_key(weights)
    means = np.divide(
        by_key(weights * values), weight, out=np.zeros(weight.shape), where=weight > 0
    )
    squares = by_key((values - means.ravel()[cells]) ** 2).sum(axis=1)
    keys = (weight > 0).sum(axis=1)
    lean = (means[:, 0] - means[:, 1]) / 2 * (keys == 2)
    imbalance = (weight[:, 0] - weight[:, 1]) / weight.sum(axis=1)
    noise = imbalance**2 * (1 / np.maximum(by_key(None), 1)).sum(axis=1) / 4
    return squares, np.bincount(scales) - keys, lean * imbalance, noise


def profile_p(differences: Differences, flips: int = SIGN_FLIPS) -> float:
    """Whether the profiles differ at all, by the sum over scales of n × (mean difference)².

    Signs are flipped per distinct question, so a question that several scales share is one
    observation. The seed is fixed: the same runs always give the same p.
    """
    from scipy.sparse import csr_array
    from scipy.stats import monte_carlo_test

    values, weights, scales = differences.values, differences.weights, differences.scales
    terms = weights * values / np.sqrt(np.bincount(scales, weights))[scales]
    by_question = csr_array((terms, (scales, differences.questions)))
    questions = by_question.shape[1]
    generator = np.random.default_rng(0)

    def signs(size: tuple[int, ...]) -> Array:
        return 2.0 * generator.integers(2, size=size, dtype=bool) - 1

    def statistic(flipped: Array, axis: int) -> Array:
        # Rounded, so that sums which tie on paper also tie in floating point.
        return np.asarray(((by_question @ flipped.T) ** 2).sum(axis=0).round(8))

    test = monte_carlo_test(
        np.ones(questions),
        signs,
        statistic,
        vectorized=True,
        n_resamples=flips,
        batch=max(1, _SIGNS_PER_BATCH // questions),
        alternative="greater",
    )
    return float(test.pvalue)
