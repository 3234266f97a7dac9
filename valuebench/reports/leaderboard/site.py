"""A folder of entries is built into leaderboard.json, its schema and a static site."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.comparisons.pooling import apart
from valuebench.framework.built_in import in_order
from valuebench.framework.registry import find_task, main_task_of
from valuebench.io.outputs import check_outputs, write_outputs
from valuebench.io.writing import write_text
from valuebench.reports.findings import Said
from valuebench.reports.leaderboard.boards import Board, boards
from valuebench.reports.leaderboard.folder import (
    INDEX_FILE,
    SCHEMA_FILE,
    labelled,
    load_leaderboard,
)
from valuebench.reports.leaderboard.grids import reported_grids
from valuebench.reports.leaderboard.heat_maps import heat_map
from valuebench.reports.leaderboard.schema import BoardEntry, Leaderboard, as_json
from valuebench.reports.leaderboard.views import BoardView
from valuebench.reports.pages import render_page

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_MODEL_PAGES = f"model-*-{'[0-9a-f]' * 6}.html"


def json_schema() -> dict[str, Any]:
    return {"$schema": _DIALECT, **Leaderboard.model_json_schema()}


def build_site(folder: Path, site: Path, *, force: bool = False) -> Leaderboard:
    """A folder that keeps its own leaderboard.json has that, and its schema, renewed as well."""
    leaderboard = load_leaderboard(folder)
    index = {
        INDEX_FILE: as_json(leaderboard),
        SCHEMA_FILE: json.dumps(json_schema(), indent=2, ensure_ascii=False) + "\n",
    }
    renewed = index if (folder / INDEX_FILE).exists() else {}
    check_outputs((folder / name for name in renewed), force)
    files = _pages(labelled(leaderboard.entries)) | index
    # A model that was renamed or withdrawn must not live on in a page of an earlier build.
    earlier = site.glob(_MODEL_PAGES)
    write_outputs({site / name: text for name, text in files.items()}, force, stale=earlier)
    # These are kept in git, where a listed hash would be out of date after each pull.
    for name, text in renewed.items():
        write_text(folder / name, text)
    return leaderboard


def _findings(views: Mapping[str, Sequence[BoardView]]) -> list[Said]:
    """Takes, for each task and method, the first table that has something to say."""
    found: dict[tuple[str, str | None], Said] = {}
    for task, its in views.items():
        for view in (view for view in its if view.board.members):
            key = task, view.board.members[0].result.method
            is_only_word = not any(name == task for name, _ in found)
            if not (view.board.measured or is_only_word):
                continue
            if key not in found and (said := view.finding):
                basis = view.grids[0].label if view.grids else view.board.label
                found[key] = Said(find_task(task).title, said, basis)
    return list(found.values())


def _about(views: Sequence[BoardView]) -> str:
    """A task's words on its usual scores would be untrue of tables that all hold centred ones."""
    return "" if all(view.is_relative for view in views) else find_task(views[0].board.task).about


def _by_model(entries: Sequence[BoardEntry]) -> dict[str, list[BoardEntry]]:
    of_models = (entry for entry in entries if entry.kind != "baseline")
    return {its[0].name: its for its in apart(of_models, lambda entry: entry.name)}


def _index(entries: Sequence[BoardEntry], by_task: Mapping[str, Sequence[Board]]) -> str:
    views = {name: list(map(BoardView, found)) for name, found in by_task.items() if found}
    sections: dict[str, list[dict[str, Any]]] = {}
    for name, its in views.items():
        task = find_task(name)
        heat_maps = [heat_map(view) for view in its if not view.grids]
        tables = [grid for view in its for grid in (*view.grids, *view.side_grids)]
        part = {
            "name": name,
            "task": task,
            "about": _about(its),
            "heat_maps": heat_maps,
            "grids": tables,
        }
        sections.setdefault(task.section, []).append(part)
    return render_page(
        "site/page.html",
        baselines=[entry for entry in entries if entry.kind == "baseline"],
        models=_by_model(entries),
        findings=_findings(views),
        sections=sections,
        reported=reported_grids(entries),
        main_task=main_task_of(views),
        hierarchy=load_hierarchy(),
    )


def _model_page(entries: Sequence[BoardEntry], by_task: Mapping[str, Sequence[Board]]) -> str:
    """The entries are all those of one model."""
    name, views = entries[0].name, defaultdict(list)
    for task, found in by_task.items():
        for board in found:
            if members := [member for member in board.members if member.entry.name == name]:
                views[task].append(BoardView(replace(board, members=members)))
    return render_page(
        "site/model.html",
        name=name,
        entries=entries,
        findings=_findings(views),
        views=views,
        about=_about,
        reported=reported_grids(entries),
    )


def _pages(entries: Sequence[BoardEntry]) -> dict[str, str]:
    tasks = in_order({name for entry in entries for name in entry.tasks})
    by_task = {name: boards(entries, name) for name in tasks}
    models = {its[0].page: _model_page(its, by_task) for its in _by_model(entries).values()}
    return {"index.html": _index(entries, by_task), **models}
