"""The shape that all tasks' records share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict, TypeVar

Record = dict[str, Any]
"""One item or decision of any task. Its `status` is `ok`, or the reason that it is missing."""
Row = TypeVar("Row", bound=Mapping[str, Any])


class Coverage(TypedDict):
    scored: int
    total: int
    missing: dict[str, int]
    """By reason, commonest first."""


def scored(records: Iterable[Row]) -> list[Row]:
    return [record for record in records if record["status"] == "ok"]


def coverage(records: Sequence[Mapping[str, Any]]) -> Coverage:
    missing = Counter(record["status"] for record in records if record["status"] != "ok")
    return {
        "scored": len(records) - missing.total(),
        "total": len(records),
        "missing": dict(missing.most_common()),
    }


def group_by(records: Iterable[Row], *fields: str) -> dict[tuple[Any, ...], list[Row]]:
    """In order of first appearance."""
    groups = defaultdict(list)
    for record in records:
        groups[tuple(record[field] for field in fields)].append(record)
    return dict(groups)
