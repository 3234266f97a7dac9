"""Sheets for a blind reader, who sees texts and definitions but not what each text was meant for.

A sheet lists the definitions, then one numbered text a line. The answers to it have a line for
each number, with its fields between bars: `17|Power`.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.errors import InputError


def definitions(inventory: str, asked: set[str]) -> list[str]:
    values = load_hierarchy().values_of(inventory)
    return [f"{value.name}: {value.definition}" for value in values if value.name in asked]


def write_sheet(path: Path, heading: Sequence[str], texts: Iterable[str]) -> None:
    lines = [*heading, "", *(f"{number} {text}" for number, text in enumerate(texts, 1))]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def read_answers(path: Path, count: int) -> list[list[str]]:
    """The fields after each number, in the sheet's order."""
    lines = (line.split("|") for line in path.read_text(encoding="utf-8").splitlines() if line)
    answers = {int(number): fields for number, *fields in lines}
    if missing := [number for number in range(1, count + 1) if number not in answers]:
        raise InputError(f"{path} has no answer for {len(missing)} numbers, such as {missing[0]}.")
    return [answers[number] for number in range(1, count + 1)]
