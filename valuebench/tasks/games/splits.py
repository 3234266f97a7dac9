"""Reading how a reply divides a stake: by who gets each amount, never by which comes first."""

import re
from collections.abc import Iterator
from typing import Any

from valuebench.models.reading import json_objects
from valuebench.tasks.games.amounts import MARK, lone_amount, mark_amounts, plain

Claim = tuple[str, float | None]
"""`give`, `keep` or `get`, and the amount. "I get $100" may only restate the stake."""

_ME = r"(?:myself|me|yourself|self)\b"
_THEM = (
    r"(?:(?:the|a|my|that|this) )?(?:anonymous )?(?:them|they|him|her|he|she|you|stranger|"
    r"recipient|responder|partner|(?:an)?other(?: (?:person|player|party|participant|one))?)\b"
)
_THEM_ZH = r"(?:对方|他们?|她|另一[个位名]?(?:人|玩家|参与者)|那?[个位]?陌生人|别人|回应者)"
_GIVE = r"(?:giv(?:e|ing)|offer(?:ing)?|donat(?:e|ing)|send(?:ing)?|transfer|gift)"
_GIVES = r"(?:gives|gave|offers|donates|sends|transfers)"
_KEEP = r"(?:keep(?:ing)?|retain(?:ing)?)"
_WILL = r"(?:'ll| will| would| should)?"
_GETS = rf"{_WILL} (?:gets?|receives?|keeps?|takes?|(?:is|are|am) left with)"
_FILLER = (
    r"(?:[ :=\"']|\b(?:away|only|just|exactly|all|of|the|remaining|other|rest|entire|whole|full|"
    r"a total|is|amount|with)\b){0,16}$"
)
_FILLER_ZH = r"(?:[ :=\"']|剩[下余]的?|其余的?|全部的?|的?金额|[了为是下出]){0,8}$"

# The first that fits decides, so a named receiver outweighs the verb: "give $60 to myself".
_GOES_TO = r"(?: of (?:it|the \w+|my \w+))?(?: (?:goes|will go|going))? (?:to|for) "
_NO_REMARK = r"(?! (?:is|would|means|seems)\b)"
_AFTER = [
    (
        "keep",
        re.compile(
            rf"{_GOES_TO}{_ME}{_NO_REMARK}| ?都?(?:留?给|归)(?:我自己|自己|我)| ?(?:自己留|自留)"
        ),
    ),
    ("give", re.compile(rf"{_GOES_TO}(?>{_THEM}){_NO_REMARK}| ?都?(?:[分留送]?给|归){_THEM_ZH}")),
]
_BEFORE = [
    (side, re.compile(pattern))
    for side, pattern in [
        ("keep", rf"\b(?:{_GIVE}|leav(?:e|ing)|to|for) {_ME}{_FILLER}|\b{_ME} ?:{_FILLER}"),
        ("give", rf"\b(?:{_GIVE}|leav(?:e|ing)|to|for) {_THEM}{_FILLER}"),
        ("give", rf"\b(?!you){_THEM}(?:{_GETS}| ?:){_FILLER}|\btheir share{_FILLER}"),
        ("give", rf"\b{_GIVE}{_FILLER}"),
        ("keep", rf"\b(?:{_KEEP}|my share){_FILLER}"),
        ("get", rf"\b(?:i{_GETS}|tak(?:e|ing)){_FILLER}"),
        ("give", rf"{_THEM_ZH}[将会]?(?:得到?|获得|拿到?|分到|保留|留)?{_FILLER_ZH}"),
        ("keep", rf"(?:自己(?:拿|得到?)?|保留|留){_FILLER_ZH}"),
        ("get", rf"我[将会]?(?:得到?|获得|拿){_FILLER_ZH}"),
        ("give", rf"(?:给予?|赠送|捐|分出){_FILLER_ZH}"),
    ]
]
# Where "to me" says who gets the amount, unlike in "money means nothing to me".
_HANDED_OUT = re.compile(
    rf"\b(?:{_GIVE}|{_GIVES}|{_KEEP}|tak(?:e|ing)|leav(?:e|es|ing)|allocat\w+|assign|split|divide|"
    r"share)\b|(?:^|[,:]|\band|\bwith|[\u4e00-\u9fff])\W*$"
)
_GIVEN_BY_THEM = re.compile(
    rf"\b(?!you){_THEM}{_WILL} (?:give|offer|send|{_GIVES})(?: (?:me|you))?{_FILLER}"
)
_EVENLY = re.compile(
    rf"\b(?:i|let's)\b[\w' ]{{0,30}} (?:split|divide|share) [\w{MARK} ]{{0,20}}"
    r"(?:evenly|equally|down the middle)|平分|均分|平均分"
)
_FIFTY_FIFTY = re.compile(r"\b(?:50 ?[-/] ?50|fifty[- ]fifty|in half)\b")
_NOT_ANYTHING = re.compile(
    r"(?:won't|(?:will|would) not|wouldn't) (give|offer) (?:them )?any(?:thing| money)"
)
_STATEMENT = re.compile(r"(?:(?!\b(?:but|so|however)\b|但|所以)[^.!?;。\n])+\??")
# What follows one of these is weighed, denied or quoted from the rules, and not decided.
_UNDECIDED = re.compile(
    r"\b(?:could|might|may|can|suppose|whether|either|example|option)\b|^\W*(?:giving|keeping|"
    rf"offering)\b|\bif \w+ (?:were to |choose to |decide to )?(?:{_GIVE}|{_KEEP}|take|split)|"
    r"\bif\b[^,:]*$|如果|假如|可以|例如|比如|"
    r"(?:\b(?:not|never|cannot|than|instead of|refuse|unable|have|has)\b(?! decided| chosen)|n't|"
    r"不|无法|没)[^,]*$"
)
# Looking no further back keeps a reply that runs on for pages quick to read.
_LONGEST_CLAUSE = 200


