"""A study's report.html: its subjects overlaid while they are few, and otherwise a summary."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from valuebench.catalog.norms import Norm
from valuebench.comparisons.people import with_norms
from valuebench.comparisons.study.analysis import analyse
from valuebench.comparisons.study.tables import study_tables
from valuebench.errors import InputError
from valuebench.io.outputs import write_outputs
from valuebench.reports.pages import render_page
from valuebench.reports.run_report import report_page
from valuebench.reports.sections import images
from valuebench.runs.joining import joined
from valuebench.runs.study import NONE, Study

_MOST_OVERLAID = 12
_MOST_ROWS = 400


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
    from valuebench.reports.study_figures import circle_figures, group_figures, mean_figures

    found, cells = analyse(study, norms=norms), study.design.cells
    levels = {axis: list(dict.fromkeys(c.axes[axis] for c in cells)) for axis in cells[0].axes}
    figures = {"Scores": mean_figures, "Groups": group_figures, "Structure": circle_figures}
    return render_page(
        "report/study.html",
        name=study.path.resolve().name,
        study=study,
        levels={**levels, "task": list(dict.fromkeys(cell.task for cell in cells))},
        notes=found["notes"],
        sections=study_tables(found, _MOST_ROWS),
        images={heading: images(draw(found)) for heading, draw in figures.items()},
    )
