"""The games' figures, outside a report."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from valuebench.charts.canvas import Titled
from valuebench.charts.style import figure_style
from valuebench.moved.adapters.reports import GAMES
from valuebench.runs.run import Run
from valuebench.tasks.base import Summary
from valuebench.tasks.games.asking import Decision
from valuebench.tasks.games.figures import split_figures
from valuebench.tasks.registry import find_task


def game_figures(run: Run, task: str | None = None) -> dict[str, Figure]:
    with figure_style():
        return {
            title: figure
            for name in GAMES
            if task in (None, name) and name in run.tasks and run.tasks[name]["scored"]
            for title, figure in find_task(name).figures(run.results(name))
        }


def dictator_figures(summary: Summary, records: Sequence[Decision]) -> Titled:
    return split_figures("Dictator game: gifts", records, "gift")
