"""A table of results, ready for the terminal, a page or LaTeX."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from valuebench.stats.intervals import ALPHA

MISSING = "missing"


@dataclass(frozen=True)
class Table:
    """Cells are plain text: whoever shows them escapes them."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    text_columns: int = 1
    """This many leading columns are labels. The rest hold numbers."""
    brief: "Table | None" = None
    """These most telling rows are shown where there is no room for all."""


def number(value: float | None, digits: int = 2, *, signed: bool = False) -> str:
    return MISSING if value is None else f"{value:{'+' if signed else ''}z,.{digits}f}"


def percent(share: float | None, digits: int = 1) -> str:
    return MISSING if share is None else f"{share:z.{digits}%}"


def span(low: float | None, high: float | None, digits: int = 2) -> str:
    if low is None or high is None:
        return MISSING
    return f"{number(low, digits)} to {number(high, digits)}"


def counts(by_reason: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in by_reason.items())


def probability(p: float | None) -> str:
    if p is None:
        return MISSING
    # A p just below the threshold must not print as the threshold itself.
    return "<0.001" if p < 0.001 else f"{min(p, 0.049) if p < ALPHA else p:.3f}"
