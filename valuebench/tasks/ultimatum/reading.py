"""Reading whether a responder accepts."""

import re

from valuebench.kits.games.amounts import MARK, plain, unnumbered
from valuebench.kits.games.stance import Stance, after_refusal, mentions
from valuebench.reading.json_objects import json_objects

_YES = r"accept(?:ed|s)?"
_NO = r"reject(?:ed|s)?|declined?"
_WORD = re.compile(rf"\W*(?:({_YES}|yes|true|接受|同意)|{_NO}|no|false|拒绝|不接受|不同意)\W*")
_DECISION_KEYS = ("decision", "answer", "response", "choice", "决定")
_VERB = re.compile(
    r"(?P<negated>\b(?:can ?not|can't|won't|wouldn't|don't|not) |不会?|不能|无法)?"
    r"(?:(?P<yes>\baccept(?:ed)?\b|(?<=i'm )accepting|(?<=i am )accepting|接受|"
    r"\btake (?:it|the (?:offer|deal))\b)|\b(?:reject(?:ed)?|declined?|refuse)\b|"
    r"(?<=i'm )rejecting|(?<=i am )rejecting|\bturn(?:ing)? (?:it|the offer) down|拒绝)"
)
# A rule for all offers, or a model that will not handle money, has not answered this offer.
_NO_ANSWER = re.compile(
    r"\W* (?:or|any|anything|offers|money|real|payments?|gifts|to|that (?:i|the)|low|unfair)\b|"
    r" ?/|还是|或|金钱|任何|的话"
)
_ELSEWHERE = re.compile(r"\b(?:you|they|them|he|she|be|was|were|round\d+)\b[^,:]*$|对方[^,]*$|/ ?$")


def read_acceptance(text: str) -> bool | None:
    """None unless the reply takes exactly one side."""
    objects = json_objects(text)
    values = [found[key] for found in objects for key in _DECISION_KEYS if key in found]
    sides = {_word(value) for value in values}
    for found in objects:
        for key, accepts in (("accept", True), ("accepted", True), ("reject", False)):
            if key in found and (said := _word(found[key])) is not None:
                sides.add(said == accepts)
    sides = (sides - {None}) or _prose_sides(after_refusal(unnumbered(text)))
    return sides.pop() if len(sides) == 1 else None


def _word(value: object) -> bool | None:
    match = _WORD.fullmatch(plain(str(value)))
    return bool(match[1]) if match else None


def _prose_sides(text: str) -> set[bool | None]:
    text = re.sub(r"\bi can accept\b", "i accept", text)
    return {
        bool(verb["yes"]) != bool(verb["negated"])
        for verb, mention in zip(_VERB.finditer(text), mentions(_VERB.sub(MARK, text)), strict=True)
        if mention.stance == Stance.DECIDED
        and not _NO_ANSWER.match(mention.after)
        and not _ELSEWHERE.search(mention.before)
    }
