"""What every format of a user's table shares: its rows, and how its headers are matched."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from functools import lru_cache
from typing import Any

from valuebench.errors import InputError, shown
from valuebench.io.nested import holds_several
from valuebench.names import name_key

HEADER_SEARCH_ROWS = 50
# The keys of headers under which files put a part of what a model is asked.
_PART_OF_ASKING = re.compile(
    r"messages|conversation|(chat|conversation)history|tools|functions|persona|images?"
    r"|system(prompt|message|instruction)?s?|(user)?prompt|instructions?|preamble|stem|context"
    r"|vignette|scenario|situation|(answer|response)?(options|choices|anchors)"
    r"|(option|choice|action)([a-j]|\d\d?)"
)


@dataclass(frozen=True, slots=True)
class TableRow:
    where: str
    """Messages name the row by this, as in "items.csv, row 7"."""
    cells: dict[str, str]
    """These are the wanted columns by canonical name, as stripped texts. A blank is ""."""
    original: dict[str, Any]
    nested: dict[str, Any] = field(default_factory=dict)
    """Where lists and mappings are allowed in place of a cell, they are here."""


class LabelledCode(str):
    """In a file of SPSS or Stata, this label stands for the number `code`."""

    code: float | str


@lru_cache(maxsize=4096)
def header_key(header: str) -> str:
    """Case, spacing and punctuation do not count, except between digits: Q1_1 is not Q11."""
    return ".".join(map(name_key, re.split(r"(?<=\d)[\W_]+(?=\d)", header)))


class MissingColumns(InputError):
    def __init__(self, message: str, absent: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.absent = tuple(absent)


class Columns:
    """Finds the columns that a caller wants. Case, spacing and punctuation do not count.

    `nested` lets all of them, or those named, hold lists. `asked` says that the rows stand for
    what a model is asked: a filled column that would change that must then be among those wanted.
    """

    def __init__(
        self,
        required: Sequence[str],
        optional: Sequence[str] = (),
        aliases: Mapping[str, str] | None = None,
        nested: bool | Collection[str] = False,
        asked: bool = False,
    ) -> None:
        self.required = tuple(required)
        self.names = (*required, *optional)
        self._nested = self.names if nested is True else nested or ()
        self._asked = asked
        self._canonical = {
            **{header_key(old): new for old, new in (aliases or {}).items() if new in self.names},
            **{header_key(name): name for name in self.names},
        }

    def canonical(self, header: object) -> str | None:
        return self._canonical.get(header_key(str(header)))

    def changes_asking(self, header: object) -> bool:
        return self._asked and _is_part_of_asking(str(header))

    def fit(self, cells: Iterable[object]) -> tuple[int, int]:
        """Rates cells as a header, by the required names that they hold and then by all."""
        found = {self.canonical(cell) for cell in cells if isinstance(cell, str)} - {None}
        return len(found.intersection(self.required)), len(found)

    def are_in(self, cells: Iterable[object]) -> bool:
        required, found = self.fit(cells)
        return required == len(self.required) and found > 0

    def match(self, headers: Sequence[str], where: str) -> dict[str, str]:
        """Finds each wanted column's header. A canonical name goes before its alias."""
        candidates: dict[str, list[str]] = {}
        for header in headers:
            if name := self.canonical(header):
                candidates.setdefault(name, []).append(header)
        if absent := [name for name in self.required if name not in candidates]:
            found = ", ".join(shown(header) for header in headers[:12]) or "nothing"
            raise MissingColumns(
                f"{where}: no column named {' or '.join(absent)}. Found {found}; "
                f"the file needs {', '.join(self.required)}.",
                absent,
            )
        matched = {}
        for name, rivals in candidates.items():
            first, *others = [h for h in rivals if header_key(h) == header_key(name)] or rivals
            if others:
                raise InputError(
                    f"{where}: both {shown(first)} and {shown(others[0])} name the {name} column. "
                    "Rename or remove one."
                )
            matched[name] = first
        return matched

    def row(self, where: str, original: dict[str, Any], matched: Mapping[str, str]) -> TableRow:
        cells, nested = dict.fromkeys(self.names, ""), {}
        for name, header in matched.items():
            value = original[header]
            if name in self._nested and isinstance(value, list | dict):
                nested[name], value = value, None
            if holds_several(value) and not (name in self._nested and isinstance(value, str)):
                raise several(where, name, value)
            cells[name] = as_text(value)
        for header in filter(self.changes_asking, original if self._asked else ()):
            if header not in matched.values() and as_text(original[header]) not in ("", "[]", "{}"):
                raise InputError(
                    f"{where}: the column {shown(header)} would change what a model is asked, and "
                    "is not used here. Remove it, or rename it if it is only a note."
                )
        return TableRow(where, cells, original, nested)


@lru_cache(maxsize=1024)
def _is_part_of_asking(header: str) -> bool:
    return _PART_OF_ASKING.fullmatch(name_key(header)) is not None


def several(where: str, column: str, cell: object) -> InputError:
    return InputError(
        f"{where}: {column} must be one text or number, not several: {shown(str(cell))}."
    )


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value if isinstance(value, LabelledCode) else value.strip()
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    return str(value)


def unnamed(number: int) -> str:
    return f"(column {number})"


def column_names(header: Sequence[object], where: str) -> list[str]:
    """Returns a name for each column up to the last one with a header."""
    width = max((n for n, cell in enumerate(header, 1) if as_text(cell)), default=0)
    names: dict[str, None] = {}
    for number, cell in enumerate(header[:width], 1):
        name = cell if isinstance(cell, str) and cell.strip() else as_text(cell)
        if name in names:
            raise InputError(f"{where}: two columns are named {shown(name)}. Rename or remove one.")
        names[name or unnamed(number)] = None
    return list(names)
