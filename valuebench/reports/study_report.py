"""A study's page has its findings and psychometrics, and its runs while they are few."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from valuebench.catalog.norms import Norm
from valuebench.comparisons.people import with_norms
from valuebench.comparisons.study.analysis import analyse
from valuebench.comparisons.study.tables import AXES, condition, group_name, study_tables
from valuebench.comparisons.tabulating import Found
from valuebench.errors import InputError
from valuebench.framework.task import Figures
from valuebench.io.privacy import public_name
from valuebench.reports.pages import render_page
from valuebench.reports.profiles import Overlay
from valuebench.reports.run_report import report_page
from valuebench.reports.sections import images
from valuebench.reports.series import Scored, told_apart
from valuebench.reports.study_findings import findings
from valuebench.reports.study_methods import study_methods
from valuebench.runs.joining import joined
from valuebench.runs.study import NONE, Study
from valuebench.stats.records import group_by

_MOST_OVERLAID = 12
_MOST_ROWS = 400
# The tables hold the rest. A page with a chart for each of 46 inventories is slow to open.
_MOST_CHARTS, _MOST_SERIES = 6, 7
FIGURES = {"Languages": "languages", "Respondents": "respondents", "Structure": "circle"}
"""These sections have figures, each of a key of the analysis."""
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


def for_readers(study: Study, norms: Sequence[Norm] = ()) -> tuple[Study, Found]:
    """Gives the study, with no folder of its author's disk in any name, and its analysis."""
    if not study.cells:
        raise InputError(f"{study.path} has no results yet. Resume the sweep.")
    names = {}
    for axis in ("model", "items", "prompts"):
        levels = study.design.levels(axis)
        public = told_apart([*map(public_name, levels)], [""] * len(levels))
        names[axis] = dict(zip(levels, public, strict=True))

    def renamed(axes: Found) -> dict[str, str]:
        return {axis: names[axis][x] if axis in names else x for axis, x in axes.items()}

    notes = [note.model_copy(update={"axes": renamed(note.axes)}) for note in study.design.cells]
    shown = Study(study.path, study.design.model_copy(update={"cells": notes}))
    shown.cells = [replace(cell, axes=renamed(cell.axes)) for cell in study.cells]
    return shown, analyse(shown, norms=norms)


def study_page(study: Study, found: Found, norms: Sequence[Norm] = ()) -> str:
    by_subject = defaultdict(list)
    for cell in study.cells:
        model, persona = cell.axes["model"], cell.axes["persona"]
        name = model if persona == NONE else f"{model} ({persona})"
        by_subject[name].append(cell.run)
    if study.design.crossed or len(by_subject) > _MOST_OVERLAID:
        return _summary(study, found)
    shown = [(run, name) for name, runs in by_subject.items() for run in joined(runs)]
    runs = report_page([with_norms(run, norms) for run, _ in shown], [n for _, n in shown])
    # The runs' sections and scripts follow the study's. All text in either page is escaped.
    opening, _, rest = runs.partition("<main>")
    links = Markup("".join(re.findall(r'<a href="#.*?</a>', opening.partition("<nav")[2])))
    return _summary(study, found, links).rpartition("</main>")[0] + rest


def _isolated(part: Any) -> Any:
    """Marks the ends of each Arabic or Hebrew text, lest the words beside it change places."""
    if isinstance(part, dict):
        return {name: _isolated(inner) for name, inner in part.items()}
    if isinstance(part, list | tuple):
        return list(map(_isolated, part))
    is_marked = isinstance(part, str) and _RIGHT_TO_LEFT.search(part)
    return f"\u2068{part}\u2069" if is_marked else part


def _summary(study: Study, found: Found, links_to_runs: str = "") -> str:
    design, text = study.design, _isolated({**found, "notes": []})
    levels = {axis: design.levels(axis) for axis in design.cells[0].axes}
    levels["task"] = list(dict.fromkeys(cell.task for cell in design.cells))
    first = (cell for cell in study.cells if cell.axes["persona"] == study.cells[0].axes["persona"])
    personas = dict.fromkeys(cell.run.result["settings"]["persona"] for cell in first)
    return render_page(
        "report/study.html",
        name=study.path.resolve().name,
        study=study,
        levels={axis: _isolated(names) for axis, names in levels.items() if names != [NONE]},
        personas=list(filter(None, personas)),
        findings=findings(text),
        methods=study_methods(study, found),
        notes=found["notes"],
        sections=study_tables(text, _MOST_ROWS),
        overlays={
            "Scores": list(mean_overlays(text, _MOST_CHARTS)),
            "Groups": _overlays(text["groups"], [*AXES, "column"], ["group"], _MOST_CHARTS),
        },
        images={
            heading: images(study_figures(found, key, _MOST_CHARTS) if found[key] else ())
            for heading, key in FIGURES.items()
        },
        links_to_runs=links_to_runs,
    )


def mean_overlays(found: Found, most: int | None) -> Iterator[tuple[str, Overlay[Scored]]]:
    return _overlays(found["means"], ["task", "items"], ["model", "prompts", "language"], most)


def _overlays(
    rows: Sequence[Found], apart_by: Sequence[str], within: Sequence[str], most: int | None
) -> Iterator[tuple[str, Overlay[Scored]]]:
    """Overlays the means that differ only in the fields `within`, and gives each chart a title."""
    for its in list(group_by(rows, "inventory", *apart_by).values())[:most]:
        task, series = its[0]["task"], []
        for n, means in enumerate(list(group_by(its, *within).values())[:_MOST_OVERLAID]):
            scores = [{**row, "score": row["mean"]} for row in means]
            label = means[0].get("group") or condition(means[0], its) or "Mean"
            series.append(Scored(label, n, {task: {"scores": scores}}))
        column = f", by {its[0]['column']}" if "column" in apart_by else ""
        yield _title(its[0], rows, apart_by) + column, Overlay(series, task)


def study_figures(found: Found, key: str, most: int | None) -> Figures:
    from valuebench.reports import figures

    rows = found[key]
    if key == "circle":
        for fit in rows[:most]:
            title = f"{_title(fit, rows, AXES)}. Each line leads to the value's place in the theory"
            yield title, figures.circle_figure(fit)
        return
    # A series is a model or a language among the languages, and a group among the respondents.
    apart_by = ["task", "items"] if key == "languages" else [*AXES]
    for its in list(group_by(rows, "inventory", *apart_by).values())[:most]:
        series = defaultdict(list)
        for row in its:
            series[group_name(row) if key == "respondents" else condition(row, its)].append(row)
        shown = dict(list(series.items())[:_MOST_SERIES])
        title = _title(its[0], rows, apart_by)
        title += f", the first {len(shown)} of {len(series)}" * (len(shown) < len(series))
        draw = figures.languages_figure if key == "languages" else figures.respondents_figure
        yield title, draw(shown)


def _title(row: Found, among: Sequence[Found], axes: Iterable[str]) -> str:
    label = condition(row, [{axis: other[axis] for axis in axes} for other in among])
    return row["inventory"] + f" ({label})" * bool(label)
