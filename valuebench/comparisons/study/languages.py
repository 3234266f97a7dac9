"""Each of a study's languages is tested against its first, paired by persona and by item."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple, cast

import numpy as np

from valuebench.comparisons.pooling import apart
from valuebench.comparisons.study.panels import Panel
from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.records import ScaleKey
from valuebench.stats.intervals import ALPHA
from valuebench.stats.paired_items import Shift, paired_shifts
from valuebench.stats.shifts import Array
from valuebench.stats.verdicts import q_values
from valuebench.tasks.priorities.checks import check_wordings
from valuebench.tasks.priorities.preferences import answered, preferences, reading_of
from valuebench.tasks.priorities.records import DilemmaRecord

# The values and the items share a study's 5% of false alarms.
LEVEL_OF_ITEMS = ALPHA / 5
LEVEL = ALPHA - LEVEL_OF_ITEMS


class _Column(NamedTuple):
    scale: ScaleKey
    item: str
    gaps: Array
    """Each persona has their score in the second language less that in the first, or NaN."""


def _by_item(panel: Panel) -> dict[tuple[ScaleKey, str], Array]:
    """A dilemma scores for each of its two values: 10 where that value was always put first."""
    if panel.where["task"] != "priorities":
        return {
            (scale, column.id): scores
            for scale, grid in panel.grids.items()
            for column, scores in zip(grid.columns, grid.scores.T, strict=True)
        }
    found: dict[tuple[ScaleKey, str], Array] = defaultdict(
        lambda: np.full(len(panel.cells), np.nan)
    )
    for row, (name, cell) in enumerate(panel.cells.items()):
        _, followed = check_wordings(cast(list[DilemmaRecord], cell.records()))
        chosen = answered(preferences(followed, reading_of(followed)).values())
        for wordings in apart(chosen, lambda preference: preference.record["id"]):
            record, share = wordings[0].record, fmean(one.share for one in wordings)
            for value, own in zip(wordings[0].pair, (share, 1 - share), strict=True):
                if name in panel.scores.get(scale := (record["inventory"], value), ()):
                    found[scale, record["id"]][row] = MAX_RATING * own
    return found


def _columns(a: Panel, b: Panel) -> Iterator[_Column]:
    names = [name for name in a.cells if name in b.cells]
    first, second = _by_item(a.among(names)), _by_item(b.among(names))
    for key, scores in first.items():
        if key in second and not np.isnan(gaps := second[key] - scores).all():
            yield _Column(*key, gaps)


def between_languages(instruments: Sequence[Sequence[Panel]], first: str | None) -> dict[str, Any]:
    """Gives the keys `languages` and `language_items`. All of a study's tests count together."""
    pairs = [
        (a, b, columns)
        for panels in instruments
        for alike in apart(panels, lambda panel: (panel.where["model"], panel.where["prompts"]))
        for a in alike
        for b in alike
        if a.where["language"] == first != b.where["language"] and (columns := [*_columns(a, b)])
    ]
    item_level = LEVEL_OF_ITEMS / max(1, sum(len(columns) for *_, columns in pairs))
    values: list[dict[str, Any]] = []
    items: list[dict[str, Any]] = []
    for a, b, columns in pairs:
        own_values, own_items = _compared(a, b, columns, item_level)
        values, items = values + own_values, items + own_items
    for row, q in zip(values, q_values([row["p"] for row in values]), strict=True):
        # It is raised for the items' share, so that it is read against 5% like any other q.
        row["q"] = None if q is None else min(1, q * ALPHA / LEVEL)
        row["differs"] = None if q is None else q < LEVEL
    return {"languages": values, "language_items": items}


def _compared(
    a: Panel, b: Panel, columns: Sequence[_Column], item_level: float
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    first, second = (
        {record["id"]: record for record in next(iter(panel.cells.values())).records()}
        for panel in (a, b)
    )
    text = "question" if a.grids else "situation"
    scales = list(dict.fromkeys(column.scale for column in columns))
    numbers = np.array([scales.index(column.scale) for column in columns])
    keys = np.array([first[column.item]["agreement"] for column in columns]) if a.grids else None
    gaps = np.column_stack([column.gaps for column in columns])
    gaps = gaps[~np.isnan(gaps).all(axis=1)]
    found = paired_shifts(gaps, numbers, keys, item_level)

    def row(scale: ScaleKey, shift: Shift) -> dict[str, Any]:
        figures = {"difference": shift.size, "low": shift.low, "high": shift.high, "p": shift.p}
        return {**b.of(scale), "against": a.where["language"], **figures}

    values = [
        {
            **row(scale, shift),
            "with_lean": float(np.nanmean(gaps[:, numbers == number], axis=0).mean()),
            "lean": found.lean.size if found.lean.is_estimated else None,
            "personas": int((~np.isnan(gaps[:, numbers == number])).any(axis=1).sum()),
            "items_used": int((numbers == number).sum()),
        }
        for number, (scale, shift) in enumerate(zip(scales, found.scales, strict=True))
    ]
    items = [
        {
            **row(columns[number].scale, shift),
            "id": (item := columns[number].item),
            "text": first[item][text],
            "translation": second[item][text],
        }
        for number, shift in sorted(found.items.items())
    ]
    return values, items
