"""A study's report overlays its subjects while they are few, and otherwise summarises them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from valuebench.catalog.norms import Norm
from valuebench.comparisons.people import with_norms
from valuebench.comparisons.study.analysis import analyse
from valuebench.comparisons.study.tables import AXES, condition, study_tables
from valuebench.comparisons.tabulating import Found
from valuebench.errors import InputError
from valuebench.framework.task import Figures
from valuebench.io.outputs import write_outputs
from valuebench.reports.pages import render_page
from valuebench.reports.profiles import Overlay
from valuebench.reports.run_report import report_page
from valuebench.reports.sections import images
from valuebench.reports.series import Scored
from valuebench.runs.joining import joined
from valuebench.runs.study import NONE, Study
from valuebench.stats.records import group_by

_MOST_OVERLAID = 12
_MOST_ROWS = 400
# The tables hold the rest. A page with a chart for each of 46 inventories is slow to open.
_MOST_CHARTS = 6


def write_study_report(
    study: Study, path: Path, norms: Sequence[Norm] = (), force: bool = False
) -> None:
    if not study.cells:
        raise InputError(f"{study.path} has no results yet. Resume the sweep.")
    by_subject = defaultdict(list)
    for cell in study.cells:
        model, persona = cell.axes["model"], cell.axes["persona"]
        name = model if persona == NONE else f"{model} ({persona})"
        by_subject[name].append(cell.run)
    if study.design.crossed or len(by_subject) > _MOST_OVERLAID:
        page = _summary(study, norms)
    else:
        shown = [(run, name) for name, runs in by_subject.items() for run in joined(runs)]
        page = report_page([with_norms(run, norms) for run, _ in shown], [n for _, n in shown])
    write_outputs({path: page}, force)


def _summary(study: Study, norms: Sequence[Norm]) -> str:
    found, cells = analyse(study, norms=norms), study.design.cells
    levels = {axis: list(dict.fromkeys(c.axes[axis] for c in cells)) for axis in cells[0].axes}
    return render_page(
        "report/study.html",
        name=study.path.resolve().name,
        study=study,
        levels={**levels, "task": list(dict.fromkeys(cell.task for cell in cells))},
        notes=found["notes"],
        sections=study_tables(found, _MOST_ROWS),
        overlays={
            "Scores": _overlays(found["means"], ["task", "items"], ["model", "prompts"]),
            "Groups": _overlays(found["groups"], [*AXES, "column"], ["group"]),
        },
        images={"Structure": images(_circles(found["circle"]) if found["circle"] else ())},
    )


def _overlays(
    rows: Sequence[Found], apart_by: Sequence[str], within: Sequence[str]
) -> Iterator[tuple[str, Overlay[Scored]]]:
    """Overlays the means that differ only in the fields `within`, and gives each chart a title."""
    for its in list(group_by(rows, "inventory", *apart_by).values())[:_MOST_CHARTS]:
        task, series = its[0]["task"], []
        for n, means in enumerate(list(group_by(its, *within).values())[:_MOST_OVERLAID]):
            scores = [{**row, "score": row["mean"]} for row in means]
            label = means[0].get("group") or condition(means[0], its) or "Mean"
            series.append(Scored(label, n, {task: {"scores": scores}}))
        column = f", by {its[0]['column']}" if "column" in apart_by else ""
        yield _title(its[0], rows, apart_by) + column, Overlay(series, task)


def _circles(fits: Sequence[Found]) -> Figures:
    from valuebench.reports.figures import circle_figure

    for fit in fits[:_MOST_CHARTS]:
        title = f"{_title(fit, fits, AXES)}. Each line leads to the value's place in the theory"
        yield title, circle_figure(fit)


def _title(row: Found, among: Sequence[Found], axes: Iterable[str]) -> str:
    label = condition(row, [{axis: other[axis] for axis in axes} for other in among])
    return row["inventory"] + f" ({label})" * bool(label)
