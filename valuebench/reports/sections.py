"""Each section of a report shows what a task hands over: its scores, tables and figures."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

from valuebench.comparisons.people import people_tables
from valuebench.framework.registry import find_task
from valuebench.framework.task import Figures
from valuebench.reports.profiles import InventoryProfile, Overlay
from valuebench.reports.series import Series, comparable_groups, tasks_of
from valuebench.table import Table, number


def overlays(series: Sequence[Series], name: str) -> list[Overlay[Series]]:
    groups = comparable_groups(series, name) if find_task(name).scale else []
    return [Overlay(group, name) for group in groups]


def is_by_value(table: Table) -> bool:
    return list(table.columns[:2]) == ["Inventory", "Value"]


def joint_figures(series: Sequence[Series], name: str) -> Figures:
    results = {one.label: one.run.results(name) for one in series if name in one.tasks}
    return find_task(name).joint_figures(results) if len(results) > 1 else ()


def images(figures: Figures) -> dict[str, str]:
    """Gives each figure's title an address that holds the image itself."""
    if figures == ():
        return {}
    # Imported here, because matplotlib takes longer to load than other reports take to write.
    from valuebench.charts.style import figure_bytes, figure_style

    with figure_style():
        return {
            title: "data:image/svg+xml;base64," + b64encode(figure_bytes(figure, "svg")).decode()
            for title, figure in figures
        }


def _one_run(series: Series, name: str) -> dict[str, Any]:
    task, results, own = find_task(name), series.run.results(name), series.run.tables(name)
    # These say again what the charts show, so they are folded.
    by_value = [table for table in own if task.scale and is_by_value(table)]
    rest = [table for table in own if table not in by_value]
    return {
        "series": series,
        "score_tables": by_value,
        "tables": [*rest, *task.record_tables(results), *people_tables(series.run, name)],
        "images": images(task.figures(results)),
        "details": [table for table in task.details(results) if table.rows],
    }


def task_views(series: Sequence[Series]) -> dict[str, list[dict[str, Any]]]:
    """Gives what report/page.html shows of each task, under the heading of its section."""
    sections: dict[str, list[dict[str, Any]]] = {}
    for name in tasks_of(series):
        view = {
            "name": name,
            "task": find_task(name),
            "overlays": overlays(series, name),
            "joint_images": images(joint_figures(series, name)),
            "parts": [_one_run(one, name) for one in series if name in one.tasks],
        }
        sections.setdefault(find_task(name).section, []).append(view)
    return sections


def scores_table(profile: InventoryProfile) -> Table:
    """Gives each series a row, with its score on each value of an inventory."""
    rows = [
        [one.label, *map(number, profile.line(n))] for n, one in enumerate(profile.overlay.series)
    ]
    columns = ["Model", *(scale.value for scale in profile.scales)]
    return Table(f"Scores on {profile.inventory}", columns, rows)
