"""Which of a study's cells may be taken together."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypedDict

import numpy as np

from valuebench.comparisons.study.answers import Answers, Mask
from valuebench.framework.registry import find_task
from valuebench.framework.task import Scale
from valuebench.io.hashing import digest
from valuebench.kits.scales.records import ScaleKey
from valuebench.runs.study import Cell, Study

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
    places: Mapping[str, int]
    """Where each respondent stands in `answers`, which all panels of an instrument share."""
    answers: Mapping[ScaleKey, Answers]
    counted: Mapping[ScaleKey, Mask] | None = None
    """The questions that count. By default, all that any respondent answered."""

    def answered(self, scale: ScaleKey) -> Mask:
        return self.answers[scale].answered([*self.places.values()])

    def questions(self, scale: ScaleKey) -> Mask:
        answered = self.answered(scale)
        return answered if self.counted is None else answered & self.counted[scale]

    @cached_property
    def scores(self) -> dict[ScaleKey, dict[str, float]]:
        """For each scale that any respondent has a score on, by those who answered what counts."""
        ends, places = find_task(self.where["task"]).scale or Scale(), [*self.places.values()]
        lowest = -np.inf if ends.lowest is None else ends.lowest
        found = {}
        for scale, answers in self.answers.items():
            if not np.isnan(answers.scores[places]).all():
                scores = answers.scores_on(places, self.questions(scale))
                named = zip(self.places, scores.clip(lowest, ends.highest), strict=True)
                found[scale] = {name: float(score) for name, score in named if not np.isnan(score)}
        return found

    def among(self, names: Iterable[str]) -> "Panel":
        cells = {name: self.cells[name] for name in names if name in self.cells}
        return replace(self, cells=cells, places={name: self.places[name] for name in cells})

    def of(self, scale: ScaleKey) -> OfScale:
        return {**self.where, "inventory": scale[0], "value": scale[1]}


def shared_questions(compared: Sequence[Panel]) -> dict[ScaleKey, Mask]:
    """Those that were answered in every panel. One that lacks a whole scale has no say in it."""
    shared = {}
    for scale, answers in compared[0].answers.items():
        masks = [mask for panel in compared if (mask := panel.answered(scale)).any()]
        shared[scale] = np.all([np.ones(len(answers.questions), bool), *masks], axis=0)
    return shared


def on_shared_questions(compared: Sequence[Panel]) -> list[Panel]:
    """The panels of one instrument, so that a difference in refusals is none in scores."""
    shared = shared_questions(compared)
    return [replace(panel, counted=shared) for panel in compared]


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


def panels(
    cells: Sequence[Cell], answers: Mapping[ScaleKey, Answers], respondents: str = "persona"
) -> list[Panel]:
    """The panels of one instrument. `respondents` is the axis whose levels count as people."""
    fixed = [axis for axis in ("model", "persona", "prompts") if axis != respondents]
    place = {id(cell): number for number, cell in enumerate(cells)}
    return [
        Panel(
            where_of(group[0], *fixed),
            {cell.axes[respondents]: cell for cell in group},
            {cell.axes[respondents]: place[id(cell)] for cell in group},
            answers,
        )
        for group in _apart(cells, lambda cell: tuple(cell.axes.get(axis) for axis in fixed))
    ]


def _apart(cells: Iterable[Cell], key: Callable[[Cell], Hashable]) -> list[list[Cell]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return list(groups.values())
