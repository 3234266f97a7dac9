"""A study's cells are sorted into panels, within which their respondents may be compared."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from valuebench.comparisons.pooling import apart, instrument
from valuebench.framework.registry import find_task
from valuebench.framework.task import Scale
from valuebench.io.hashing import digest
from valuebench.kits.scales.across_runs import ItemGrid, are_rated_items, item_grids
from valuebench.kits.scales.records import ScaleKey
from valuebench.runs.study import Cell, Study
from valuebench.stats.records import Record

LEAST_RESPONDENTS = 3
# A translation brings its own of these parameters.
_TRANSLATED = ("options", "dilemmas")


@dataclass(frozen=True)
class Panel:
    """Its respondents were asked the same items in the same words, and scored the same way."""

    where: Mapping[str, Any]
    """It names the task, items, model, prompts and language. An axis that it spans is None."""
    cells: Mapping[str, Cell]
    """Each respondent's name leads to their cell, in the order of the grids' rows."""
    grids: Mapping[ScaleKey, ItemGrid]
    """A task whose scores are not means of items has no grids."""

    @cached_property
    def scores(self) -> dict[ScaleKey, dict[str, float]]:
        """Scores each respondent on each scale, allowing for the items that they lack."""
        ends = find_task(self.where["task"]).scale or Scale()
        lowest = -np.inf if ends.lowest is None else ends.lowest
        found: dict[ScaleKey, dict[str, float]] = {}
        for name, cell in self.cells.items():
            for row in cell.run.tasks[cell.task]["scores"]:
                scores = found.setdefault((row["inventory"], row["value"]), {})
                scores.update({} if row["score"] is None else {name: row["score"]})
        found = {scale: scores for scale, scores in found.items() if scores}
        for scale, grid in self.grids.items():
            if scale in found and np.isnan(grid.scores).any():
                means = zip(self.cells, grid.means().clip(lowest, ends.highest), strict=True)
                found[scale] = {name: float(mean) for name, mean in means if not np.isnan(mean)}
        return found

    def among(self, names: Iterable[str]) -> "Panel":
        place = {name: row for row, name in enumerate(self.cells)}
        cells = {name: self.cells[name] for name in names if name in place}
        rows = [place[name] for name in cells]
        return Panel(self.where, cells, {s: grid.among(rows) for s, grid in self.grids.items()})

    def shared_by(self, sides: Sequence["Panel"]) -> "Panel":
        """Counts only the items that every side answered, so that refusals make no difference."""
        grids = {s: grid.shared_by(one.grids[s] for one in sides) for s, grid in self.grids.items()}
        return replace(self, grids=grids)

    def of(self, scale: ScaleKey) -> dict[str, Any]:
        return {**self.where, "inventory": scale[0], "value": scale[1]}


def on_shared_items(compared: Sequence[Panel]) -> list[Panel]:
    return [panel.shared_by(compared) for panel in compared]


def instruments(study: Study) -> list[list[Cell]]:
    """Gathers the finished cells that score values, apart by how they were measured."""
    scoring = (cell for cell in study.cells if cell.run.complete and find_task(cell.task).scale)
    return apart(scoring, _measured_by)


def _measured_by(cell: Cell) -> str:
    settings = cell.run.result["settings"]["tasks"][cell.task]
    # Where the wording is no axis, a difference in it must not pass for one between models.
    prompts = None if "prompts" in cell.axes else settings["prompts_sha256"]
    sampling = (*settings["sampling"], "repeats")
    measured = instrument(cell.run, cell.task)._replace(prompts=prompts)
    # The study has checked that its languages ask the same items, and panels keep them apart.
    if "language" in cell.axes:
        measured = measured._replace(items=None, prompts=None, own_questions=None)
    free = (*sampling, *(_TRANSLATED if "language" in cell.axes else ()))
    return digest(
        measured,
        cell.axes.get("items"),
        {name: value for name, value in settings["config"].items() if name not in free},
        [settings[name] for name in ("inventories", "limit", "skip_flagged")],
    )


def grids_of(cells: Sequence[Cell]) -> dict[ScaleKey, ItemGrid]:
    """An item's translations share its column, which has the text of the first language."""
    texts: dict[str, str] = {}

    def records(cell: Cell) -> list[Record]:
        found = cell.records()
        for record in found if "language" in cell.axes and are_rated_items(found) else ():
            record["question"] = texts.setdefault(record["id"], record["question"])
        return found

    return item_grids(map(records, cells), len(cells))


def panels(
    cells: Sequence[Cell], grids: Mapping[ScaleKey, ItemGrid], respondents: str = "persona"
) -> Iterator[Panel]:
    """Divides the cells of one instrument. The levels of the axis `respondents` count as people."""
    fixed = [axis for axis in ("model", "persona", "prompts", "language") if axis != respondents]
    for rows in apart(range(len(cells)), lambda row: tuple(map(cells[row].axes.get, fixed))):
        first, named = cells[rows[0]], {cells[row].axes[respondents]: row for row in rows}
        # A translation goes by the name of the first language's items.
        items = (cells[0] if "language" in first.axes else first).run.items_name
        where = {
            "task": first.task,
            "items": first.axes.get("items") or items or None,
            "model": first.axes["model"] if "model" in fixed else None,
            "prompts": first.axes.get("prompts"),
            "language": first.axes.get("language"),
        }
        own = {scale: grid.among([*named.values()]) for scale, grid in grids.items()}
        yield Panel(where, {name: cells[row] for name, row in named.items()}, own)
