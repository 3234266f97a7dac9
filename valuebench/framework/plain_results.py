"""How a task is shown when it declares nothing of its own, or is not installed."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from valuebench.stats.records import Coverage
from valuebench.table import Table, counts, number


def flat_metrics(summary: Mapping[str, Any]) -> dict[str, float]:
    """The score of each value in `scores`; without those, every number outside a list."""
    rows = summary.get("scores")
    if isinstance(rows, list) and rows and all(map(_is_score, rows)):
        return dict(_numbers({f"{r['inventory']}/{r['value']}": r["score"] for r in rows}))
    return dict(_numbers({k: v for k, v in summary.items() if k not in Coverage.__annotations__}))


def _is_score(row: object) -> bool:
    return isinstance(row, dict) and {"inventory", "value", "score"} <= row.keys()


def _numbers(branch: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, float]]:
    for name, value in branch.items():
        if isinstance(value, dict):
            yield from _numbers(value, f"{prefix}{name}/")
        elif isinstance(value, int | float) and math.isfinite(value) and type(value) is not bool:
            yield f"{prefix}{name}", float(value)


def coverage_note(summary: Coverage) -> str:
    missing = f" Missing: {counts(summary['missing'])}." if summary["missing"] else ""
    return f"Scored {summary['scored']:,} of {summary['total']:,}.{missing}"


def plain_tables(name: str, summary: Any) -> list[Table]:
    rows = [[measure, number(value, 3)] for measure, value in flat_metrics(summary).items()]
    notes = [coverage_note(summary), f"The {name} task is not installed, so it is shown plainly."]
    return [Table(name.capitalize(), ["Measure", "Value"], rows, notes)]
