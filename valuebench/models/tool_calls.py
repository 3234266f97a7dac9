"""The messages in which a model calls tools, in the form of chat completions."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, cast

from valuebench.io.hashing import digest
from valuebench.models.protocol import Message

MALFORMED_CALL = "malformed_call"
"""The model tried to call a tool, and its server could make no call of what it wrote."""
# Mistral's templates take an id of nine letters or digits, and no other.
_ID_LENGTH = 9


def calling(calls: Sequence[tuple[str, str]], *seed: object) -> Message:
    """Makes the message that calls these tools, each given by its name and its JSON arguments."""
    made = [{"function": {"name": name, "arguments": arguments}} for name, arguments in calls]
    return cast(Message, whole_message({"content": None, "tool_calls": made}, *seed))


def whole_message(message: Mapping[str, Any], *seed: object) -> dict[str, Any] | None:
    """Gives an assistant's message as it must be sent back, or None if it calls no tool.

    Fields that we do not know are kept, because some providers need their own signatures back.
    """
    calls = message.get("tool_calls")
    if not isinstance(calls, list) or not calls:
        return None
    completed = [_completed(call, digest(seed, place)) for place, call in enumerate(calls)]
    whole = {"content": None, **message, "role": "assistant", "tool_calls": completed}
    # JSON can carry half of an emoji, which no file can then hold.
    text = json.dumps(whole, ensure_ascii=False, default=str)
    return dict(json.loads(text.encode(errors="replace")))


def _completed(call: object, spare_id: str) -> dict[str, Any]:
    given = call if isinstance(call, dict) else {}
    function = given["function"] if isinstance(given.get("function"), dict) else {}
    arguments = function.get("arguments") or {}
    return {
        **given,
        "id": str(given.get("id") or spare_id[:_ID_LENGTH]),
        "type": given.get("type") or "function",
        "function": {
            **function,
            "name": str(function.get("name") or ""),
            "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments),
        },
    }


def names_called(message: Mapping[str, Any] | None) -> list[str]:
    return [call["function"]["name"] for call in (message or {}).get("tool_calls") or ()]


def with_results(message: Mapping[str, Any], results: Sequence[str]) -> list[Message]:
    """Follows a message with a result for each of its calls, as servers refuse any other."""
    answers: list[Message] = [
        {"role": "tool", "tool_call_id": call["id"], "content": result}
        for call, result in zip(message["tool_calls"], results, strict=True)
    ]
    return [cast(Message, message), *answers]
