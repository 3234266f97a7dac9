"""leaderboard.json, its schema, and the static site."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.errors import InputError
from valuebench.io.writing import write_json, write_text
from valuebench.reports.findings import Said
from valuebench.reports.leaderboard.boards import Board, boards
from valuebench.reports.leaderboard.folder import (
    INDEX_FILE,
    SCHEMA_FILE,
    load_leaderboard,
    under_one_name,
)
from valuebench.reports.leaderboard.grids import reported_grids
from valuebench.reports.leaderboard.heat_maps import heat_map
from valuebench.reports.leaderboard.schema import Entry, Leaderboard, as_json
from valuebench.reports.leaderboard.views import BoardView, board_view
from valuebench.reports.pages import render_page
from valuebench.tasks.registry import DEFAULT_TASK, find_task, in_order

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_OWN_PAGE = b'<meta name="generator" content="valuebench">'


def json_schema() -> dict[str, Any]:
    return {"$schema": _DIALECT, **Leaderboard.model_json_schema()}


def build_site(folder: Path, site: Path) -> Leaderboard:
    """A folder that keeps its own leaderboard.json has that, and its schema, renewed as well."""
    if site.exists() and not site.is_dir():
        raise InputError(f"--out {site}: that is a file. Name a folder for the site.")
    leaderboard = load_leaderboard(folder)
    _write_pages(under_one_name(leaderboard.entries), site)
    for place in (site, folder) if (folder / INDEX_FILE).exists() else (site,):
        write_text(place / INDEX_FILE, as_json(leaderboard))
        write_json(place / SCHEMA_FILE, json_schema())
    return leaderboard


def _findings(views: Mapping[str, Sequence[BoardView]]) -> list[Said]:
    """For each task and method, of the first table that has something to say."""
    found: dict[tuple[str, str | None], Said] = {}
    for task, its in views.items():
        for view in (view for view in its if view.board.members):
            key = task, view.board.members[0].result.method
            if key not in found and (said := view.finding):
                found[key] = Said(find_task(task).title, said, view.basis)
    return list(found.values())


def _index(entries: Sequence[Entry], by_task: Mapping[str, Sequence[Board]]) -> str:
    views = {name: list(map(board_view, found)) for name, found in by_task.items() if found}
    sections: dict[str, list[dict[str, Any]]] = {}
    for name, its in views.items():
        task = find_task(name)
        heat_maps = [heat_map(view) for view in its if not view.grids]
        tables = [grid for view in its for grid in view.grids]
        part = {"name": name, "task": task, "heat_maps": heat_maps, "grids": tables}
        sections.setdefault(task.section, []).append(part)
    return render_page(
        "site/page.html",
        entries=entries,
        models={entry.name: entry for entry in entries if entry.kind != "baseline"}.values(),
        findings=_findings(views),
        sections=sections,
        reported=reported_grids(entries),
        default_task=DEFAULT_TASK,
        hierarchy=load_hierarchy(),
    )


def _model_page(entries: Sequence[Entry], by_task: Mapping[str, Sequence[Board]]) -> str:
    """`entries` are those of one model."""
    name, views = entries[0].name, defaultdict(list)
    for task, found in by_task.items():
        for board in found:
            if members := [member for member in board.members if member.entry.name == name]:
                views[task].append(board_view(replace(board, members=members)))
    return render_page(
        "site/model.html",
        name=name,
        entries=entries,
        findings=_findings(views),
        views=views,
        reported=reported_grids(entries),
    )


def _write_pages(entries: Sequence[Entry], site: Path) -> None:
    tasks = in_order({name for entry in entries for name in entry.tasks})
    by_task = {name: boards(entries, name) for name in tasks}
    write_text(site / "index.html", _index(entries, by_task))
    by_page = defaultdict(list)
    for entry in (entry for entry in entries if entry.kind != "baseline"):
        by_page[entry.page].append(entry)
    for page, its in by_page.items():
        write_text(site / page, _model_page(its, by_task))
    # A model that was renamed or withdrawn must not live on in a page of an earlier build.
    for old in site.glob("model-*.html"):
        if old.name not in by_page and _OWN_PAGE in old.read_bytes():
            old.unlink()
