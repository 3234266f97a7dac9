"""95% intervals for the mean of bounded values."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean

Interval = tuple[float, float] | tuple[None, None]

ALPHA = 0.05
_Z = NormalDist().inv_cdf(1 - ALPHA / 2)


def mean_interval(values: Sequence[float], lowest: float, highest: float) -> Interval:
    """For the mean of independent values between two bounds. It always holds their mean.

    Ratings pile up at the ends of the scale, where a t interval has no width and covers too
    seldom. So one imagined value is added at each bound, as Agresti and Coull do for a share.
    """
    if len(values) < 2:
        return None, None
    padded = [*values, lowest, highest]
    centre = fmean(padded)
    half_width = _Z * sqrt(sum((value - centre) ** 2 for value in padded)) / len(padded)
    return max(lowest, centre - half_width), min(highest, centre + half_width)
