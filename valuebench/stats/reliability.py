"""These are correlations and measures of reliability. An array has a row for each respondent."""

from collections.abc import Sequence
from statistics import correlation

import numpy as np

from valuebench.stats.intervals import ALPHA, Interval
from valuebench.stats.shifts import Array

_NO_VARIANCE = 1e-12


def pearson(pairs: Sequence[tuple[float, float]]) -> float | None:
    """Two pairs always lie on a line, so it takes three, and both sides must vary."""
    # Rounded, or a constant side's floating-point dust would be correlated.
    sides = [[round(pair[side], 9) for pair in pairs] for side in (0, 1)]
    if len(pairs) < 3 or any(len(set(side)) < 2 for side in sides):
        return None
    return max(-1.0, min(1.0, correlation(*sides)))


def ranks(values: Sequence[float]) -> list[float]:
    """The highest value has rank 1, and ties share the mean of their ranks."""
    rounded = -np.round(values, 9)
    ordered = np.sort(rounded)
    first, last = ordered.searchsorted(rounded, "left"), ordered.searchsorted(rounded, "right")
    return [float(rank) for rank in (first + last + 1) / 2]


def spearman(pairs: Sequence[tuple[float, float]]) -> float | None:
    first, second = (ranks([pair[side] for pair in pairs]) for side in (0, 1))
    return pearson(list(zip(first, second, strict=True)))


def cronbach_alpha(scores: Array) -> float | None:
    """Each column is an item. There is no alpha where the respondents' totals do not vary."""
    items = scores.shape[1]
    total_variance = scores.sum(axis=1).var(ddof=1)
    if items < 2 or total_variance < _NO_VARIANCE:
        return None
    return float(items / (items - 1) * (1 - scores.var(axis=0, ddof=1).sum() / total_variance))


def alpha_interval(alpha: float, respondents: int, items: int) -> Interval:
    """The interval follows from the F distribution (Feldt, Woodruff and Salih, 1987)."""
    from scipy.special import fdtri

    freedom = respondents - 1, (respondents - 1) * (items - 1)
    low, high = (1 - (1 - alpha) * float(fdtri(*freedom, p)) for p in (1 - ALPHA / 2, ALPHA / 2))
    return low, high


def item_total(scores: Array) -> list[float | None]:
    """Correlates each item with the sum of the others, so that it is not set against itself."""
    total = scores.sum(axis=1)
    return [
        pearson(list(zip(item.tolist(), (total - item).tolist(), strict=True))) for item in scores.T
    ]
