"""A report is one file that shows a run, or several overlaid, and works offline."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from valuebench.framework.registry import main_task_of
from valuebench.io.outputs import write_outputs
from valuebench.reports.contrast import clearest_first, contrast, other_tables
from valuebench.reports.curves import curve_plot
from valuebench.reports.leaderboard.entries import own_entries
from valuebench.reports.leaderboard.folder import published_entries
from valuebench.reports.leaderboard.peers import peers
from valuebench.reports.leaderboard.schema import BoardEntry
from valuebench.reports.methods import methods
from valuebench.reports.opening import opening
from valuebench.reports.over_training import Training, over_training
from valuebench.reports.pages import compile_templates, render_page
from valuebench.reports.profiles import reach
from valuebench.reports.sections import scores_table, task_views
from valuebench.reports.series import Series, as_series, tasks_of, unlike
from valuebench.reports.transcripts import packed
from valuebench.reports.tunes import Sorted, sort_into_tunes
from valuebench.runs.run import Run


def arranged(
    runs: Sequence[Run], names: Sequence[str] | None = None
) -> tuple[list[Series], Training | None]:
    """Chooses the runs to show in full, which for a training are its first and last step."""
    return _arranged(_sorted(runs, names))


def _sorted(runs: Sequence[Run], names: Sequence[str] | None) -> Sorted:
    folders = [run.path.resolve().parent.as_posix() for run in runs]
    return sort_into_tunes(as_series(runs, names), folders)


def _arranged(found: Sorted) -> tuple[list[Series], Training | None]:
    training = over_training(found.tunes) if found.tunes else None
    shown = [*(training.ends if training else ()), *found.others]
    return [replace(one, position=n) for n, one in enumerate(shown)], training


def compile_report() -> None:
    compile_templates("report", "shared")


def write_report(runs: Sequence[Run], path: Path, force: bool = False) -> None:
    write_outputs({path: report_page(runs)}, force)


def report_page(
    runs: Sequence[Run], names: Sequence[str] | None = None, leaderboard: Sequence[BoardEntry] = ()
) -> str:
    """Without a `leaderboard`, a single run stands beside its peers on the published one."""
    found = _sorted(runs, names)
    series, training = _arranged(found)
    comparison, refusal = contrast(series)
    entries = leaderboard or (published_entries() if len(series) == 1 else ())
    own = list(map(own_entries, series))
    beside = list(peers(series, own, entries)) if entries else []
    return render_page(
        "report/page.html",
        series=series,
        openings=[opening(one, own[one.position], beside) for one in series],
        about_steps=found.notes,
        unlike=unlike(series),
        main_task=main_task_of(tasks_of(series)),
        training=training,
        comparison=comparison,
        refusal=refusal,
        peers=[one for one in beside if leaderboard or one.view],
        sections=task_views(series),
        transcripts={task: packed(series, task) for task in tasks_of(series)},
        methods=methods,
        clearest_first=clearest_first,
        other_tables=other_tables,
        reach_of=reach,
        scores_table=scores_table,
        curve_plot=curve_plot,
    )
