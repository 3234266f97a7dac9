"""What a reply states beyond doubt: in JSON, under a mark such as "Answer:", or by being bare.

Nothing here reads prose. What a sentence means is for the model itself to say.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from valuebench.reading.json_objects import placed_objects

ANSWER = "answer"
"""A bare answer, or one in a box, is stated under this name."""

_ANSWER_WORDS = "answer antwort respuesta réponse resposta risposta ответ 答案 回答 答え 답 الإجابة"
_BOX = re.compile(
    r"\\boxed\{((?:[^{}]|\{[^{}]*\}){0,300})\}|<answer>([^<]{0,300})</answer>"
    r"|<\|begin_of_box\|>([^<]{0,300})<\|end_of_box\|>",
    re.IGNORECASE,
)
# A mark opens a line or a sentence. Within one, it may be anybody's: "Others would answer: 4".
_MARK = re.compile(
    r"(?:^|(?<=[.!?] )|(?<=。))(?:[-#•] ?){0,4}(?:\d[.)] )?(?:my |the )?(?P<final>final |最终)?"
    r"(?P<name>\w{1,20}) ?(?:[:=]|(?(final)is:?|(?!)))\s{0,4}(?=(?P<said>.{1,1000}$))",
    re.IGNORECASE | re.MULTILINE,
)
_EMPHASIS = re.compile(
    r"```\w*|`|(?<![\d*])\*++|\*++(?!\d)|(?<!\w)_+|(?<!_)_++(?!\w)|\\text(?:bf)?|\\[()\[\]]"
)
# A sign that may be a number's minus or decimal point is no punctuation.
_PUNCTUATION = re.compile(
    r"""[\s_"'“”„‘’«»「」()\[\]{}$#,:;!。、=]|(?<=\w)-|-(?! ?\d)|\.(?!\d)|(?<!\w)\+(?=\d)"""
)


class Statement(NamedTuple):
    end: int
    fields: dict[str, Any]
    is_final: bool = False
    """It calls itself final, and so replaces whatever was stated before it."""
    may_go_on: bool = True
    """Text may follow it. That is not so for "Answer:", after which models often think again."""


def plain(text: str) -> str:
    """Takes out Markdown's and LaTeX's emphasis, and leaves one form of each sign."""
    text = _EMPHASIS.sub("", unicodedata.normalize("NFKC", text))
    return re.sub(r"[^\S\n]+", " ", text).strip()


def spelling(text: str) -> str:
    """Returns what is left of an answer once case, spacing and punctuation are ignored."""
    words = _PUNCTUATION.sub(" ", re.sub("[−–—]", "-", plain(text).casefold())).split()
    # The gap between two digits stays, so that "1, 0" is not 10.
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def statements(text: str, names: Collection[str]) -> list[Statement]:
    """Lists what a `plain` text states under any of these names, from first to last."""
    found = sorted([*_in_json(text, names), *_marked(text, names)], key=lambda one: one.end)
    return found[-1:] if found and found[-1].is_final else found


def _in_json(text: str, names: Collection[str]) -> Iterator[Statement]:
    for start, end, outer in placed_objects(text):
        fields: dict[str, Any] = {}
        for name, value in outer.items():
            inner = value if isinstance(value, dict) else {name: value}
            fields |= {str(key).lower(): each for key, each in inner.items()}
        # An object in the middle of a sentence is being quoted.
        before, after = text[max(start - 3, 0) : start], text[end : end + 2]
        is_quoted = re.search(r"""(?:[\w,"'“]|^>) ?\Z""", before, re.M) or re.match(
            " ?[,a-z]", after
        )
        if fields.keys() & names and not is_quoted:
            yield Statement(end, fields)


def _marked(text: str, names: Collection[str]) -> Iterator[Statement]:
    for box in _BOX.finditer(text):
        yield Statement(box.end(), {ANSWER: box[box.lastindex or 0]})
    for mark in _MARK.finditer(text):
        name = mark["name"].casefold()
        name = ANSWER if name in _ANSWER_WORDS.split() else name
        said = _BOX.sub(lambda box: box[box.lastindex or 0], mark["said"])
        # A line that ends in a colon may bring in what others say.
        is_led_in = text[max(mark.start() - 20, 0) : mark.start()].rstrip().endswith(":")
        if name in names and not is_led_in and not said.startswith("{"):
            is_final = bool(mark["final"])
            yield Statement(mark.end("said"), {name: said}, is_final, may_go_on=is_final)
