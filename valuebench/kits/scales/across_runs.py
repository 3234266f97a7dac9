"""Several runs' answers to a scale form a grid, which audits and studies both work from."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from valuebench.kits.scales.records import ScaleKey
from valuebench.stats.records import Record, group_by
from valuebench.stats.shifts import Array

_RATED_ITEM = {"id", "inventory", "value", "question", "agreement", "rating", "score"}


class GridColumn(NamedTuple):
    """Items of a scale that share a question get one reply, so they share a column."""

    id: str
    text: str
    weight: int


@dataclass(frozen=True)
class ItemGrid:
    """It has a row for each run and a column for each question, with NaN for a missing score."""

    columns: Sequence[GridColumn]
    scores: Array

    @property
    def weights(self) -> Array:
        return np.array([column.weight for column in self.columns])

    @property
    def answered(self) -> NDArray[np.bool_]:
        """Marks the questions on which at least one run has a score."""
        return np.asarray(~np.isnan(self.scores).all(axis=0))

    def among(self, rows: Sequence[int]) -> "ItemGrid":
        return replace(self, scores=self.scores[np.array(rows, int)])

    def shared_by(self, sides: Iterable["ItemGrid"]) -> "ItemGrid":
        """Blanks each question that a side lacks. A side that lacks the whole scale has no say."""
        lacking = [~answered for side in sides if (answered := side.answered).any()]
        return replace(self, scores=np.where(np.any(lacking, axis=0), np.nan, self.scores))

    def means(self) -> Array:
        return adjusted_means(self.scores[:, self.answered], self.weights[self.answered])


def are_rated_items(records: Sequence[Record]) -> bool:
    return all(record.keys() >= _RATED_ITEM for record in records[:1])


def item_grids(runs: Iterable[Sequence[Record]], count: int) -> dict[ScaleKey, ItemGrid]:
    """Reads the records of `count` runs one at a time, because together they can fill memory."""
    found: dict[ScaleKey, dict[str, tuple[GridColumn, Array]]] = defaultdict(dict)
    for row, records in enumerate(runs):
        items = records if are_rated_items(records) else ()
        for (code, value, text), its in group_by(items, "inventory", "value", "question").items():
            if text not in found[code, value]:
                column = GridColumn(its[0]["id"], text, len(group_by(its, "id")))
                found[code, value][text] = column, np.full(count, np.nan)
            if scores := [record["score"] for record in its if record["score"] is not None]:
                found[code, value][text][1][row] = fmean(scores)
    return {
        scale: ItemGrid([c for c, _ in its.values()], np.column_stack([s for _, s in its.values()]))
        for scale, its in found.items()
    }


def adjusted_means(grid: Array, weights: Array) -> Array:
    """Gives each row's weighted mean, less what is due to which columns it lacks.

    A plain mean rises when a low item is skipped. So a level for each respondent and for each item
    is fitted by least squares. Every column must have a number, and a row without any gives NaN.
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
