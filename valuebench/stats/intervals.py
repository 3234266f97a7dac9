"""95% intervals for the mean of bounded values, and for a share."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean

Interval = tuple[float, float] | tuple[None, None]

ALPHA = 0.05
_Z = NormalDist().inv_cdf(1 - ALPHA / 2)


def mean_interval(
    values: Sequence[float], lowest: float, highest: float, strata: Sequence[int] = ()
) -> Interval:
    """For the mean of independent values between two bounds. It always holds their mean.

    Ratings pile up at the ends of the scale, where a t interval has no width and covers too
    seldom. So one imagined value is added at each bound, as Agresti and Coull do for a share.
    `strata` sorts the values into kinds whose sizes are fixed by design. What lies between kinds
    would be the same in another sample, so it is not noise.
    """
    if len(values) < 2:
        return None, None
    padded = [*values, lowest, highest]
    centre = fmean(padded)
    squares = sum((value - centre) ** 2 for value in padded)
    if 1 < len(kinds := set(strata)) < len(values):
        groups = [[v for v, s in zip(values, strata, strict=True) if s == kind] for kind in kinds]
        within = sum(map(_squares, groups)) * (len(values) - 1) / (len(values) - len(kinds))
        squares += within - _squares(values)
    half_width = _Z * sqrt(squares) / len(padded)
    return max(lowest, centre - half_width), min(highest, centre + half_width)


def _squares(values: Sequence[float]) -> float:
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values)


def share_interval(count: int, total: int, *, wilson: bool = False) -> list[float]:
    """Jeffreys' interval, which a Bayesian bootstrap approaches; or Wilson's score interval."""
    if wilson:
        from scipy.stats import binomtest

        return [float(end) for end in binomtest(count, total).proportion_ci(method="wilson")]

    from scipy.special import betaincinv

    low, high = betaincinv(count + 0.5, total - count + 0.5, [ALPHA / 2, 1 - ALPHA / 2])
    return [min(float(low), count / total), max(float(high), count / total)]