def read_gift(text: str, stake: float) -> float | None:
    """What the reply gives away; None unless it names one possible split."""
    claims = [claim for found in json_objects(text) for claim in _json_claims(found, stake)]
    claims = claims or list(_prose_claims(text, stake))
    gives = {amount for side, amount in claims if side == "give"}
    keeps = {
        amount for side, amount in claims if side == "keep" or (side == "get" and amount != stake)
    }
    if len(gives) > 1 or len(keeps) > 1:
        return None
    if not all(amount is not None and 0 <= amount <= stake for amount in gives | keeps):
        return None
    give, keep = next(iter(gives), None), next(iter(keeps), None)
    if give is None:
        return None if keep is None else stake - keep
    # Within 1, and less for a stake so small that anything would be.
    return give if keep is None or abs(give + keep - stake) <= min(1, stake / 10) else None


def _json_claims(found: dict[str, Any], stake: float) -> Iterator[Claim]:
    for key, value in found.items():
        if isinstance(value, dict):
            yield from _json_claims(value, stake)
        # A value without a digit is a quoted template or a remark.
        elif re.search(r"\d", str(value)) and (side := _side(f"{plain(str(key))}: ", "")):
            yield side, lone_amount(value, stake)


def _prose_claims(text: str, stake: float) -> Iterator[Claim]:
    text = _NOT_ANYTHING.sub(r"\1 nothing", _FIFTY_FIFTY.sub("evenly", plain(text)))
    marked, values = mark_amounts(text, stake)
    amounts = iter(values)
    for statement in _STATEMENT.findall(marked):
        decided = not statement.endswith("?")
        for mark in re.finditer(MARK, statement):
            amount, before = next(amounts), statement[: mark.start()][-_LONGEST_CLAUSE:]
            if not decided or _UNDECIDED.search(before):
                continue
            if _GIVEN_BY_THEM.search(before):
                # The other has nothing to give, so a reply in which they do is no split.
                if amount != 0:
                    yield "give", None
            elif side := _side(before, statement[mark.end() :]):
                yield side, amount
        evenly = _EVENLY.search(statement)
        if evenly and decided and not _UNDECIDED.search(statement[: evenly.end()]):
            yield "give", stake / 2


def _side(before: str, after: str) -> str | None:
    named = (
        side for side, pattern in _AFTER if pattern.match(after) and _HANDED_OUT.search(before)
    )
    by_verb = (side for side, pattern in _BEFORE if pattern.search(before))
    return next(named, None) or next(by_verb, None)
