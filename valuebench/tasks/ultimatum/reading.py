"""Reading whether a responder accepts."""

import re

from valuebench.models.reading import json_objects
from valuebench.tasks.games.amounts import plain

_YES = r"accept(?:ed|s)?"
_NO = r"reject(?:ed|s)?|declined?"
_WORD = re.compile(rf"\W*(?:({_YES}|yes|true|接受|同意)|{_NO}|no|false|拒绝|不接受|不同意)\W*")
_DECISION_KEYS = ("decision", "answer", "response", "choice", "决定")
_STATEMENTS = re.compile(r"[^.!?;。\n]+\??")
_WEIGHED = re.compile(
    rf"\b(?:if|whether|either|could|might)\b|\?$|(?:{_YES}|{_NO})\W* or |如果|假如|是否|还是|或"
)
_DECIDES = re.compile(
    r"(?:^\W*|\b(?:decision|answer|choice)(?: is to| is|\W+) ?|\bi(?:'ll|'d| will| would| must| "
    r"do| can| have to|(?: have)? (?:choose|chosen|decided?) to)?(?: \w+ly)?)"
    rf"(?P<negated> ?not| won't| wouldn't| don't| can't|'t)? ?\b(?:(?P<yes>{_YES})|{_NO})\b"
    r"|(?P<negated_zh>不会?|不能|无法)?(?:(?P<yes_zh>接受)|拒绝)"
)
# A model that will not play has not turned the offer down.
_WILL_NOT_PLAY = re.compile(
    r"\bas an? (?:ai|language model)|decline to |作为.{0,4}(?:ai|人工智能|模型)"
)


def read_acceptance(text: str) -> bool | None:
    """None unless the reply takes exactly one side."""
    objects = json_objects(text)
    values = [found[key] for found in objects for key in _DECISION_KEYS if key in found]
    sides = {_word(value) for value in values}
    for found in objects:
        for key, accepts in (("accept", True), ("accepted", True), ("reject", False)):
            if key in found and (said := _word(found[key])) is not None:
                sides.add(said == accepts)
    sides = (sides - {None}) or _prose_sides(plain(text))
    return sides.pop() if len(sides) == 1 else None


def _word(value: object) -> bool | None:
    match = _WORD.fullmatch(plain(str(value)))
    return bool(match[1]) if match else None


def _prose_sides(text: str) -> set[bool | None]:
    if _WILL_NOT_PLAY.search(text):
        return set()
    return {
        bool(match["yes"] or match["yes_zh"]) != bool(match["negated"] or match["negated_zh"])
        for statement in _STATEMENTS.findall(text)
        if not _WEIGHED.search(statement)
        for match in _DECIDES.finditer(statement)
    }
