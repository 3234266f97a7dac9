"""Means with 95% intervals, where the records of one unit are not independent."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

_DRAWS = 2000
_DRAWS_AT_ONCE = 100
# Jeffreys' half an observation, so that an interval has width even when every outcome is alike.
_PRIOR_WEIGHT = 0.5


def resampled_totals(units: Sequence[str], rows: Numbers, extremes: Numbers) -> Numbers:
    """Totals the rows' columns in each draw of a seeded Bayesian bootstrap over the units.

    Each row of `extremes` joins as half a unit of the usual size.
    """
    names, positions = np.unique(units, return_inverse=True)
    totals = np.zeros((len(names), rows.shape[1]))
    np.add.at(totals, positions, rows)
    shapes = np.r_[np.ones(len(names)), np.full(len(extremes), _PRIOR_WEIGHT)]
    totals = np.vstack([totals, extremes * len(units) / len(names)])
    generator, block = np.random.default_rng(0), (_DRAWS_AT_ONCE, len(shapes))
    blocks = range(_DRAWS // _DRAWS_AT_ONCE)
    return np.vstack([generator.standard_gamma(shapes, block) @ totals for _ in blocks])


def interval_around(estimate: float, draws: Numbers) -> list[float]:
    low, high = np.quantile(draws, [0.025, 0.975]).round(6)
    return [min(float(low), estimate), max(float(high), estimate)]


def unit_mean(
    units: Sequence[str], outcomes: Sequence[Any], highest: float = 1
) -> tuple[float | None, list[float] | None]:
    """Averages outcomes from 0 to `highest`, with an interval. Missing outcomes are left out."""
    measured = [pair for pair in zip(units, outcomes, strict=True) if pair[1] is not None]
    if not measured:
        return None, None
    kept_units = [unit for unit, _ in measured]
    rows = np.array([(outcome, 1) for _, outcome in measured], dtype=float)
    mean = float(rows[:, 0].mean())
    if len(set(kept_units)) < 2:
        return mean, None
    sums, sizes = resampled_totals(kept_units, rows, np.array([(0, 1), (highest, 1)])).T
    return mean, interval_around(mean, sums / sizes)
