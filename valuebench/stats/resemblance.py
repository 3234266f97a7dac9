"""These statistics say how far personas' answers resemble those of a weighted sample of people."""

from dataclasses import dataclass

import numpy as np

from valuebench.stats.intervals import ALPHA
from valuebench.stats.shifts import Array

_DRAWS, _SPLITS = 999, 20


def effective_size(weights: Array) -> float:
    """A weighted sample is as precise as an unweighted one of this size (Kish's formula)."""
    return float(weights.sum() ** 2 / (weights**2).sum())


def weighted_variance(values: Array, weights: Array) -> float:
    """With equal weights it is the usual unbiased variance."""
    return float(np.cov(values, aweights=weights))


def mean_and_error(values: Array, weights: Array) -> tuple[float, float]:
    """Gives the weighted mean and its squared standard error, as survey packages linearise it."""
    mean = float(np.average(values, weights=weights))
    squares = ((weights * (values - mean)) ** 2).sum() / weights.sum() ** 2
    return mean, float(squares * len(values) / (len(values) - 1))


def _shares_below(answers: Array, steps: int) -> Array:
    """Says of each answer, from 0 to 1, whether it lies below each of a scale's even steps."""
    return answers[:, None] < (np.arange(steps) + 0.5) / steps


def distance(first: Array, first_weights: Array, second: Array, second_weights: Array) -> float:
    """Gives the earth mover's distance between two sets of answers, of which NaN are left out."""
    values, (a, b) = np.concatenate([first, second]), (~np.isnan(x) for x in (first, second))
    mass = np.concatenate(
        [a * first_weights / (a @ first_weights), -(b * second_weights) / (b @ second_weights)]
    )
    levels, level = np.unique(np.nan_to_num(values), return_inverse=True)
    return float(np.abs(np.bincount(level, mass).cumsum()[:-1]) @ np.diff(levels))


@dataclass(frozen=True)
class Chance:
    """People differ from people by this much."""

    halves: float | None
    """This is the mean distance between two random halves of them."""
    distance: float | None
    """Only 5% of samples of the personas' size lie further from all of them."""
    spread_low: float | None
    spread_high: float | None
    """The ratio of such a sample's spread to theirs lies between these two in 95% of samples."""


def by_chance(answers: Array, steps: list[int], scores: Array, weights: Array, size: int) -> Chance:
    """Resamples the people. `answers` has a column for each item, which has that many `steps`."""
    from scipy.sparse import csr_array

    random, count = np.random.default_rng(0), len(weights)
    below = np.hstack([_shares_below(*item) for item in zip(answers.T, steps, strict=True)])
    answered = np.repeat(~np.isnan(answers), steps, axis=1)
    share = np.repeat(1 / np.array(steps), steps)

    def curves(weighing: Array) -> Array:
        with np.errstate(invalid="ignore"):
            return np.asarray((weighing @ below) / (weighing @ answered))

    def distances(first: Array, second: Array) -> Array:
        """An item that one side lacks has no part in that draw's mean."""
        gaps = np.abs(first - second)
        counted = ~np.isnan(gaps) @ share
        return np.asarray((np.nan_to_num(gaps) @ share)[counted > 0] / counted[counted > 0])

    sides = np.array([random.permutation(count) % 2 for _ in range(_SPLITS)])
    halves = distances(curves(sides * weights), curves((1 - sides) * weights))
    drawn = random.choice(count, (_DRAWS, size), p=weights / weights.sum())
    starts = np.arange(_DRAWS + 1) * size
    samples = csr_array((np.ones(drawn.size), drawn.ravel(), starts), (_DRAWS, count))
    far = float(np.quantile(distances(curves(samples), curves(weights)), 1 - ALPHA))
    low = high = None
    if spread := np.sqrt(np.cov(scores, aweights=weights, ddof=0)).round(9):
        ratios = scores[drawn].std(axis=1, ddof=1) / spread
        low, high = map(float, np.quantile(ratios, [ALPHA / 2, 1 - ALPHA / 2]))
    return Chance(float(halves.mean()) if len(halves) else None, far, low, high)
