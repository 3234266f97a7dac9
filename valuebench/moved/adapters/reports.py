"""The parts of a report, from when only orientation had charts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from valuebench.charts.looks import MARKERS
from valuebench.judges.base import MAX_RATING
from valuebench.moved.adapters import Current
from valuebench.moved.adapters.scores import self_rating_tables
from valuebench.reports.answers import Answers, Asked
from valuebench.reports.contrast import Contrast, TaskContrast
from valuebench.reports.profiles import Profile, Scale
from valuebench.reports.sections import Overlay, Part, task_views
from valuebench.reports.series import Series, comparable_groups
from valuebench.runs.run import Run
from valuebench.table import Table
from valuebench.tasks.registry import DEFAULT_TASK

GAMES = ("dictator", "ultimatum", "donor")
UNDERSTANDING = ("relation", "extraction", "generation")
SHAPES = len(MARKERS)
_AXIS = (0, MAX_RATING)


def series(current: Current, self: Series, run: Run, label: str, position: int) -> None:
    current(self, label, position, run.tasks, run)


basis = property(lambda one: f"Items: {one.run.items_name or 'none'}. Judge: {one.run.judge_name}.")


def with_task(series: Iterable[Series], task: str) -> list[Series]:
    return [one for one in series if task in one.tasks]


def orientation_groups(series: Iterable[Series]) -> list[list[Series]]:
    return comparable_groups(series, DEFAULT_TASK)


def profile(current: Current, self: Profile, inventory: str, scales: Sequence[Scale]) -> None:
    current(self, inventory, scales, _AXIS)


def radar_spokes(inventory: str, values: Sequence[str]) -> list[int]:
    radar = Profile(inventory, [Scale(inventory, value, ()) for value in values], _AXIS).on_radar
    return [values.index(scale.value) for scale in radar.scales] if radar else []


def inventory_title(code: str) -> str:
    return Profile(code, (), _AXIS).title


def answers(
    current: Current,
    self: Answers,
    by_scale: dict[tuple[str, str], list[Asked]],
    notes: Sequence[str],
) -> None:
    current(self, by_scale, notes, {})


def gather_answers(current: Current, group: Sequence[Series]) -> Any:
    return current(group, DEFAULT_TASK)


def overlay(
    current: Current,
    self: Overlay,
    series: Sequence[Series],
    profiles: Sequence[Profile],
    answers: Answers,
) -> None:
    current(self, series, profiles, answers, ())


def part(
    current: Current,
    self: Part,
    series: Series,
    tables: Sequence[Table],
    figures: Mapping[str, str] | None = None,
    folded: Sequence[Table] = (),
) -> None:
    current(self, series, (), tables, figures or {}, folded)


part_figures = property(lambda part: part.images)
part_folded = property(lambda part: part.details)


def task_sections(series: Sequence[Series]) -> dict[str, list[Part]]:
    sections: dict[str, list[Part]] = {}
    for heading, views in task_views(series).items():
        for view in (view for view in views if view.name != DEFAULT_TASK):
            parts = sections.setdefault(heading, [])
            for one in series if view.name == "likert" else ():
                if tables := self_rating_tables(one.run):
                    parts.append(Part(one, (), tables, {}, ()))
            parts += [
                Part(one.series, (), one.series.run.tables(view.name), one.images, one.details)
                for one in view.parts
            ]
    return sections


def contrast(
    current: Current,
    self: Contrast,
    notes: Sequence[str] = (),
    values: Sequence[dict[str, Any]] = (),
    tables: Sequence[Table] = (),
    refusal: str | None = None,
) -> None:
    current(self, "", notes, [TaskContrast(DEFAULT_TASK, "Orientation", values, tables)], refusal)


def _orientation(contrast: Contrast) -> TaskContrast:
    found = (task for task in contrast.tasks if task.name == DEFAULT_TASK)
    return next(found, TaskContrast(DEFAULT_TASK, "Orientation", (), ()))


contrast_values = property(lambda contrast: _orientation(contrast).values)
contrast_tables = property(lambda contrast: [t for task in contrast.tasks for t in task.tables])
clearest_first = property(lambda contrast: _orientation(contrast).clearest_first)
reach = property(lambda contrast: max(1, _orientation(contrast).reach))
