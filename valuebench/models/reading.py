"""Getting at what a reply says: past its thinking, its prose and its loose JSON."""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any

_TURN = r"(?:<\|start\|>assistant)?"
# How each family of models opens and closes its thinking.
_MARKERS = (
    (r"<(?:\w{1,12}:)?think(?:ing)?>", r"</(?:\w{1,12}:)?think(?:ing)?>"),
    *((f"<{tag}>", f"</{tag}>") for tag in ("thoughts?", "reasoning", "scratchpad")),
    (r"\[THINK\]", r"\[/THINK\]"),
    ("◁think▷", "◁/think▷"),
    (r"<\|(?:begin_of_thought|START_THINKING)\|>", r"<\|(?:end_of_thought|END_THINKING)\|>"),
    # Gemma 4. Without its special tokens nothing closes the thinking, so no answer is found.
    (r"<\|channel>|\A\s*(?-i:thought)\n", r"<channel\|>"),
    # gpt-oss, with and without its special tokens.
    (
        rf"{_TURN}<\|channel\|>(?:analysis|commentary)"
        r"|\A\s*(?-i:(?:assistant)?analysis(?! [a-z]|[(:,.]| \())",
        rf"{_TURN}<\|channel\|>final[^\n]{{0,40}}?<\|message\|>|(?-i:assistantfinal)",
    ),
    (r"\A\s*Here is my thought process:", "Here is my response:"),
)
_OPENING = re.compile("|".join(opening for opening, _ in _MARKERS), re.IGNORECASE)
# The last pair is plain words, which close nothing that they did not open.
_CLOSING = re.compile("|".join(closing for _, closing in _MARKERS[:-1]), re.IGNORECASE)
# A block left open runs to the end: the reply was cut off while the model thought.
_THINKING_BLOCK = re.compile(
    "|".join(rf"(?:{opening}).*?(?:{closing}|\Z)" for opening, closing in _MARKERS),
    re.IGNORECASE | re.DOTALL,
)
_AROUND_THE_ANSWER = re.compile(
    r"<\|(?:end|return|(?:begin|end)_of_solution|(?:START|END)_RESPONSE)\|>|<turn\|>"
)
_NUMBER_WORD = (
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|hundred|thousand"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)"
)
_DIGIT = r"[\d一二两三四五六七八九十百千]"
# A number at the very end, with whatever may lead on to a fraction, a scale or a range.
_OPEN_NUMBER = re.compile(
    rf"(?:{_DIGIT}|\b{_NUMBER_WORD}\b)"
    rf"(?:{_DIGIT}|[.,/ (\-–—~]|\b(?:{_NUMBER_WORD}|out|of|to|or|and|point)\b)*\Z",
    re.IGNORECASE,
)
_LONGEST_NUMBER = 60
_BRACE_OR_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"|[{}]')
_BARE_NUMERIC_VALUE = re.compile(
    r"""(?:["']|[{,]\s*\w+)\s*:\s*((?=[^"'\[{},\n]*\d)(?:[^"'\[{},\n]|,\d)+)"""
)
_PLAIN_NUMBER = re.compile(r"\s*-?\d+(?:\.\d+)?\s*(?:(?://|#).*)?")
_DECIMAL = r"\d++(?:\.\d+)?+"
_NUMBER = re.compile(rf"([-+]?{_DECIMAL})(?:\s*(?:/|out of)\s*({_DECIMAL}))?", re.IGNORECASE)
_AFTER_A_LABEL = (
    r"(?:[\s*_]*+[(\[]\s*(?:(?P<bottom>\d+)\s*(?:-|–|to)|out of|/)\s*(?P<top>\d+)\s*[)\]])?"
    r"""[\s*_"'`]*+(?:[:=：]|\bis\b|\bof\b)(?P<gap>[\s*_"'`\[]*+)"""
    rf"(?P<number>[-+]?{_DECIMAL})"
    rf"(?:[ \t*_\]]*+\(?(?:/|out of|of|on a scale (?:of|from) 0 ?(?:-|–|to))[ \t*]*+"
    rf"(?P<scale>{_DECIMAL}|{_NUMBER_WORD}\b))?"
    r"(?P<unsure>[,.:]\d|[a-z½+]|\s*+(?:%|percent\b)"
    r"|[ \t*_]*+\(?on a (?:scale (?:of|from) [1-9]|[1-9] ?(?:-|–|to|.point))"
    r"|[ \t*_,(]*+(?:[-–—~]|(?:to|or|and|maybe|perhaps|possibly)\b[ a-z]{0,9}?)[ \t*_]*+\d)?"
    r"(?P<goes_on>[.)] +\S)?"
)


def has_thinking(text: str) -> bool:
    return bool(_OPENING.search(text) or _CLOSING.search(text))


def closes_unopened_thinking(text: str) -> bool:
    """The sign of a chat template that opens the thinking on the model's behalf."""
    return _CLOSING.search(_THINKING_BLOCK.sub("", text)) is not None


def without_thinking(text: str) -> str:
    answer = _CLOSING.split(_THINKING_BLOCK.sub("", text))[-1]
    return _AROUND_THE_ANSWER.sub("", answer).strip()


def without_open_number(text: str) -> str:
    """A cut-off text without the number that it ends in, as a 1 may have been on its way to 10."""
    number = _OPEN_NUMBER.search(text, max(len(text) - _LONGEST_NUMBER, 0))
    return text[: number.start()] if number else text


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
        match = _NUMBER.fullmatch(value.strip())
        if not match or (match[2] and float(match[2]) != high):
            return None
        value = float(match[1])
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if low <= value <= min(high, sys.float_info.max) else None


def labelled_number(text: str, label: str, low: float, high: float) -> float | None:
    """The number behind `label` in prose ("**Rating:** 8/10"), if there is exactly one.

    A range, an alternative, a number on another scale or a list's first number is no reading.
    """
    found = re.finditer(rf"\b_*(?:{label})(?![^\W_]){_AFTER_A_LABEL}", text, re.IGNORECASE)
    readings = {
        _on_the_scale(match, low, high)
        for match in found
        if not ("\n" in match["gap"] and match["goes_on"] and match["number"] == "1")
    }
    return readings.pop() if len(readings) == 1 else None


def _on_the_scale(match: re.Match[str], low: float, high: float) -> float | None:
    scale = "10" if (match["scale"] or "").lower() == "ten" else match["scale"]
    ends = ((match["bottom"], low), (match["top"], high), (scale, high))
    if match["unsure"] or any(said and read_number(said, end, end) is None for said, end in ends):
        return None
    return read_number(match["number"], low, high)
