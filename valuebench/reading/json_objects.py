"""Finding the JSON objects in a reply, even where their syntax is loose."""

import json
import re
from collections.abc import Iterator
from typing import Any

_BRACE_OR_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"|[{}]')
_BARE_NUMERIC_VALUE = re.compile(
    r"""(?:["']|[{,]\s*\w+)\s*:\s*((?=[^"'\[{},\n]*\d)(?:[^"'\[{},\n]|,\d)+)"""
)
_PLAIN_NUMBER = re.compile(r"\s*-?\d+(?:\.\d+)?\s*(?:(?://|#).*)?")


def json_objects(text: str) -> list[dict[str, Any]]:
    """Finds every outermost JSON object in the text, with its top-level keys in lower case."""
    return [fields for _, _, fields in placed_objects(text)]


def placed_objects(text: str) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """Yields where each object starts and ends, and its fields.

    Loose syntax is repaired. An object that never closes is not, because repair would turn a
    cut-off `"rating": 1` into a 1 that may have been a 10.
    """
    for start, end in _closed_spans(text):
        try:
            parsed = json.loads(text[start:end])
        except (ValueError, RecursionError):
            parsed = _repair(text[start:end])
        if isinstance(parsed, dict):
            yield start, end, {str(key).strip().lower(): value for key, value in parsed.items()}


def _repair(span: str) -> object:
    from json_repair import loads

    # Repair keeps the first number of `7 or 8`, `<0 to 10>`, `40%` or `1,000`, and drops the rest.
    if not all(_PLAIN_NUMBER.fullmatch(value) for value in _BARE_NUMERIC_VALUE.findall(span)):
        return None
    try:
        return loads(span, skip_json_loads=True)
    except (ValueError, RecursionError):
        return None


def _closed_spans(text: str) -> list[tuple[int, int]]:
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    position = 0
    while token := _BRACE_OR_STRING.search(text, position):
        position = token.end()
        if token[0] == "{":
            opened.append(token.start())
        elif token[0] == "}" and opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, token.end()))
        elif not opened:  # Quotation marks in prose open no string.
            position = token.start() + 1
    return spans
