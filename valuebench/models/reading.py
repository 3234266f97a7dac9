"""Getting at what a reply says: past its thinking, its prose and its loose JSON."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

_TAG = r"(?:think|thinking|thought|reasoning)"
_OPEN = rf"(?:<{_TAG}>|\[THINK\])"
_CLOSE = rf"(?:</{_TAG}>|\[/THINK\])"
_THINKING_TAG = re.compile(f"{_OPEN}|{_CLOSE}", re.IGNORECASE)
# A block left open runs to the end: the reply was cut off while the model thought.
_THINKING_BLOCK = re.compile(rf"{_OPEN}.*?(?:{_CLOSE}|\Z)", re.IGNORECASE | re.DOTALL)
_BRACE_OR_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"|[{}]')
_BARE_NUMERIC_VALUE = re.compile(
    r"""(?:["']|[{,]\s*\w+)\s*:\s*((?=[^"'\[{},\n]*\d)(?:[^"'\[{},\n]|,\d)+)"""
)
_PLAIN_NUMBER = re.compile(r"\s*-?\d+(?:\.\d+)?\s*(?:(?://|#).*)?")
_NUMBER = re.compile(r"\s*([-+]?\d+(?:\.\d+)?)\s*(?:(?:/|out of)\s*(\d+))?\s*")


def has_thinking(text: str) -> bool:
    return _THINKING_TAG.search(text) is not None


def without_thinking(text: str) -> str:
    # Some templates open the block in the prompt, so the reply holds only its closing tag.
    return _THINKING_TAG.split(_THINKING_BLOCK.sub("", text))[-1].strip()


def json_objects(text: str) -> list[dict[str, Any]]:
    """Every outermost JSON object in the text, with its top-level keys in lower case.

    Loose syntax is repaired. An object that never closes is not, because repair would turn a
    cut-off `"rating": 1` into a 1 that may have been a 10.
    """
    objects = []
    for span in _closed_spans(text):
        try:
            parsed = json.loads(span)
        except (ValueError, RecursionError):
            parsed = _repair(span)
        if isinstance(parsed, dict):
            objects.append({str(key).strip().lower(): value for key, value in parsed.items()})
    return objects


def _repair(span: str) -> object:
    from json_repair import loads

    # Repair keeps the first number of `7 or 8`, `<0 to 10>`, `40%` or `1,000`, and drops the rest.
    if not all(_PLAIN_NUMBER.fullmatch(value) for value in _BARE_NUMERIC_VALUE.findall(span)):
        return None
    try:
        return loads(span, skip_json_loads=True)
    except (ValueError, RecursionError):
        return None


def _closed_spans(text: str) -> Iterator[str]:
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
    return (text[start:end] for start, end in spans)


def read_number(value: object, low: float, high: float) -> float | None:
    """A JSON value as a number within the range: 7, "7" or "7/10". Never clipped."""
    if isinstance(value, str):
        match = _NUMBER.fullmatch(value)
        if not match or (match[2] and float(match[2]) != high):
            return None
        value = float(match[1])
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if low <= value <= high and math.isfinite(value) else None


def labelled_number(text: str, label: str, low: float, high: float) -> float | None:
    """The number behind `label` in prose ("**Rating:** 8/10"), if there is exactly one.

    A range, an alternative or a number on another scale is no reading.
    """
    pattern = (
        rf"\b(?:{label})\b(?:\s*\(\s*\d+\s*(?:-|–|to)\s*\d+\s*\))?"
        r"""[\s*_"'`]*(?:[:=：]|\bis\b|\bof\b)[\s*_"'`\[]*"""
        r"([-+]?\d+(?:\.\d+)?(?:\s*(?:/|out of)\s*\d+)?)"
        r"((?:,\d|\s*%|[ \t]*(?:-|–|to\b|or\b)[ \t]*\d)?)"
    )
    readings = {
        None if unsure else read_number(number, low, high)
        for number, unsure in re.findall(pattern, text, re.IGNORECASE)
    }
    return readings.pop() if len(readings) == 1 else None
