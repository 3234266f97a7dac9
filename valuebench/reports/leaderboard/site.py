"""leaderboard.json, its schema, and the static site."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.items import OPEN_BANK_CAVEAT
from valuebench.errors import InputError
from valuebench.io.writing import write_json, write_text
from valuebench.reports.leaderboard.boards import Board, boards
from valuebench.reports.leaderboard.folder import INDEX_FILE, SCHEMA_FILE, read_entries
from valuebench.reports.leaderboard.grids import grids, reported_grids
from valuebench.reports.leaderboard.schema import Entry, Leaderboard, as_json
from valuebench.reports.pages import render_page
from valuebench.reports.profiles import profiles
from valuebench.tasks.registry import find_task, in_order

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def load_leaderboard(folder: Path) -> Leaderboard:
    """In an order that does not depend on the files' names. Copies count once."""
    by_content = {as_json(entry): entry for entry in read_entries(folder).values()}
    if not by_content:
        raise InputError(f"{folder} holds no entries. Add one: valuebench leaderboard add RUN.")
    order = sorted(by_content, key=lambda content: (by_content[content].name.casefold(), content))
    return Leaderboard(format=1, entries=[by_content[content] for content in order])


def json_schema() -> dict[str, Any]:
    return {"$schema": _DIALECT, **Leaderboard.model_json_schema()}


def build_site(folder: Path, site: Path) -> Leaderboard:
    """A folder that keeps its own leaderboard.json has that, and its schema, renewed as well."""
    if site.exists() and not site.is_dir():
        raise InputError(f"--out {site}: that is a file. Name a folder for the site.")
    leaderboard = load_leaderboard(folder)
    write_text(site / "index.html", _page(leaderboard.entries))
    for place in (site, folder) if (folder / INDEX_FILE).exists() else (site,):
        write_text(place / INDEX_FILE, as_json(leaderboard))
        write_json(place / SCHEMA_FILE, json_schema())
    return leaderboard


def _heat_map(board: Board) -> dict[str, Any]:
    """For heat_map.js. A cell is [score, low, high, scored, total], or null if not asked."""
    shared = [tag for tag in board.members[0].tags if all(tag in m.tags for m in board.members)]
    series, fields = board.series, ("score", "low", "high", "scored", "total")
    return {
        "label": board.label,
        "notes": [
            *(f"Every row: {tag}." for tag in shared),
            *([OPEN_BANK_CAVEAT] if board.items == "open" else ()),
        ],
        "models": [
            {"name": one.label, "look": one.look, "tags": [t for t in m.tags if t not in shared]}
            for one, m in zip(series, board.members, strict=True)
        ],
        "inventories": [
            {
                "code": profile.inventory,
                "title": profile.title,
                "axis": profile.axis,
                "radar": render_page("shared/radar.html", profile=profile, series=series),
                "values": [scale.value for scale in profile.scales],
                "cells": [
                    [score and [score[field] for field in fields] for score in scale.scores]
                    for scale in profile.scales
                ],
            }
            for profile in profiles(series, board.task)
        ],
    }


def _page(entries: Sequence[Entry]) -> str:
    sections: dict[str, list[dict[str, Any]]] = {}
    for name in in_order({name for entry in entries for name in entry.tasks}):
        task, found = find_task(name), boards(entries, name)
        scored = [board for board in found if any(m.result.scores for m in board.members)]
        tables = [grid for board in found if board not in scored for grid in grids(board)]
        if found:
            heat_maps = [_heat_map(board) for board in scored]
            part = {"name": name, "task": task, "heat_maps": heat_maps, "grids": tables}
            sections.setdefault(task.section, []).append(part)
    return render_page(
        "site/page.html",
        entries=entries,
        sections=sections,
        reported=reported_grids(entries),
        open_caveat=OPEN_BANK_CAVEAT,
        hierarchy=load_hierarchy(),
    )
