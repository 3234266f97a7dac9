"""leaderboard.json, its schema, and the static site."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from markupsafe import Markup

from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.items import OPEN_BANK_CAVEAT
from valuebench.charts.looks import COLOURS
from valuebench.errors import InputError
from valuebench.io.writing import write_json, write_text
from valuebench.reports.leaderboard.boards import PER_VALUE, Board, boards
from valuebench.reports.leaderboard.folder import INDEX_FILE, SCHEMA_FILE, read_entries
from valuebench.reports.leaderboard.grids import game_grids, reported_grids, understanding_grids
from valuebench.reports.leaderboard.schema import Entry, Leaderboard, as_json
from valuebench.reports.pages import render_page
from valuebench.reports.profiles import inventory_order, inventory_title, radar_spokes
from valuebench.reports.sections import GAMES, UNDERSTANDING
from valuebench.tasks.games.humans import human_source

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
    """For orientation.js. A cell is [score, low, high, scored, total], or null if not asked."""
    cells: dict[str, dict[str, list[Any]]] = {}
    for position, member in enumerate(board.members):
        for s in member.result.scores:
            column = cells.setdefault(s.inventory, {}).setdefault(
                s.value, [None] * len(board.members)
            )
            column[position] = [s.score, s.low, s.high, s.scored, s.total]
    shared = [tag for tag in board.members[0].tags if all(tag in m.tags for m in board.members)]
    return {
        "label": "self-ratings, not advice · " * (board.task == "likert") + board.label,
        "notes": [
            *(f"Every row: {tag}." for tag in shared),
            *([OPEN_BANK_CAVEAT] if board.items == "open" else ()),
        ],
        "models": [
            {"name": member.label, "tags": [tag for tag in member.tags if tag not in shared]}
            for member in board.members
        ],
        "inventories": [
            {
                "code": code,
                "title": inventory_title(code),
                "spokes": radar_spokes(code, list(cells[code])),
                "values": list(cells[code]),
                "cells": list(cells[code].values()),
            }
            for code in sorted(cells, key=inventory_order)
        ],
    }


def _page(entries: Sequence[Entry]) -> str:
    def grids_by_task(tasks: Sequence[Any], grids: Any) -> dict[str, list[Any]]:
        found = {t: [grid for board in boards(entries, t) for grid in grids(board)] for t in tasks}
        return {task: grids for task, grids in found.items() if grids}

    heat_maps = [_heat_map(board) for task in PER_VALUE for board in boards(entries, task)]
    plotly = files("plotly") / "package_data" / "plotly.min.js"
    return render_page(
        "site/page.html",
        entries=entries,
        heat_maps=[heat_map for heat_map in heat_maps if heat_map["inventories"]],
        understanding=grids_by_task(UNDERSTANDING, understanding_grids),
        reported=reported_grids(entries),
        games=grids_by_task(GAMES, game_grids),
        human_source=human_source(),
        open_caveat=OPEN_BANK_CAVEAT,
        hierarchy=load_hierarchy(),
        colours=COLOURS,
        plotly=Markup(plotly.read_text(encoding="utf-8")),
    )
