"""A record as a reader wants to see it: what was asked, what was replied, how that was read."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict


class Exchange(TypedDict):
    asked: str
    replied: str | None
    """It is None where the model wrote nothing, as when only its probabilities were read."""
    read: str


@dataclass(frozen=True)
class Transcript:
    exchanges: Sequence[Exchange]
    values: Sequence[tuple[str, str]] = ()
    """The record counts towards the scores of these values, each given with its inventory."""
    case: Hashable = None
    """Records of two runs that have the same case were asked the same thing."""
    outcome: float | None = None
    """This is its result from 0 to 1. It counts for its first value, and against any second."""


def reading(status: str, words: str) -> str:
    """Says how a reply was read, or why it could not be."""
    return words if status == "ok" else f"Missing: {status}"


def plain_transcript(record: Mapping[str, Any]) -> Transcript:
    """Serves a task that declares none, from the usual names of a record's fields."""
    rest = {name: x for name, x in record.items() if name not in ("question", "reply", "status")}
    fields = ", ".join(f"{name}: {x}" for name, x in rest.items() if x is not None)
    asked, reply = str(record.get("question", "")), record.get("reply")
    replied = None if reply is None else str(reply)
    return Transcript(
        [Exchange(asked=asked, replied=replied, read=reading(record["status"], fields))]
    )
