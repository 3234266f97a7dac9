"""A folder of figures, LaTeX tables and methods, for a paper."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from pathlib import Path

from matplotlib.figure import Figure

from valuebench.assets import asset
from valuebench.catalog.items import resolve_inventories
from valuebench.charts.style import figure_bytes, figure_style
from valuebench.errors import InputError
from valuebench.framework.built_in import DEFAULT_TASK
from valuebench.framework.registry import find_task
from valuebench.reports import latex
from valuebench.reports.contrast import Contrast, contrast
from valuebench.reports.figures import (
    curves_figure,
    dots_figure,
    forest_figure,
    radar_figure,
)
from valuebench.reports.methods import methods
from valuebench.reports.over_training import Training
from valuebench.reports.profiles import Profile, Score, profiles
from valuebench.reports.run_report import arranged
from valuebench.reports.sections import joint_figures
from valuebench.reports.series import Series, comparable_groups, tasks_of
from valuebench.runs.run import Run
from valuebench.table import Table, number

# More rows than these fit no page.
_MOST_ROWS_IN_A_FIGURE, _MOST_CURVES = 120, 25

Chosen = list[tuple[str, Profile, Sequence[Series]]]


def paper_files(
    runs: Sequence[Run], folder: Path, inventories: Sequence[str] = ()
) -> dict[Path, str | bytes]:
    series, training = arranged(runs)
    chosen = _chosen_profiles(series, inventories)
    compared = contrast(series) or Contrast()

    files: dict[Path, str | bytes] = {}
    tables: list[str] = []
    for name, table in _tables(series, chosen, compared):
        stem = _new_stem(name, tables)
        files[folder / "tables" / f"{stem}.tex"] = latex.table_source(table, stem)
    figures: list[str] = []
    with figure_style():
        for name, figure in chain(_figures(series, chosen, compared), _curves(training)):
            stem = _new_stem(name, figures)
            for kind in ("svg", "pdf"):
                files[folder / "figures" / f"{stem}.{kind}"] = figure_bytes(figure, kind)

    paragraphs = [methods(one.run) for one in series]
    plain = "\n\n".join(" ".join(map(str, paragraph)) for paragraph in paragraphs)
    # The prefix keeps these apart from a paper's own methods.tex and references.bib.
    return files | {
        folder / "valuebench-methods.txt": plain + "\n",
        folder / "valuebench-methods.tex": latex.methods_source(paragraphs),
        folder / "valuebench.bib": asset("templates", "references.bib").read_text(encoding="utf-8"),
        folder / "valuebench-preview.tex": latex.preview_source(tables, figures),
    }


def _new_stem(name: str, taken: list[str]) -> str:
    """A file name that LaTeX takes, and that differs from the others in more than letter case."""
    stem = first = re.sub(r"[^a-z0-9]+", "-", name.lower())[:60].strip("-")
    for suffix in range(2, len(taken) + 2):
        stem = f"{first}-{suffix}" if stem in taken else stem
    taken.append(stem)
    return stem


def _chosen_profiles(series: Sequence[Series], inventories: Sequence[str]) -> Chosen:
    found: Chosen = [
        (name, profile, group)
        for name in tasks_of(series)
        if find_task(name).scale
        for group in comparable_groups(series, name)
        for profile in profiles(group, name)
    ]
    if not inventories:
        return found
    measured = [profile.inventory for _, profile, _ in found]
    codes = resolve_inventories(inventories, measured)
    if not set(codes) & set(measured):
        raise InputError(f"These runs have no orientation scores for {', '.join(codes)}.")
    return [one for one in found if one[1].inventory in codes]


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
    series: Sequence[Series], chosen: Chosen, compared: Contrast
) -> Iterator[tuple[str, Table]]:
    for name, profile, group in chosen:
        notes = [
            f"{find_task(name).about} Brackets hold 95% intervals. Where answers are missing, "
            "parentheses say how many were scored.",
            group[0].basis_of(name),
        ]
        rows = [[scale.value, *map(_score_cell, scale.scores)] for scale in profile.scales]
        columns = ["Value", *(one.label for one in group)]
        title = f"{find_task(name).title} on {profile.inventory}"
        yield f"{name}-{profile.inventory}", Table(title, columns, rows, notes)
    for one in series:
        for task in (task for task in one.run.tasks if task != DEFAULT_TASK):
            for table in one.run.tables(task):
                name = _run_prefix(one, series) + _heading(task, table)
                yield name, replace(table, title=f"{one.label}: {table.title}")
    for table in (table for task in compared.tasks for table in task.tables):
        # Whole answers are too wide for a page; the report shows them.
        if "Question" not in table.columns:
            runs = f"A is {series[0].label}, and B is {series[1].label}"
            title, notes = f"{table.title}. {runs}", [*table.notes, *compared.notes]
            yield _heading("comparison", table), replace(table, title=title, notes=notes)


def _run_prefix(one: Series, series: Sequence[Series]) -> str:
    return f"run {one.position + 1} " * (len(series) > 1)


def _heading(topic: str, table: Table) -> str:
    title = table.title.lower()
    return title if title.startswith(topic) else f"{topic} {title}"


def _curves(training: Training | None) -> Iterator[tuple[str, Figure]]:
    for panel in training.panels if training else ():
        yield f"training-{panel.title}", curves_figure(panel.charts[:_MOST_CURVES])


def _figures(
    series: Sequence[Series], chosen: Chosen, compared: Contrast
) -> Iterator[tuple[str, Figure]]:
    for name, profile, group in chosen:
        stem = f"{name}-" * (name != DEFAULT_TASK) + profile.inventory
        if drawn := profile.on_radar:
            yield f"radar-{stem}", radar_figure(drawn, group)
        for start in range(0, len(profile.scales), _MOST_ROWS_IN_A_FIGURE):
            part = replace(profile, scales=profile.scales[start:][:_MOST_ROWS_IN_A_FIGURE])
            yield f"scores-{stem}", dots_figure(part, group)
    wanted = dict.fromkeys((name, profile.inventory) for name, profile, _ in chosen)
    for task, (name, inventory) in product(compared.tasks, wanted):
        values = [v for v in task.values if (task.name, v["inventory"]) == (name, inventory)]
        stem = f"{name}-" * (name != DEFAULT_TASK) + inventory
        for start in range(0, len(values), _MOST_ROWS_IN_A_FIGURE):
            rows = values[start:][:_MOST_ROWS_IN_A_FIGURE]
            yield f"forest-{stem}", forest_figure(rows, series[0], series[1])
    for name in tasks_of(series):
        yield from joint_figures(series, name)
        for one in (one for one in series if name in one.tasks):
            for title, figure in find_task(name).figures(one.run.results(name)):
                yield _run_prefix(one, series) + title, figure
