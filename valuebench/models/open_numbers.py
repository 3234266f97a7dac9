"""At the token limit, a reply that ends in "Rating: 1" may have been on its way to 10."""

import re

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


def without_open_number(text: str) -> str:
    """Returns a cut-off text without the number that it ends in."""
    number = _OPEN_NUMBER.search(text, max(len(text) - _LONGEST_NUMBER, 0))
    return text[: number.start()] if number else text
