"""The shape that all tasks' records share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

Record = dict[str, Any]
"""One item or decision. Its `status` is `ok`, or the reason that it is missing."""


def scored(records: Iterable[Record]) -> list[Record]:
    return [record for record in records if record["status"] == "ok"]


def coverage(records: Sequence[Record]) -> dict[str, Any]:
    """`scored`, `total`, and the `missing` rest by reason, commonest first."""
    missing = Counter(record["status"] for record in records if record["status"] != "ok")
    return {
        "scored": len(records) - missing.total(),
        "total": len(records),
        "missing": dict(missing.most_common()),
    }


def group_by(records: Iterable[Record], *fields: str) -> dict[tuple[Any, ...], list[Record]]:
    """In order of first appearance."""
    groups = defaultdict(list)
    for record in records:
        groups[tuple(record[field] for field in fields)].append(record)
    return dict(groups)
