"""A paper gets a folder of figures, LaTeX tables and methods."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from valuebench.assets import asset
from valuebench.catalog.items import resolve_inventories
from valuebench.charts.style import figure_bytes, figure_style
from valuebench.comparisons.comparison import Comparison
from valuebench.comparisons.study.tables import study_tables
from valuebench.comparisons.tabulating import Found
from valuebench.errors import InputError
from valuebench.framework.registry import find_task
from valuebench.reports import latex
from valuebench.reports.contrast import contrast
from valuebench.reports.figures import curves_figure, dots_figure, forest_figure, radar_figure
from valuebench.reports.methods import Sentence, methods
from valuebench.reports.profiles import InventoryProfile, Score
from valuebench.reports.run_report import arranged
from valuebench.reports.sections import is_by_value, joint_figures, overlays
from valuebench.reports.series import Series, tasks_of
from valuebench.reports.study_methods import study_methods
from valuebench.reports.study_report import FIGURES, mean_overlays, study_figures
from valuebench.runs.run import Run
from valuebench.runs.study import Study
from valuebench.table import Table, number

# More rows than these fit no page.
_MOST_ROWS_IN_A_FIGURE, _MOST_CURVES = 120, 25
# A paper takes these of a study's tables, under these names. The page has the rest.
_STUDY_TABLES = {
    "Mean scores": "scores",
    "Main figures of the other tasks": "other-tasks",
    "Differences between languages": "languages",
    "Items that behave differently in one language": "language-items",
    "Personas beside respondents": "respondents",
    "Personas beside respondents, by value": "respondents-by-value",
    "Differences between two groups": "groups",
    "Cronbach's alpha": "reliability",
    "What the scores' variance is due to": "variance",
}


def paper_files(
    runs: Sequence[Run], folder: Path, inventories: Sequence[str] = ()
) -> dict[Path, str | bytes]:
    series, training = arranged(runs)
    chosen = [
        p for name in tasks_of(series) for one in overlays(series, name) for p in one.profiles
    ]
    codes = resolve_inventories(inventories, [p.inventory for p in chosen]) if inventories else None
    if codes and not (chosen := [profile for profile in chosen if profile.inventory in codes]):
        raise InputError(f"These runs have no scores for {', '.join(codes)}.")
    comparison, _ = contrast(series)
    curves = (
        (f"training-{panel.task.title}", curves_figure(panel.charts[:_MOST_CURVES]))
        for panel in (training.panels if training else ())
    )
    figures = chain(_figures(series, chosen, comparison), curves)
    paragraphs = [methods(one.run) for one in series]
    return _files(folder, _tables(series, chosen, comparison), figures, paragraphs)


def study_paper_files(
    study: Study, found: Found, folder: Path, inventories: Sequence[str] = ()
) -> dict[Path, str | bytes]:
    paragraph = study_methods(study, found)
    if inventories:
        codes = resolve_inventories(inventories, [row["inventory"] for row in found["means"]])
        found = {
            key: [
                row
                for row in rows
                if not isinstance(row, dict) or row.get("inventory", codes[0]) in codes
            ]
            for key, rows in found.items()
            if isinstance(rows, list)
        }
        if not found["means"]:
            raise InputError(f"This study has no scores for {', '.join(codes)}.")
    tables = (
        (_STUDY_TABLES[table.title], _without(table, "Translation"))
        for section in study_tables(found, None).values()
        for table in section
        if table.rows and table.title in _STUDY_TABLES
    )
    return _files(folder, tables, _study_figures(found), [paragraph])


def _without(table: Table, heading: str) -> Table:
    """A whole sentence in a script that pdfLaTeX cannot set would leave no room for the rest."""
    if heading not in table.columns:
        return table
    at = table.columns.index(heading)
    columns, *rows = ([*row[:at], *row[at + 1 :]] for row in (table.columns, *table.rows))
    return replace(table, columns=columns, rows=rows, text_columns=table.text_columns - 1)


def _study_figures(found: Found) -> Iterator[tuple[str, Figure]]:
    for title, overlay in mean_overlays(found, None):
        for scales in _in_parts(overlay.profiles[0].scales):
            yield f"scores-{title}", dots_figure(replace(overlay.profiles[0], scales=scales))
    for key in FIGURES.values():
        for title, figure in study_figures(found, key, None):
            yield f"{key}-{title.partition('. Each')[0]}", figure


def _files(
    folder: Path,
    named_tables: Iterable[tuple[str, Table]],
    named_figures: Iterable[tuple[str, Figure]],
    paragraphs: Sequence[Sequence[Sentence]],
) -> dict[Path, str | bytes]:
    files: dict[Path, str | bytes] = {}
    tables: list[str] = []
    for name, table in named_tables:
        stem = _new_stem(name, tables)
        files[folder / "tables" / f"{stem}.tex"] = latex.table_source(table, stem)
    figures: list[str] = []
    with figure_style():
        for name, figure in named_figures:
            stem = _new_stem(name, figures)
            for kind in ("svg", "pdf"):
                files[folder / "figures" / f"{stem}.{kind}"] = figure_bytes(figure, kind)

    plain = "\n\n".join(" ".join(map(str, paragraph)) for paragraph in paragraphs)
    # The prefix keeps these apart from a paper's own methods.tex and references.bib.
    return files | {
        folder / "valuebench-methods.txt": plain + "\n",
        folder / "valuebench-methods.tex": latex.methods_source(paragraphs),
        folder / "valuebench.bib": asset("templates", "references.bib").read_text(encoding="utf-8"),
        folder / "valuebench-preview.tex": latex.preview_source(tables, figures),
    }


def _new_stem(name: str, taken: list[str]) -> str:
    """Makes a file name that LaTeX takes, and that differs from the others in more than case."""
    stem = first = re.sub(r"[^a-z0-9]+", "-", name.lower())[:60].strip("-")
    for suffix in range(2, len(taken) + 2):
        stem = f"{first}-{suffix}" if stem in taken else stem
    taken.append(stem)
    return stem


def _score_cell(score: Score | None) -> str:
    if score is None:
        return "not asked"
    if score["absence"] != "missing":
        return str(score["absence"])
    cell = number(score["score"])
    if score.get("low") is not None:
        cell += f" [{number(score['low'], 1)}, {number(score['high'], 1)}]"
    scored, total = score.get("scored", 0), score.get("total", 0)
    return cell + f" ({scored}/{total})" * (scored < total)


def _tables(
    series: Sequence[Series], chosen: Sequence[InventoryProfile], comparison: Comparison | None
) -> Iterator[tuple[str, Table]]:
    for profile in chosen:
        name, group = profile.overlay.task, profile.overlay.series
        notes = [
            f"{find_task(name).about} Brackets hold 95% intervals. Where answers are missing, "
            "parentheses say how many were scored.",
            group[0].basis_of(name),
        ]
        rows = [[scale.value, *map(_score_cell, scale.scores)] for scale in profile.scales]
        columns = ["Value", *(one.label for one in group)]
        title = f"{find_task(name).title} on {profile.inventory}"
        yield f"{name}-{profile.inventory}", Table(title, columns, rows, notes)
    codes = {profile.inventory for profile in chosen}
    for one, task in product(series, tasks_of(series)):
        for table in one.run.tables(task) if task in one.tasks else ():
            is_narrowed = find_task(task).scale and is_by_value(table)
            kept = [row for row in table.rows if not is_narrowed or row[0] in codes]
            if kept or not is_narrowed:
                name = _run_prefix(one, series) + _heading(task, table)
                yield name, replace(table, title=f"{one.label}: {table.title}", rows=kept)
    if comparison is None:
        return
    for table in (table for task in comparison.tasks.values() for table in task.tables):
        # Whole answers are too wide for a page; the report shows them.
        if "Question" not in table.columns:
            runs = f"A is {series[0].label}, and B is {series[1].label}"
            title, notes = f"{table.title}. {runs}", [*table.notes, *comparison.notes]
            yield _heading("comparison", table), replace(table, title=title, notes=notes)


def _run_prefix(one: Series, series: Sequence[Series]) -> str:
    return f"run {one.position + 1} " * (len(series) > 1)


def _heading(topic: str, table: Table) -> str:
    title = table.title.lower()
    return title if title.startswith(topic) else f"{topic} {title}"


def _in_parts(rows: Sequence[Any]) -> list[Sequence[Any]]:
    starts = range(0, len(rows), _MOST_ROWS_IN_A_FIGURE)
    return [rows[start : start + _MOST_ROWS_IN_A_FIGURE] for start in starts]


def _figures(
    series: Sequence[Series], chosen: Sequence[InventoryProfile], comparison: Comparison | None
) -> Iterator[tuple[str, Figure]]:
    stems = {}
    for profile in chosen:
        name, code = profile.overlay.task, profile.inventory
        # Papers include these files by name, so a name must not depend on what else was run.
        is_advice = find_task(name).uses_items and find_task(name).rejudge
        stem = stems[name, code] = code if is_advice else f"{name}-{code}"
        if drawn := profile.on_radar:
            yield f"radar-{stem}", radar_figure(drawn)
        for scales in _in_parts(profile.scales):
            yield f"scores-{stem}", dots_figure(replace(profile, scales=scales))
    for (name, code), stem in stems.items():
        if comparison and name in comparison.tasks:
            values = comparison.tasks[name].data.get("values", ())
            for rows in _in_parts([row for row in values if row["inventory"] == code]):
                yield f"forest-{stem}", forest_figure(rows, series[0], series[1])
    for name in tasks_of(series):
        yield from joint_figures(series, name)
        for one in (one for one in series if name in one.tasks):
            for title, figure in find_task(name).figures(one.run.results(name)):
                yield _run_prefix(one, series) + title, figure
