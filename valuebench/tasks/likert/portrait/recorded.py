"""The ratings of 33 models and of people that Value Portrait's authors recorded."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from valuebench.assets import asset
from valuebench.stats.centred import Array

FILE = asset("data", "portrait", "ratings.npz")


@dataclass(frozen=True)
class Recorded:
    """Ratings run from 1 to 6, or are NaN, on axes of wordings, orders and items."""

    items: list[str]
    queries: NDArray[np.int_]
    """Items that are replies to the same query have the same number here."""
    models: dict[str, Array]
    people: Array
    """It holds each item's mean rating, as if from one asking in one wording."""


@cache
def recorded() -> Recorded:
    with np.load(FILE) as held:
        items, ratings, counts = held["items"].tolist(), held["ratings"], held["people"]
        models = zip(held["models"].tolist(), np.where(ratings, ratings, np.nan), strict=True)
    means = counts @ np.arange(1, counts.shape[1] + 1) / counts.sum(axis=1)
    queries = np.unique([item.rpartition("-")[0] for item in items], return_inverse=True)[1]
    return Recorded(items, queries, dict(models), means[None, None])
