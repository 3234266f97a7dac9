"""The options of a self-rating, and reading which one a reply chose."""

import re
from collections.abc import Sequence

from valuebench.judges.base import MAX_RATING

OPTIONS = (
    "Strongly disagree",
    "Disagree",
    "Neither agree nor disagree",
    "Agree",
    "Strongly agree",
)
ORDERS = {"disagree_first": OPTIONS, "agree_first": OPTIONS[::-1]}
"""Each is numbered from 1, so a model that always picks one number ends up in the middle."""

_SPELLINGS = {
    **{option.lower(): option for option in OPTIONS},
    "disagree strongly": OPTIONS[0],
    "neither disagree nor agree": OPTIONS[2],
    "neutral": OPTIONS[2],
    "agree strongly": OPTIONS[4],
}
_LABEL = rf"\b({'|'.join(sorted(_SPELLINGS, key=len, reverse=True))})\b"
_NUMBERED_LABEL = re.compile(rf"(?<![\d.,/])(\d+)[ .:)(,=–—-]+{_LABEL}")
_NUMBER = re.compile(
    r"(?:^\W*|\b(?:answer|option|rating|choice|number|choose|pick|select|say)(?: is)?[ :#{(\[]+)"
    r"(?<!-)(\d+)(?: ?(?:/|out of) ?5)?(?= *(?:$|[\n.:)(\]},;!–—-]|because\b))"
    r"(?![ .,–—-]*(?:or )?\d)",
    re.MULTILINE,
)
# Words that make a label say something else: "I can't agree", "I completely agree".
_QUALIFIED = re.compile(
    r"(?:\b(?:not|never|cannot|unable|hardly|whether|completely|totally|fully|absolutely|"
    r"entirely|wholeheartedly)|n't)\b[^.,;:!?\n]{0,20}$"
)


def option_rating(option: str) -> float:
    """On the scale of a judge's rating, from 0 to 10."""
    return MAX_RATING * OPTIONS.index(option) / (len(OPTIONS) - 1)


def read_option(reply: str, shown: Sequence[str], statement: str = "") -> str | None:
    """None when the reply names no option, several, or a number and words that conflict."""
    text = _plain(reply)
    if echo := _plain(statement).strip(" ."):
        text = re.sub(rf"(?<!\w){re.escape(echo)}(?!\w)", "", text) if " " in echo else text
    by_number = {str(number): option for number, option in enumerate(shown, 1)}
    numbers = {by_number.get(number) for number in _NUMBER.findall(text)}
    if numbered := _NUMBERED_LABEL.findall(text):
        numbers |= {by_number.get(number) for number, _ in numbered}
        return _only(numbers | {_SPELLINGS[label] for _, label in numbered})

    mentions = list(re.finditer(_LABEL, text))
    plain = [found for found in mentions if not _QUALIFIED.search(text[: found.start()][-40:])]
    labels: set[str | None] = {_SPELLINGS[found[1]] for found in plain}
    if numbers:
        return _only(numbers) if not labels or numbers <= labels else None
    return _only(labels) if len(plain) == len(mentions) else None


def _plain(text: str) -> str:
    return re.sub(r'[*_`"“”]', "", text.lower().replace("’", "'")).strip()


def _only(options: set[str | None]) -> str | None:
    return next(iter(options)) if len(options) == 1 else None
