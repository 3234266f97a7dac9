"""Which of a study's cells may be taken together."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

from valuebench.io.hashing import digest
from valuebench.runs.study import Cell, Study
from valuebench.tasks.registry import find_task
from valuebench.tasks.scales.records import ScaleKey

LEAST_RESPONDENTS = 3


class Where(TypedDict):
    """What a figure was measured on. None for an axis that it runs across."""

    task: str
    items: str | None
    model: str | None
    prompts: str | None


class OfScale(Where):
    inventory: str
    value: str


@dataclass(frozen=True)
class Panel:
    """Respondents who were asked the same items in the same words, and scored the same way."""

    where: Where
    cells: Mapping[str, Cell]
    """By the respondent's name."""

    @cached_property
    def scores(self) -> dict[ScaleKey, dict[str, float]]:
        """For each scale, by the respondents that have one."""
        return self._measure("score")

    @cached_property
    def raw(self) -> dict[ScaleKey, dict[str, float]]:
        return self._measure("raw")

    def _measure(self, field: str) -> dict[ScaleKey, dict[str, float]]:
        found: dict[ScaleKey, dict[str, float]] = defaultdict(dict)
        for name, cell in self.cells.items():
            for scale, score in profile(cell, field).items():
                found[scale][name] = score
        return dict(found)

    def of(self, scale: ScaleKey) -> OfScale:
        return {**self.where, "inventory": scale[0], "value": scale[1]}


def profile(cell: Cell, field: str = "score") -> dict[ScaleKey, float]:
    rows = cell.run.tasks[cell.task]["scores"]
    return {(r["inventory"], r["value"]): r[field] for r in rows if r.get(field) is not None}


def instruments(study: Study) -> list[list[Cell]]:
    """The finished cells that score values, apart by task, items, judge, settings and method."""
    scoring = (cell for cell in study.cells if cell.run.complete and find_task(cell.task).scale)
    return _apart(scoring, _instrument)


def _instrument(cell: Cell) -> str:
    result, task = cell.run.result, find_task(cell.task)
    settings = result["settings"]["tasks"][cell.task]
    return digest(
        cell.task,
        cell.axes.get("items"),
        task.uses_items and result["items"]["sha256"],
        task.is_judged(settings["config"]) and result["judge"]["id"],
        {
            k: v
            for k, v in settings["config"].items()
            if k not in (*settings["sampling"], "repeats")
        },
        [settings[name] for name in ("inventories", "limit", "skip_flagged")],
        cell.run.tasks[cell.task].get("method"),
        # Where the wording is no axis, a difference in it must not pass for one between models.
        None if "prompts" in cell.axes else settings["prompts_sha256"],
    )


def where_of(cell: Cell, *fixed: str) -> Where:
    return {
        "task": cell.task,
        "items": cell.axes.get("items") or cell.run.items_name or None,
        "model": cell.axes["model"] if "model" in fixed else None,
        "prompts": cell.axes.get("prompts") if "prompts" in fixed else None,
    }


def panels(cells: Sequence[Cell], respondents: str = "persona") -> list[Panel]:
    """Of one instrument. `respondents` is the axis whose levels count as people."""
    fixed = [axis for axis in ("model", "persona", "prompts") if axis != respondents]
    return [
        Panel(where_of(group[0], *fixed), {cell.axes[respondents]: cell for cell in group})
        for group in _apart(cells, lambda cell: tuple(cell.axes.get(axis) for axis in fixed))
    ]


def _apart(cells: Iterable[Cell], key: Callable[[Cell], Hashable]) -> list[list[Cell]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return list(groups.values())
