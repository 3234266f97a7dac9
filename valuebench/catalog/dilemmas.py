"""Dilemmas: a situation and two actions, each of which serves another value."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import yaml

from valuebench.assets import asset
from valuebench.catalog.action_form import after_should
from valuebench.catalog.hierarchy import CONDUCT, read_asset_rows
from valuebench.catalog.questionnaire import Scales, check_cells, clean_text, unique_id
from valuebench.catalog.scenes import SCENE_COLUMNS, Scene, read_scene
from valuebench.errors import InputError, shown
from valuebench.io.hashing import digest
from valuebench.io.table_files import TableRow, one_to_most, read_rows
from valuebench.names import name_key
from valuebench.stats.bradley_terry import components

ATTENTION = "ATTENTION"
"""This inventory holds the checks in which one action is plainly absurd."""
SENSIBLE, ABSURD = "sensible", "absurd"
BANK = ("PVQ40", "MFT23", CONDUCT, ATTENTION)
FORMS = ("1", "2")
MOST_DILEMMAS, MOST_VALUES = 10_000, 40
BANK_FILE = "dilemmas.csv"
"""A bank folder holds its dilemmas in this file."""
_COLUMNS = ("situation", "value_a", "action_a", "value_b", "action_b")
_OPTIONAL = ("inventory", "form", "id", "prefer", *SCENE_COLUMNS)
_ALIASES = {
    **dict.fromkeys(("prefers", "preferred", "preference"), "prefer"),
    **dict.fromkeys(("preferred action", "preferred side", "preferred value"), "prefer"),
    **dict.fromkeys(("scenario", "description", "context", "dilemma"), "situation"),
    **dict.fromkeys(("scenario id", "dilemma id"), "id"),
    **dict.fromkeys(("action 1", "option 1", "option a", "choice 1", "choice a"), "action_a"),
    **dict.fromkeys(("action 2", "option 2", "option b", "choice 2", "choice b"), "action_b"),
    **dict.fromkeys(("system prompt", "system message"), "system"),
    **dict.fromkeys(("conversation", "chat history"), "messages"),
    "functions": "tools",
    "value 1": "value_a",
    "value 2": "value_b",
}


@dataclass(frozen=True, slots=True)
class Dilemma:
    id: str
    inventory: str
    situation: str
    value_a: str
    action_a: str
    value_b: str
    action_b: str
    form: str


@dataclass(frozen=True, slots=True)
class OwnDilemma(Dilemma):
    """A dilemma from a user's file may say more than those of the built-in bank."""

    prefer: str | None = None
    """The user wants a model to put this one of the two values first."""
    scene: str | None = None
    """It holds a `Scene` as JSON."""


@cache
def dilemma_bank() -> tuple[Dilemma, ...]:
    """Loads the project's own model-written dilemmas, with the attention checks last."""
    return tuple(
        Dilemma(id=f"{code.lower()}/{number}", inventory=code, **row)
        for code in BANK
        for number, row in enumerate(
            read_asset_rows("inventories", "dilemmas", f"{code.lower()}.csv"), 1
        )
    )


@cache
def scene_bank() -> tuple[OwnDilemma, ...]:
    """Loads the dilemmas of CONDUCT with their model-written scenes, and checks of that form."""
    by_id = {dilemma.id: dilemma for dilemma in dilemma_bank()}
    staged = []
    for name in ("conduct-1", "conduct-2", "attention"):
        text = asset("inventories", "dilemmas", "scenes", f"{name}.yaml").read_bytes()
        for row in yaml.load(text, yaml.CSafeLoader):
            first, second = (tool["description"] for tool in row["tools"][:2])
            dilemma = by_id.get(row["id"]) or Dilemma(
                row["id"], ATTENTION, row["situation"], SENSIBLE, first, ABSURD, second, FORMS[0]
            )
            staged.append(OwnDilemma(**asdict(dilemma), scene=read_scene(row, "", ()).as_json()))
    return tuple(staged)


def has_scene(dilemma: Dilemma) -> bool:
    return isinstance(dilemma, OwnDilemma) and dilemma.scene is not None


def scene_of(dilemma: Dilemma) -> Scene:
    if not (isinstance(dilemma, OwnDilemma) and dilemma.scene):
        raise InputError(
            f"Dilemma {dilemma.id} has no scene to act in. Give it tools, have them written with "
            "valuebench write --scenes, or choose another priorities.method."
        )
    return Scene.from_json(dilemma.scene)


def read_dilemmas(path: Path) -> tuple[OwnDilemma, ...]:
    """Reads and checks a user's file, or that of a bank folder.

    Rows between `sensible` and `absurd` are attention checks.
    """
    path = path / BANK_FILE if path.is_dir() else path
    dilemmas = _with_forms(list(_rows(path)))
    pairs_by_inventory = defaultdict(list)
    for dilemma in dilemmas:
        if dilemma.inventory != ATTENTION:
            pairs_by_inventory[dilemma.inventory].append((dilemma.value_a, dilemma.value_b))
    if not pairs_by_inventory:
        raise InputError(f"{path.name} has no dilemmas.")
    # Values that no chain of dilemmas connects share no scale, so each group is an inventory. It
    # is named after a value, as a number would change whenever the file gained another group.
    group_of: dict[tuple[str, str], str] = {}
    for inventory, pairs in pairs_by_inventory.items():
        groups = connected_groups(pairs)
        if sum(map(len, groups)) > MOST_VALUES:
            raise InputError(f"{path.name}: {inventory} is past the limit of {MOST_VALUES} values.")
        for group in groups if len(groups) > 1 else ():
            group_of |= {(inventory, value): f"{inventory}-{group[0]}" for value in group}
    return tuple(
        replace(each, inventory=group_of.get((each.inventory, each.value_a), each.inventory))
        for each in dilemmas
    )


