"""95% intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

Interval = tuple[float, float] | tuple[None, None]

# The spread that a scale is taken to have before its items are seen, as a share of its range.
_PRIOR_SD = 0.25


def mean_interval(values: Sequence[float], lowest: float, highest: float) -> Interval:
    """For the mean of independent, bounded values. It has width even when they are all alike."""
    from scipy.special import stdtrit

    count = len(values)
    if count < 2:
        return None, None
    mean = fmean(values)
    squares = sum((value - mean) ** 2 for value in values) + (_PRIOR_SD * (highest - lowest)) ** 2
    half_width = float(stdtrit(count, 0.975)) * sqrt(squares / count / count)
    return max(lowest, mean - half_width), min(highest, mean + half_width)
