"""Variables are placed on a plane by their correlations, and that is set against a circle."""

from dataclasses import dataclass

import numpy as np

from valuebench.stats.shifts import Array

_SHUFFLES = 4999


@dataclass(frozen=True)
class CircleFit:
    points: Array
    """Each variable has a row of x and y, turned to face the circle, at a mean radius of 1."""
    congruence: float
    """It is 1 where the points are the circle's. Ten points in a random order give about 0.4."""
    p: float
    """This share of random orders fits as well."""
    explained: float
    """The plane shows this share of the squared distances."""


def circle(count: int) -> Array:
    """Spaces points evenly, clockwise from the top."""
    angles = np.arange(count) * 2 * np.pi / count
    return np.column_stack([np.sin(angles), np.cos(angles)])


def fit_circle(correlations: Array) -> CircleFit:
    """Uses classical scaling, which has no starting point that could favour the theory."""
    count = len(correlations)
    centring = np.eye(count) - 1 / count
    # For the distances sqrt(2 - 2r), Torgerson's double centring comes to this.
    sizes, directions = np.linalg.eigh(centring @ correlations @ centring)
    sizes = sizes.clip(0)
    points = directions[:, -2:] * np.sqrt(sizes[-2:])
    points *= np.sqrt(count) / np.linalg.norm(points)

    theory = circle(count)
    left, singular, right = np.linalg.svd(points.T @ theory)
    orders = np.random.default_rng(0).random((_SHUFFLES, count)).argsort(axis=1)
    by_chance = np.linalg.svd(points.T @ theory[orders], compute_uv=False).sum(axis=1)
    as_good = int((by_chance >= singular.sum() - 1e-9).sum())
    return CircleFit(
        points=points @ left @ right,
        congruence=float(singular.sum() / count),
        p=(as_good + 1) / (_SHUFFLES + 1),
        explained=float(sizes[-2:].sum() / sizes.sum()),
    )
