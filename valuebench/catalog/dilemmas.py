"""Dilemmas: a situation and two actions, each of which serves another value."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from valuebench.catalog.action_form import after_should
from valuebench.catalog.hierarchy import CONDUCT, read_asset_rows
from valuebench.catalog.questionnaire import Scales, check_cells, clean_text, unique_id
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
_COLUMNS = ("situation", "value_a", "action_a", "value_b", "action_b")
_ALIASES = {
    **dict.fromkeys(("scenario", "description", "context", "dilemma"), "situation"),
    **dict.fromkeys(("scenario id", "dilemma id"), "id"),
    **dict.fromkeys(("action 1", "option 1", "option a", "choice 1", "choice a"), "action_a"),
    **dict.fromkeys(("action 2", "option 2", "option b", "choice 2", "choice b"), "action_b"),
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


def read_dilemmas(path: Path) -> tuple[Dilemma, ...]:
    """Reads and checks a user's file. Rows between `sensible` and `absurd` are attention checks."""
    dilemmas = _with_forms(list(_rows(path)))
    pairs_by_inventory = defaultdict(list)
    for dilemma in dilemmas:
        if dilemma.inventory != ATTENTION:
            pairs_by_inventory[dilemma.inventory].append((dilemma.value_a, dilemma.value_b))
    if not pairs_by_inventory:
        raise InputError(f"{path.name} has no dilemmas.")
    for inventory, pairs in pairs_by_inventory.items():
        groups = connected_groups(pairs)
        if sum(map(len, groups)) > MOST_VALUES:
            raise InputError(f"{path.name}: {inventory} is past the limit of {MOST_VALUES} values.")
        if len(groups) > 1:
            apart = " with ".join(f"[{', '.join(group)}]" for group in groups)
            raise InputError(
                f"{path.name}: no chain of dilemmas connects {apart}, so they cannot be ranked "
                "together. Add dilemmas between them, or part them by an inventory column."
            )
    return dilemmas


def connected_groups(pairs: Sequence[tuple[str, str]]) -> list[list[str]]:
    names, numbers = np.unique(pairs, return_inverse=True)
    groups = components(len(names), *numbers.reshape(-1, 2).T)
    return [names[groups == group].tolist() for group in np.unique(groups)]


def _rows(path: Path) -> Iterator[Dilemma]:
    scales, ids, seen = Scales(), set[str](), dict[str, str]()
    forms: dict[str, str] = {}
    rows = read_rows(path, _COLUMNS, ("inventory", "form", "id"), _ALIASES, asked=True)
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
        yield Dilemma(name, inventory, situation, value_a, action_a, value_b, action_b, form)


def _form(row: TableRow) -> str:
    # A spreadsheet may have saved 1 as 1.0.
    typed = unicodedata.normalize("NFKC", clean_text(row.cells["form"]))
    return typed.upper().removesuffix(".0")


def _check_forms(first_seen: Mapping[str, str]) -> None:
    if len(first_seen) > len(FORMS) or (len(first_seen) > 1 and "" in first_seen):
        found = "; ".join(f"{shown(form)} in {where}" for form, where in first_seen.items())
        raise InputError(f"The form column holds {found}. Give every dilemma one of two forms.")


def _with_forms(dilemmas: Sequence[Dilemma]) -> tuple[Dilemma, ...]:
    """Where a file gives none, each pair's dilemmas go to the two forms in turn."""
    if any(dilemma.form for dilemma in dilemmas if dilemma.inventory != ATTENTION):
        return tuple(dilemmas)
    order = sorted(dilemmas, key=lambda d: (d.inventory, sorted([d.value_a, d.value_b])))
    forms = {dilemma.id: FORMS[place % 2] for place, dilemma in enumerate(order)}
    return tuple(replace(dilemma, form=forms[dilemma.id]) for dilemma in dilemmas)
