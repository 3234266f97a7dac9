"""Means of groups of items, less the mean of all those items, with 95% intervals."""

import numpy as np
from numpy.typing import NDArray

from valuebench.stats.intervals import ALPHA

Array = NDArray[np.float64]
Members = NDArray[np.bool_]


def mean_of_present(values: Array, axis: int | tuple[int, ...]) -> Array:
    """Leaves NaN out, and gives NaN without a warning where nothing else is there."""
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(values, axis) / (~np.isnan(values)).sum(axis))


def _centred(ratings: Array, members: Members) -> tuple[Array, Array]:
    """Gives each group's centred mean, and what each item adds to the error of that."""
    # The last column stands for all the groups together.
    own = np.where(np.column_stack([members, members.any(axis=1)]), ratings[:, None], np.nan)
    means = mean_of_present(own, 0)
    pulls = np.nan_to_num((own - means) / np.maximum(1, (~np.isnan(own)).sum(axis=0)))
    return means[:-1] - means[-1], pulls[:, :-1] - pulls[:, -1:]


def centred_means(ratings: Array, members: Members, clusters: NDArray[np.int_]) -> Array:
    """Gives a row for each group: its centred mean, and the low and high end of its interval.

    `ratings` has axes for wordings, askings and items, and `members` for items and groups. The
    interval allows for other clusters of items, by the sandwich estimator, and for other wordings.
    Their degrees of freedom combine as in Welch's test. What cannot be worked out is NaN.
    """
    from scipy.special import stdtrit

    by_item = mean_of_present(ratings, (0, 1))
    estimate, pulls = _centred(by_item, members)
    in_cluster = (clusters == np.unique(clusters)[:, None]).astype(float)
    counts = (in_cluster @ (members & ~np.isnan(by_item)[:, None]) > 0).sum(axis=0)
    by_wording = np.array([_centred(row, members)[0] for row in mean_of_present(ratings, 1)])
    wordings = (~np.isnan(by_wording)).sum(axis=0)
    scatter = mean_of_present((by_wording - mean_of_present(by_wording, 0)) ** 2, 0)
    freedoms = np.maximum(1, [counts - 1, wordings - 1])
    variances = np.array([((in_cluster @ pulls) ** 2).sum(axis=0) * counts, scatter]) / freedoms
    total = variances.sum(axis=0)
    with np.errstate(invalid="ignore"):
        freedom = np.nan_to_num(total**2 / (variances**2 / freedoms).sum(axis=0), nan=1)
    half_width = np.where(counts > 1, stdtrit(freedom, 1 - ALPHA / 2) * np.sqrt(total), np.nan)
    return np.column_stack([estimate, estimate - half_width, estimate + half_width])
