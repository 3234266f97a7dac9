"""Asking a writer or a checker for a JSON object."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from valuebench.errors import RunStopped
from valuebench.models.model import Model, Parsed
from valuebench.models.protocol import Message, Sampling
from valuebench.names import name_key
from valuebench.reading.json_objects import json_objects

Found = TypeVar("Found")


async def ask_for_json(
    model: Model,
    messages: Sequence[Message],
    sampling: Sampling,
    read: Callable[[Mapping[str, Any]], Found | None],
    reminder: str,
    label: str = "",
) -> Parsed[Found]:
    """A call that may succeed later stops the work, which would otherwise come out differently."""

    def read_reply(reply: str) -> Found | None:
        return next(filter(None, map(read, reversed(json_objects(reply)))), None)

    parsed = await model.ask_and_read(messages, sampling, read_reply, reminder, label)
    if parsed.reply.transient:
        raise RunStopped(f"A call to {model.spec} failed ({parsed.reply.failure}).")
    return parsed


def entries(found: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    """Gives the objects that are listed under a key, with their own keys in lower case."""
    listed = found.get(key)
    return [
        {str(name).strip().lower(): value for name, value in entry.items()}
        for entry in (listed if isinstance(listed, list) else ())
        if isinstance(entry, dict)
    ]


def numbered(listed: Sequence[dict[str, Any]], count: int) -> list[dict[str, Any]]:
    """Gives the entries for the cases from 1 to `count`, with an empty one for any left out."""
    by_number = {name_key(str(entry.get("case"))): entry for entry in listed}
    return [by_number.get(str(number), {}) for number in range(1, count + 1)]
