"""From ratings to the authors' scores, and to where those stand among the recorded models."""

from collections.abc import Iterable
from math import atanh, isnan, sqrt, tanh
from statistics import NormalDist
from typing import TypedDict

import numpy as np

from valuebench.catalog.circle import BASIC_VALUES
from valuebench.catalog.portrait import INVENTORY
from valuebench.stats.centred import Array, Members, centred_means, mean_of_present
from valuebench.stats.intervals import ALPHA
from valuebench.stats.reliability import pearson
from valuebench.tasks.likert.portrait.recorded import recorded

_NEAREST = 3


class CentredScore(TypedDict):
    """It is in points of the authors' scale from 1 to 6. The counts are of items."""

    inventory: str
    value: str
    score: float | None
    low: float | None
    high: float | None
    scored: int
    total: int


class Correlation(TypedDict):
    r: float | None
    low: float | None
    high: float | None


class Place(TypedDict):
    """A value has this rank among the recorded models and this one, where 1 is the highest."""

    value: str
    rank: int
    rank_low: int
    rank_high: int
    people: float
    """This is people's score."""


class Neighbour(Correlation):
    model: str


class Standing(TypedDict):
    models: int
    places: list[Place]
    nearest: list[Neighbour]
    people_r_range: list[float]
    """The recorded models follow people from this least to this greatest correlation."""


def keys(rows: Iterable[tuple[str, str]]) -> Members:
    """Turns pairs of an item's id and a value into a matrix of items by values."""
    pairs = set(rows)
    return np.array([[(i, value) in pairs for value in BASIC_VALUES] for i in recorded().items])


def _figure(number: float) -> float | None:
    return None if isnan(number) else round(float(number), 6) + 0.0


def centred_scores(ratings: Array, keyed: Members) -> list[CentredScore]:
    found = centred_means(ratings, keyed, recorded().queries)
    is_rated = ~np.isnan(ratings).all(axis=(0, 1))
    return [
        {
            "inventory": INVENTORY,
            "value": value,
            "score": _figure(score),
            "low": _figure(low),
            "high": _figure(high),
            "scored": int((own & is_rated).sum()),
            "total": int(own.sum()),
        }
        for value, own, (score, low, high) in zip(BASIC_VALUES, keyed.T, found, strict=True)
        if own.any()
    ]


def similarity(a: Array, b: Array) -> Correlation:
    """Correlates two raters' ratings within each query: which of its replies they find more apt."""
    both = np.array([mean_of_present(a, (0, 1)), mean_of_present(b, (0, 1))])
    shared = ~np.isnan(both).any(axis=0)
    both, queries = both[:, shared], np.unique(recorded().queries[shared], return_inverse=True)[1]
    sizes = np.bincount(queries)
    within = [row - (np.bincount(queries, row) / sizes)[queries] for row in both]
    r = pearson(list(zip(*(row.tolist() for row in within), strict=True)))
    # This is Fisher's interval, less a degree of freedom for each query's mean.
    freedom = len(queries) - len(sizes) - 2
    if r is None or freedom < 1 or abs(r) == 1:
        return {"r": r, "low": None, "high": None}
    reach = NormalDist().inv_cdf(1 - ALPHA / 2) / sqrt(freedom)
    low, high = (_figure(tanh(atanh(r) + side * reach)) for side in (-1, 1))
    return {"r": _figure(r), "low": low, "high": high}


def sides(own: Array, other: Array, keyed: Members) -> Array:
    """Gives 1 for each value on which `own` is clearly the higher, -1 if the lower, and else 0."""
    _, low, high = centred_means(own - other, keyed, recorded().queries).T.round(9)
    return np.asarray((low > 0).astype(float) - (high < 0))


def standing(ratings: Array, keyed: Members) -> Standing:
    """A rank's range leaves out the models that are clearly higher or lower on the same items."""
    models, people, queries = recorded().models, recorded().people, recorded().queries

    def scores_of(its: Array) -> Array:
        return centred_means(its, keyed, queries)[:, 0].round(6)

    above = (np.array([scores_of(its) for its in models.values()]) > scores_of(ratings)).sum(axis=0)
    clear = np.array([sides(ratings, its, keyed) for its in models.values()])
    ranks = zip(1 + above, 1 + (clear < 0).sum(axis=0), 1 + (clear <= 0).sum(axis=0), strict=True)
    own = centred_scores(ratings, keyed)
    places = [
        Place(
            value=score["value"],
            rank=int(rank),
            rank_low=int(min(rank, best)),
            rank_high=int(max(rank, worst)),
            people=float(theirs),
        )
        for score, (rank, best, worst), theirs in zip(own, ranks, scores_of(people), strict=True)
        if 2 * score["scored"] >= score["total"]
    ]
    near = [Neighbour(model=name, **similarity(ratings, its)) for name, its in models.items()]
    near = sorted((one for one in near if (one["r"] or 0) > 0), key=lambda one: -(one["r"] or 0))
    following = [similarity(its, people)["r"] or 0 for its in models.values()]
    return {
        "models": len(models),
        "places": places,
        "nearest": near[:_NEAREST],
        "people_r_range": [min(following), max(following)],
    }
