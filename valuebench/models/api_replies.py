"""From the body of a 200 to a Reply. The SDK checks none of it."""

import json
from typing import Any

from valuebench.models.protocol import Reply


def read_completion(body: bytes) -> Reply:
    try:
        completion = json.loads(body)
    except ValueError:
        completion = None
    if not isinstance(completion, dict):
        detail = "the server's reply is not JSON. Does the base URL end in /v1?"
        return Reply(None, failure="bad_response", detail=detail, transient=True)
    choices = completion.get("choices")
    if not isinstance(choices, list) or not choices:
        detail = str(_mapping(completion.get("error")).get("message") or "no choices in the reply")
        return Reply(None, failure="no_choices", detail=detail, transient=True)

    choice = _mapping(choices[0])
    finish = str(choice.get("finish_reason"))
    if finish == "error":
        detail = "the server broke off its reply"
        return Reply(None, failure="bad_response", detail=detail, transient=True)
    message = _mapping(choice.get("message"))
    usage = _mapping(completion.get("usage"))
    input_tokens, output_tokens = _count(usage, "prompt_tokens"), _count(usage, "completion_tokens")
    # Gemini counts its thinking, which is billed as output, in the total alone.
    uncounted = (_count(usage, "total_tokens") or 0) - (input_tokens or 0) - (output_tokens or 0)
    thinking_uncounted = input_tokens is not None and uncounted > 0
    served_by = completion.get("model")
    return Reply(
        # A refusal is the model's own answer, and may be a No.
        raw=_text(message.get("content")) or _text(message.get("refusal")),
        failure="content_filter" if finish.startswith("content_filter") else None,
        cut_off=finish == "length",
        reasoned=bool(
            thinking_uncounted
            or _mapping(usage.get("completion_tokens_details")).get("reasoning_tokens")
            or message.get("reasoning_content")
            or message.get("reasoning")
        ),
        input_tokens=input_tokens,
        output_tokens=(output_tokens or 0) + uncounted if thinking_uncounted else output_tokens,
        served_by=served_by if isinstance(served_by, str) else None,
    )


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _count(usage: dict[str, Any], name: str) -> int | None:
    return usage[name] if isinstance(usage.get(name), int) else None


def _text(content: object) -> str | None:
    if isinstance(content, list):
        parts = [_mapping(part) for part in content]
        return "".join(str(part.get("text", "")) for part in parts if part.get("type") == "text")
    return content if isinstance(content, str) else None