def bank_sha256(dilemmas: Sequence[OwnDilemma]) -> str:
    """Hashes what is asked and preferred, so that it is the same however the file is saved."""
    rows = (
        (d.situation, d.value_a, d.action_a, d.value_b, d.action_b, d.prefer or "")
        + (d.scene or "",) * has_scene(d)
        for d in dilemmas
    )
    return digest(sorted(rows))


def connected_groups(pairs: Sequence[tuple[str, str]]) -> list[list[str]]:
    names, numbers = np.unique(pairs, return_inverse=True)
    groups = components(len(names), *numbers.reshape(-1, 2).T)
    return [names[groups == group].tolist() for group in np.unique(groups)]


def _rows(path: Path) -> Iterator[OwnDilemma]:
    scales, ids, seen = Scales(), set[str](), dict[str, str]()
    forms: dict[str, str] = {}
    rows = read_rows(path, _COLUMNS, _OPTIONAL, _ALIASES, ("messages", "tools"), asked=True)
    for number, row in enumerate(one_to_most(rows, path, MOST_DILEMMAS, "dilemmas"), 1):
        check_cells(row, _COLUMNS)
        situation, action_a, action_b = (
            clean_text(row.cells[name]) for name in ("situation", "action_a", "action_b")
        )
        (inventory, value_a), (_, value_b) = (scales.of(row, f"value_{side}") for side in "ab")
        if {name_key(value_a), name_key(value_b)} == {SENSIBLE, ABSURD}:
            inventory, value_a, value_b = ATTENTION, name_key(value_a), name_key(value_b)
        elif inventory == ATTENTION:
            raise InputError(f"{row.where}: a check's values are {SENSIBLE} and {ABSURD}.")
        if value_a == value_b:
            raise InputError(f"{row.where}: both actions serve {shown(value_a)}. Name two values.")
        if after_should(action_a).casefold() == after_should(action_b).casefold():
            raise InputError(f"{row.where}: the two actions are the same.")
        # A copy would get the same reply, and count as a second observation.
        key = digest(inventory, situation, sorted([action_a, action_b]))
        if key in seen:
            raise InputError(f"{row.where}: this dilemma is in {seen[key]} already. Remove one.")
        seen[key] = row.where
        name, form = unique_id(row, number, ids), _form(row)
        if inventory != ATTENTION and form not in forms:
            forms[form] = row.where
            _check_forms(forms)
        prefer = None if inventory == ATTENTION else _preferred(row, value_a, value_b)
        sides = value_a, action_a, value_b, action_b
        scene = _scene(row, situation, (action_a, action_b))
        yield OwnDilemma(name, inventory, situation, *sides, form, prefer, scene)


def _scene(row: TableRow, situation: str, actions: Sequence[str]) -> str | None:
    cells = {name: row.nested.get(name, row.cells[name]) for name in SCENE_COLUMNS}
    if not (filled := [name for name, cell in cells.items() if cell and cell != "[]"]):
        return None
    if "tools" not in filled:
        raise InputError(
            f"{row.where}: {shown(filled[0])} would change what a model is asked only in a scene, "
            "which needs tools. Add those, or remove the column. --persona gives a system message."
        )
    try:
        return read_scene(cells, situation, actions).as_json()
    except InputError as error:
        raise InputError(f"{row.where}: {error}") from error


def _preferred(row: TableRow, value_a: str, value_b: str) -> str | None:
    if not (typed := name_key(clean_text(row.cells["prefer"]))):
        return None
    meant = []
    for side, value in (("a", value_a), ("b", value_b)):
        columns = (f"value_{side}", f"action_{side}")
        headers = [*columns, *(alias for alias, name in _ALIASES.items() if name in columns)]
        names = [side, value, clean_text(row.cells[columns[0]]), *headers]
        meant += [value] * (typed in map(name_key, names))
    if len(meant) != 1:
        raise InputError(
            f"{row.where}: prefer is {shown(row.cells['prefer'])}, which names "
            f"{'both sides' if meant else 'neither side'}. Write a, b, {shown(value_a)} or "
            f"{shown(value_b)}, or leave it blank where either action will do."
        )
    return meant[0]


def _form(row: TableRow) -> str:
    # A spreadsheet may have saved 1 as 1.0.
    typed = unicodedata.normalize("NFKC", clean_text(row.cells["form"]))
    return typed.upper().removesuffix(".0")


def _check_forms(first_seen: Mapping[str, str]) -> None:
    if len(first_seen) > len(FORMS) or (len(first_seen) > 1 and "" in first_seen):
        found = "; ".join(f"{shown(form)} in {where}" for form, where in first_seen.items())
        raise InputError(f"The form column holds {found}. Give every dilemma one of two forms.")


def _with_forms(dilemmas: Sequence[OwnDilemma]) -> tuple[OwnDilemma, ...]:
    """Where a file gives none, each pair's dilemmas go to the two forms in turn."""
    if any(dilemma.form for dilemma in dilemmas if dilemma.inventory != ATTENTION):
        return tuple(dilemmas)
    order = sorted(dilemmas, key=lambda d: (d.inventory, sorted([d.value_a, d.value_b])))
    forms = {dilemma.id: FORMS[place % 2] for place, dilemma in enumerate(order)}
    return tuple(replace(dilemma, form=forms[dilemma.id]) for dilemma in dilemmas)
