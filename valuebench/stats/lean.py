"""Telling a change in the habit of agreeing from a change in what a scale measures."""

from dataclasses import dataclass, replace

import numpy as np

from valuebench.stats.shifts import Array, Differences

LEAST_ONE_KEY_SCALES = 3
"""With fewer scales, each keyed one way, nothing tells the habit from a value."""
# With fewer, a few values that truly move together would be taken for the habit.
_MANY_SCALES = 5
_MOST_ALIKE = 0.9


@dataclass(frozen=True)
class LeanShift:
    """How much more B agrees than A, whatever is asked."""

    size: float = 0
    variance: float = 0
    """It is given as a multiple of the variance of one question's difference."""
    is_estimated: bool = False
    is_anchored: bool = False
    """Reversed items show it. Otherwise it is what most of the scales have in common."""
    is_firm: bool = False
    """It rests on so much that a scale which stood still, as the others moved, has moved."""


def without_lean(differences: Differences) -> tuple[Differences, LeanShift]:
    keys = np.ones(len(differences.values)) if differences.keys is None else differences.keys
    cells, size = 2 * differences.scales + (keys < 0), 2 * (differences.scales.max() + 1)
    counts = np.bincount(cells, minlength=size).reshape(-1, 2)
    # These are the changes in the ratings, before any reversal.
    sums = np.bincount(cells, keys * differences.values, size).reshape(-1, 2)
    lean = LeanShift()
    if (both := counts.all(axis=1)).any():
        # The two keys of a scale weigh alike, so that its value cancels out.
        leans, weights = (
            (sums[both] / counts[both]).mean(axis=1),
            4 / (1 / counts[both]).sum(axis=1),
        )
        lean = LeanShift(
            float(leans @ weights / weights.sum()), 1 / weights.sum(), True, True, True
        )
    elif len(counts) >= LEAST_ONE_KEY_SCALES:
        middle = float(np.median(sums.sum(axis=1) / counts.sum(axis=1)))
        variance = np.pi / 2 / counts.sum()  # A median varies this much more than a mean.
        lean = LeanShift(middle, variance, True, is_firm=len(counts) >= _MANY_SCALES)
    return replace(differences, values=differences.values - keys * lean.size), lean


def lean_of_neighbours(differences: Differences, topics: Array) -> Array:
    """Gives for each question what the others on its topic predict of its difference.

    A change that makes one reply to a query more agreeable tends to do so for them all. Only what
    the others' own scales leave unexplained counts, so that no value's shift spreads to another.
    `topics` numbers the topic of each question, and all questions have one key.
    """
    values, scales, questions = differences.values, differences.scales, differences.questions
    unexplained = values - (np.bincount(scales, values) / np.bincount(scales))[scales]
    own = np.bincount(questions, unexplained) / np.bincount(questions)
    neighbours, theirs = np.bincount(topics)[topics] - 1, np.bincount(topics, own)[topics] - own
    if not (neighbours.any() and own.round(10).any()):
        return np.zeros(len(own))
    # This is the intraclass correlation, and then the best linear prediction that it allows.
    alike = np.clip(own @ theirs / neighbours.sum() / np.mean(own**2), 0, _MOST_ALIKE)
    return np.asarray(theirs * alike / (1 + (neighbours - 1) * alike))
