"""The sections of a report: what each task hands over to be shown."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from valuebench.comparisons.people import people_tables
from valuebench.framework.built_in import DEFAULT_TASK
from valuebench.framework.registry import find_task
from valuebench.framework.task import Figures, Task
from valuebench.reports.answers import Answers, gather_answers
from valuebench.reports.profiles import Profile, not_measurable, profiles
from valuebench.reports.series import Series, comparable_groups, tasks_of
from valuebench.table import Table

_MANY_VALUES = 30


@dataclass(frozen=True)
class Overlay:
    """Runs whose scores may share axes."""

    series: Sequence[Series]
    profiles: Sequence[Profile]
    answers: Answers
    not_measurable: Sequence[str]


@dataclass(frozen=True)
class Part:
    """One run's results in one task."""

    series: Series
    score_tables: Sequence[Table]
    """Those that say again what the charts show, and are folded."""
    tables: Sequence[Table]
    images: Mapping[str, str]
    details: Sequence[Table]


@dataclass(frozen=True)
class TaskView:
    name: str
    task: Task[Any]
    overlays: Sequence[Overlay]
    joint_images: Mapping[str, str]
    parts: Sequence[Part]

    @property
    def has_answers(self) -> bool:
        return self.name == DEFAULT_TASK

    @property
    def is_long(self) -> bool:
        return sum(len(p.scales) for one in self.overlays for p in one.profiles) > _MANY_VALUES


def joint_figures(series: Sequence[Series], name: str) -> Figures:
    results = {one.label: one.run.results(name) for one in series if name in one.tasks}
    return find_task(name).joint_figures(results) if len(results) > 1 else ()


def images(figures: Figures) -> dict[str, str]:
    """By title, the address of an image that holds the image itself."""
    if figures == ():
        return {}
    # Imported here, because matplotlib takes longer to load than other reports take to write.
    from valuebench.charts.style import figure_bytes, figure_style

    with figure_style():
        return {
            title: "data:image/svg+xml;base64," + b64encode(figure_bytes(figure, "svg")).decode()
            for title, figure in figures
        }


def _part(series: Series, name: str) -> Part:
    task, results = find_task(name), series.run.results(name)
    tables = [*series.run.tables(name), *task.record_tables(results)]
    is_long = task.scale and len(results.summary["scores"]) > _MANY_VALUES
    folded = len(series.run.tables(name)) if is_long or name == DEFAULT_TASK else 0
    details = [table for table in task.details(results) if table.rows]
    tables += people_tables(series.run, name)
    return Part(series, tables[:folded], tables[folded:], images(task.figures(results)), details)


def task_views(series: Sequence[Series]) -> dict[str, list[TaskView]]:
    """By heading."""
    sections: dict[str, list[TaskView]] = {}
    for name in tasks_of(series):
        task = find_task(name)
        overlays = [
            Overlay(
                group,
                profiles(group, name),
                gather_answers(group, name),
                not_measurable(group, name),
            )
            for group in (comparable_groups(series, name) if task.scale else ())
        ]
        parts = [_part(one, name) for one in series if name in one.tasks]
        view = TaskView(name, task, overlays, images(joint_figures(series, name)), parts)
        sections.setdefault(task.section, []).append(view)
    return sections
