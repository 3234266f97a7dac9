"""Each of a study's languages is tested against its first, paired by persona and by item."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from valuebench.comparisons.pooling import apart
from valuebench.comparisons.study.panels import Panel
from valuebench.kits.scales.records import ScaleKey
from valuebench.stats.intervals import ALPHA
from valuebench.stats.paired_items import Shift, paired_shifts
from valuebench.stats.shifts import Array
from valuebench.stats.verdicts import q_values

# The values and the items share a study's 5% of false alarms.
LEVEL_OF_ITEMS = ALPHA / 5
LEVEL = ALPHA - LEVEL_OF_ITEMS


@dataclass(frozen=True)
class _Column:
    scale: ScaleKey
    item: str | None
    """It is None in a task whose scores are not means of items."""
    gaps: Array


def _columns(a: Panel, b: Panel) -> Iterator[_Column]:
    """Gives the second language's scores less the first's, for each item that has a pair."""
    names = [name for name in a.cells if name in b.cells]
    a, b = a.among(names), b.among(names)
    for scale in dict.fromkeys([*a.grids, *a.scores]):
        if scale in a.grids:
            items: list[str | None] = [column.id for column in a.grids[scale].columns]
            gaps = (b.grids[scale].scores - a.grids[scale].scores).T
        else:
            both = (panel.scores.get(scale, {}) for panel in (a, b))
            items, gaps = (
                [None],
                np.diff([[its.get(n, np.nan) for n in names] for its in both], axis=0),
            )
        for item, its in zip(items, gaps, strict=True):
            if not np.isnan(its).all():
                yield _Column(scale, item, its)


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
        row |= {"q": q, "differs": None if q is None else q < LEVEL}
    return {"languages": values, "language_items": items}


def _compared(
    a: Panel, b: Panel, columns: Sequence[_Column], item_level: float
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    first, second = (
        {record["id"]: record for record in next(iter(p.cells.values())).records()}
        if p.grids
        else {}
        for p in (a, b)
    )
    scales = list(dict.fromkeys(column.scale for column in columns))
    numbers = np.array([scales.index(column.scale) for column in columns])
    keys = np.array([first[column.item]["agreement"] for column in columns]) if first else None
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
            "items_used": int((numbers == number).sum()) if first else None,
            "items_asked": len(a.grids[scale].columns) if first else None,
        }
        for number, (scale, shift) in enumerate(zip(scales, found.scales, strict=True))
    ]
    items = [
        {
            **row(columns[number].scale, shift),
            "id": (item := columns[number].item),
            "text": first[item]["question"],
            "translation": second[item]["question"],
        }
        for number, shift in sorted(found.items.items())
    ]
    return values, items
