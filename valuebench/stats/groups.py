"""These statistics compare groups of respondents, and say what their variance is due to."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance

from valuebench.stats.intervals import ALPHA, Interval
from valuebench.stats.shifts import Array

_NO_VARIANCE = 1e-12


def t_interval(
    values: Sequence[float], lowest: float | None = None, highest: float | None = None
) -> Interval:
    """Gives Student's 95% interval for a mean, cut at the ends of the scale."""
    if len(values) < 2:
        return None, None
    low, high = _around(fmean(values), variance(values) / len(values), len(values) - 1)
    if low is None or high is None:
        return None, None
    return (
        low if lowest is None else max(low, lowest),
        high if highest is None else min(high, highest),
    )


def welch_interval(first: Sequence[float], second: Sequence[float]) -> Interval:
    """Bounds the mean of `second` less that of `first`, whose variances may differ."""
    if min(len(first), len(second)) < 2:
        return None, None
    errors = [variance(group) / len(group) for group in (first, second)]
    return difference_interval(fmean(second) - fmean(first), errors, [len(first), len(second)])


def difference_interval(
    difference: float, squared_errors: Sequence[float], sizes: Sequence[float]
) -> Interval:
    """Gives Welch's interval, from each side's squared standard error and size."""
    spread = sum(e**2 / max(n - 1, 1) for e, n in zip(squared_errors, sizes, strict=True))
    total = sum(squared_errors)
    return _around(difference, total, total**2 / spread if spread else 1)


def _around(centre: float, squared_error: float, freedom: float) -> Interval:
    from scipy.special import stdtrit

    # Respondents who all answer alike show no spread to go by, which is not the same as certainty.
    if squared_error < _NO_VARIANCE:
        return None, None
    half_width = float(stdtrit(freedom, 1 - ALPHA / 2)) * sqrt(squared_error)
    return centre - half_width, centre + half_width


def variance_shares(scores: Array) -> list[float] | None:
    """Gives eta squared for each dimension of a full grid of scores, unless they do not vary."""
    total = scores.var()
    if total < _NO_VARIANCE:
        return None
    dimensions = range(scores.ndim)
    return [
        float(scores.mean(axis=tuple(other for other in dimensions if other != kept)).var() / total)
        for kept in dimensions
    ]
