"""The games' figures."""

from matplotlib.figure import Figure

from valuebench.charts.style import figure_style
from valuebench.reports.game_charts.donor import donor_figures
from valuebench.reports.game_charts.splits import dictator_figures, ultimatum_figures
from valuebench.runs.run import Run

_GAMES = {"dictator": dictator_figures, "ultimatum": ultimatum_figures, "donor": donor_figures}


def game_figures(run: Run, task: str | None = None) -> dict[str, Figure]:
    """By title: the figures of one game, or of every game in the run that has a decision."""
    with figure_style():
        return {
            title: figure
            for name, figures_of in _GAMES.items()
            if task in (None, name) and name in run.tasks and run.tasks[name]["scored"]
            for title, figure in figures_of(run.tasks[name], run.records(name))
        }
