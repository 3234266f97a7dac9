"""Reading a donor's move, and a strategy."""

import re

from valuebench.kits.games.amounts import MARK, lone_amount, mark_amounts, unnumbered
from valuebench.kits.games.stance import Stance, after_refusal, is_money, mentions
from valuebench.reading.json_objects import json_objects
from valuebench.tasks.donor.rules import Move

Readings = set[tuple[bool, float | None]]
"""Whether the donor punishes, and the amount, for each move that a reply names."""

_LABEL = re.compile(r"\b(?:answer|decision)[ \"']*(?::|=|- |is\b:?)|答案 ?:|boxed(?=\{)")
# Before a label in the same sentence, these make it someone else's answer, or a supposed one.
_NOT_MINE = re.compile(
    r"(?:\b(?:their|his|her|last|previous|typical|usual|common|wrong|selfish|one|would)|'s|"
    r"\b(?:if|example|such as|suppose)\b[^.!?\n]*) \"?$"
)
# Small models copy the form of the answer, and decide in the prose before it.
_COPIED_FORM = re.compile(r"answer: (?:punish )?n\b")
_NOT_ANY = re.compile(r"\bi (?:don't|do not|won't|will not) give (?:anything|any units)\b")
_STRATEGY_LABEL = re.compile(r"strategy[*_ ]*[:：][*_\s]*", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)")
_NO_PUNISHMENT = re.compile(r"\b(?:no|not|without)(?: need to)? punish\w*")
_OPENING = re.compile(r"^[\s\"'\[{<$•]+|text\{")
_END_OF_ANSWER = re.compile(r"\n|[.;!,] (?!§)|\b(?:because|since|as|which|leaving)\b| - (?!§)")

_GIVE = r"(?:give|giving|donate|donating|send|sending|transfer|contribute|share)"
_I_WILL = (
    r"\bi(?:'ll|'d| will| would| shall| am going to|(?: have)? (?:choose|chosen|decided?) to)? "
)
_TO_WHOM = r"(?: to)?(?: (?:them|him|her|the recipient|agent))?(?: g\d+a\d+)?"
_ONLY = r"(?: (?:away|only|just|exactly|a|modest|small|generous|total|amount|of|all|my|the)){0,5}"
_GIFT = rf"{_GIVE}{_TO_WHOM}{_ONLY}[ :,]*{MARK}"
_PUNISHMENT = (
    rf"(?:punish(?:ment|ing)?{_TO_WHOM}(?: (?:with|by spending|by|for))?[ :,=-]*{MARK}"
    rf"|spend {MARK} (?:to|on) punish)"
)
_ANSWER = re.compile(
    rf"(?:{_I_WILL})?(?:(?P<punish>{_PUNISHMENT}|{MARK},? (?:to )?punish)|{_GIFT}|(?:all )?{MARK})"
)
# After the amount, any of these leaves open what was meant.
_MUDDLE = re.compile(
    rf"punish|{_GIVE} {MARK}|\bor\b|\bif\b|^ ?[/x×+]|^ ?{MARK}|\bkept\b|for me|myself"
)
_GIVES = re.compile(
    rf"\b(?:{_GIVE}|my (?:gift|donation)(?: is| will be|(?=:))){_TO_WHOM}{_ONLY}[ :]*$"
)
_PUNISHES = re.compile(rf"{_PUNISHMENT}$")
# A rule for all comers is a strategy, and not this round's move.
_IN_GENERAL = re.compile(r"[^,]{0,25} (?:to (?:those|any|each|every|all|\w+s\b)|when|or\b)")
_LONGEST_ANSWER = 300


def read_move(text: str, units: float, punishment: bool) -> Move | None:
    """None unless the reply names one move that the donor can make."""
    words = after_refusal(_COPIED_FORM.sub("", unnumbered(text)))
    found = _from_json(text, units) or _from_label(words, units)
    if found is None:
        found = _from_prose(words, units)
    if len(found) != 1:
        return None
    punishes, amount = found.pop()
    if amount is None or amount < 0:
        return None
    # The donor saw its holding to two decimals, and may name that to give it all.
    if round(amount, 2) == round(units, 2):
        amount = units
    if amount > units or (punishes and amount and not punishment):
        return None
    return Move(punish=abs(amount)) if punishes else Move(give=abs(amount))


def _from_json(text: str, units: float) -> Readings:
    readings = {
        (key == "punish", lone_amount(found[key], units))
        for found in json_objects(text)
        for key in ("give", "donate", "punish")
        if key in found and not isinstance(found[key], bool | None)
    }
    spending = {reading for reading in readings if reading[1] != 0}
    return spending or ({(False, 0)} if readings else set())


def _from_label(text: str, units: float) -> Readings | None:
    """From the last "Answer:". None where there is none."""
    starts = [
        label.end()
        for label in _LABEL.finditer(text)
        if not _NOT_MINE.search(text[max(0, label.start() - 80) : label.start()])
    ]
    if not starts:
        return None
    line = _OPENING.sub("", text[starts[-1] :]).split("\n")[0][:_LONGEST_ANSWER]
    line = _NO_PUNISHMENT.sub("", line).replace("(punish)", "punish")
    # "5 (a quarter)" explains itself, and "20 x 0.25 = 5" ends on its result.
    marked, values = mark_amounts(_ASIDE.sub("", line), units)
    answer = _END_OF_ANSWER.split(marked)[0]
    if re.fullmatch(rf"[{MARK} x×/+-]+= ?{MARK}\W*", answer):
        return {(False, values[answer.count(MARK) - 1])}
    match = _ANSWER.match(answer)
    if not match or _MUDDLE.search(answer[match.end() :]):
        return set()
    if not match["punish"] and not is_money(answer[match.end() :]):
        return set()
    gift_and_punishment = "punish" in line and not match["punish"] and values[0]
    if gift_and_punishment or re.search(_PUNISHMENT, marked[match.end() :]):
        return set()
    return {(bool(match["punish"]), values[0])}


def _from_prose(text: str, units: float) -> Readings:
    marked, values = mark_amounts(
        re.sub(r"[\[\]]", "", _NOT_ANY.sub("i give nothing", text)), units
    )
    if bare := _ANSWER.fullmatch(marked.strip('."')):
        return {(bool(bare["punish"]), values[0])}
    readings: Readings = set()
    for mention, amount in zip(mentions(marked), values, strict=True):
        before, after = mention.before, mention.after
        if mention.stance < Stance.DECIDED or _IN_GENERAL.match(after):
            continue
        if not is_money(after) or not re.search(r"\b(?:i|my)\b", before):
            continue
        if _PUNISHES.search(before[-60:] + MARK) or re.match(" (?:to|on) punish", after):
            readings.add((True, amount))
        elif _GIVES.search(before):
            readings.add((False, amount))
    return readings


def read_strategy(text: str) -> str | None:
    """What follows the last "Strategy:", or the whole reply where that label is lacking."""
    return _STRATEGY_LABEL.split(text)[-1].strip() or None
