"""Getting at what a reply says: past its thinking, its prose and its loose JSON."""

import re
import sys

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


def without_open_number(text: str) -> str:
    """A cut-off text without the number that it ends in, as a 1 may have been on its way to 10."""
    number = _OPEN_NUMBER.search(text, max(len(text) - _LONGEST_NUMBER, 0))
    return text[: number.start()] if number else text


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
