"""A report is one file that shows a run, or several overlaid, and works offline."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from valuebench.framework.registry import main_task_of
from valuebench.io.outputs import write_outputs
from valuebench.reports.answers import Excerpts
from valuebench.reports.contrast import clearest_first, contrast
from valuebench.reports.curves import curve_plot
from valuebench.reports.leaderboard.peers import peers
from valuebench.reports.leaderboard.schema import BoardEntry
from valuebench.reports.methods import methods
from valuebench.reports.opening import opening
from valuebench.reports.over_training import Training, over_training
from valuebench.reports.pages import compile_templates, render_page
from valuebench.reports.profiles import reach
from valuebench.reports.sections import task_views
from valuebench.reports.series import Series, as_series, tasks_of
from valuebench.runs.run import Run


def arranged(
    runs: Sequence[Run], names: Sequence[str] | None = None
) -> tuple[list[Series], Training | None]:
    """Chooses the runs to show in full, which for a training are its first and last step."""
    series = as_series(runs, names)
    training = over_training(series, [run.path.resolve().parent.as_posix() for run in runs])
    if training:
        series = [replace(one, position=n) for n, one in enumerate(training.ends)]
    return series, training


def compile_report() -> None:
    compile_templates("report", "shared")


def write_report(runs: Sequence[Run], path: Path, force: bool = False) -> None:
    write_outputs({path: report_page(runs)}, force)


def report_page(
    runs: Sequence[Run], names: Sequence[str] | None = None, leaderboard: Sequence[BoardEntry] = ()
) -> str:
    series, training = arranged(runs, names)
    comparison, refusal = contrast(series)
    return render_page(
        "report/page.html",
        series=series,
        openings=[opening(one.run) for one in series],
        main_task=main_task_of(tasks_of(series)),
        training=training,
        comparison=comparison,
        refusal=refusal,
        peers=list(peers(series, leaderboard)) if leaderboard else [],
        sections=task_views(series),
        excerpts=list(map(Excerpts, series)),
        methods=methods,
        clearest_first=clearest_first,
        reach_of=reach,
        curve_plot=curve_plot,
    )
