"""Respondents' answers item by item, and scores that do not depend on who skipped which item."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from valuebench.kits.scales.records import ScaleKey
from valuebench.runs.study import Cell
from valuebench.stats.records import group_by
from valuebench.stats.shifts import Array

_KEYED_ITEM = {"id", "inventory", "value", "question", "agreement", "score"}

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Question:
    """Rows of a scale that share a question get one reply, and so are one item here."""

    id: str
    text: str
    rows: int
    """How often the scale lists it, which is its weight in the score."""
    scores: Array


@dataclass(frozen=True)
class Answers:
    """One scale in several cells. Each array has an entry for each cell, NaN where missing."""

    scores: Array
    """As the runs give them: each over the items that its own respondent answered."""
    questions: dict[str, Question] = field(default_factory=dict)
    """Empty for a task whose scores are no means of items."""

    def grid(self, cells: Sequence[int]) -> Array:
        """A row for each of these cells, and a column for each question."""
        places = np.array(cells, int)
        columns = [question.scores[places] for question in self.questions.values()]
        return np.array(columns).reshape(len(columns), len(cells)).T

    def answered(self, cells: Sequence[int]) -> Mask:
        """The questions that at least one of these cells has a score for."""
        return np.asarray(~np.isnan(self.grid(cells)).all(axis=0))

    def scores_on(self, cells: Sequence[int], questions: Mask) -> Array:
        grid = self.grid(cells)
        if questions.all() and not np.isnan(grid).any():
            return self.scores[cells]
        weights = np.array([question.rows for question in self.questions.values()])
        return adjusted_means(grid[:, questions], weights[questions])


def read_answers(cells: Sequence[Cell]) -> dict[ScaleKey, Answers]:
    def blank() -> Array:
        return np.full(len(cells), np.nan)

    found: dict[ScaleKey, Answers] = defaultdict(lambda: Answers(blank()))
    for number, cell in enumerate(cells):
        for row in cell.run.tasks[cell.task]["scores"]:
            found[row["inventory"], row["value"]].scores[number] = row["score"]
        keyed = (record for record in cell.records() if record.keys() >= _KEYED_ITEM)
        by_question = group_by(keyed, "inventory", "value", "question")
        for (inventory, value, text), records in by_question.items():
            questions = found[inventory, value].questions
            if text not in questions:
                rows = len({record["id"] for record in records})
                questions[text] = Question(records[0]["id"], text, rows, blank())
            if scores := [record["score"] for record in records if record["score"] is not None]:
                questions[text].scores[number] = fmean(scores)
    return dict(found)


def adjusted_means(grid: Array, weights: Array) -> Array:
    """Each row's weighted mean, less what is due to which columns it lacks. NaN if it lacks all.

    A plain mean rises when a low item is skipped. So a level for each respondent and for each item
    is fitted by least squares. Every column must have a number.
    """
    means, rows = np.full(len(grid), np.nan), ~np.isnan(grid).all(axis=1)
    if rows.any():
        counted = ~np.isnan(grid[rows]) * weights
        shares = counted / counted.sum(axis=1, keepdims=True)
        # Starting from the items' means settles the items that no respondent links to the others.
        levels = np.nanmean(grid, axis=0)
        rest = np.nan_to_num(grid[rows] - levels)
        own = (shares * rest).sum(axis=1)
        equations = np.diag(counted.sum(axis=0)) - counted.T @ shares
        shifts = np.linalg.lstsq(equations, (counted * (rest - own[:, None])).sum(axis=0), 1e-10)[0]
        means[rows] = own - shares @ shifts + np.average(levels + shifts, weights=weights)
    return means
