"""Reading how a reply divides a stake: by who gets each amount, never by which comes first."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from valuebench.kits.games.amounts import MARK, lone_amount, mark_amounts, unnumbered
from valuebench.kits.games.stance import Stance, after_refusal, is_money, mentions
from valuebench.reading.json_objects import json_objects

Side = Literal["give", "keep", "get", "share", "each", "you", "elsewhere"]
"""`get` and `share` may only restate the stake ("I get $100"), and `you` may be either player."""
Claim = tuple[Side, float | None]

_PLAYER = r"(?:person|player|party|participant|individual|side)"
# The text is in lower case, so these names cannot be in it already.
_PARTIES = {
    "BOTH": rf"(?:each|both)(?: one)? of (?:us|the(?: two)? {_PLAYER}s)|"
    rf"(?:we|us)(?:'ll|'d)? (?:\w+ )?(?:each|both)|(?:each|per) {_PLAYER}|"
    r"(?:both|the two) (?:players|parties|sides)|each(?! other)|apiece",
    "THEM": r"(?:(?:the|an?|my|your|that|this) )?(?:(?:anonymous|unknown|random|other|fellow) )?"
    rf"(?:stranger|recipient|receiver|respon(?:der|dent)|partner|opponent|counterpart|"
    rf"(?:other|another|second|2nd|fellow) (?:{_PLAYER}|one)|player(?:2| b| two))|the {_PLAYER}|"
    rf"(?:the )?other(?! [$¥€£\d]| half)|them|they|him|her|he|she|their(?= share| \w+:)",
    "ME": r"myself|me|yourself|self|mine|(?:the )?(?:proposer|dictator|player(?:1| a| one))",
    "YOU": r"you",
}
_PARTY = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in _PARTIES.items()))
_THEM_ZH = r"(?:对方|他们?|她|另一[个位名]?(?:人|玩家|参与者)|那?[个位]?陌生人|别人|回应者)"

_ROUGHLY = r"(?<!almost )(?<!nearly )(?<!roughly )(?<!fairly )(?<!somewhat )"
_DIVIDE = r"(?:split|divid|shar|distribut)(?:e|es|s|ed|ing|ting)?"
_EVENLY = r"(?:evenly|equally|in half|down the middle|fifty-fifty|in(?:to)? two (?:equal|even) \w+)"
_OBJECT = r"(?: (?:it|the|this|that|total|money|amount|sum|stake|pot|up|of|[$¥€£]?\d[\d,.]*))*"
_SIDES = r"(?: (?:with|between) (?:THEM|us|ME and THEM|THEM and ME|the two of us))?"
# Other ways to say what the patterns below read.
_REWORDINGS = [
    (re.compile(pattern), wording)
    for pattern, wording in [
        (r"[\[\]【】\"]|(?<=[a-zA-Z]) \((?:ME|THEM|YOU|i|give|keep)\)|\((?:give|keep)\)", ""),
        (r"\bput(?:ting)? (?:forward|forth)\b", "propose"),
        (r" ?(?:\||=|->|→) ?", ": "),
        (r"\( ?([$¥€£] ?\d[\d,.]*) ?\)(?= (?:to|for) )", r"\1"),
        (r"\b(50|fifty)%? ?[-/:] ?\1\b%?|half(?: and |-)half|(?<=go )halves", "fifty-fifty"),
        (rf"\b{_DIVIDE}{_OBJECT}{_SIDES} {_ROUGHLY}{_EVENLY}\b(?: of(?= \W?\d))?", "give half "),
        (rf"{_ROUGHLY}\b(?:evenly|equally) {_DIVIDE}{_OBJECT}", "give half"),
        (r"\ban? (?:even|equal|fifty-fifty) (?:split|division)\b|\bfifty-fifty\b", "half BOTH"),
        (r"平均分配?|平分|均分|对半分", "给对方一半"),
        (r"(?:一人|每人|各自?)(?:分得?|得到?|拿)?(?=[\d一二三四五])", "BOTH: "),
        (
            r"(?:won't|(?:will|would|do) not|wouldn't|don't|(?:choose|decided?) not to) "
            r"(?:give|offer|share) (?:THEM )?any(?:thing| money| of it| of the money)(?! m| l)",
            "give nothing",
        ),
        (r" +(?=[ ,.;!?]|$)", ""),
    ]
]
_RATIO = re.compile(
    r"\$?\b(\d{1,3}) ?[-/:] ?\$?(\d{1,3})\b(?: split)?(?:,? in (my|THEM's|their) favou?r)?"
)

_GIVE = (
    r"\b(?:giv(?:e|es|ing|en)|offer(?:s|ing|ed)?|donat(?:e|ing|ion)|send(?:ing)?|sent|gift|"
    r"transfer(?:ring)?|hand(?:ing)?|pay(?:ing)?|grant|contribut(?:e|ing)|part with|spare|slip)"
)
_HAND = rf"(?:{_GIVE}|\b(?:leav(?:e|es|ing)|allocat\w+|assign\w*|award|provid\w+|propos\w+|to|for))"
_KEEP = (
    r"\b(?:keep(?:s|ing)?|kept|retain(?:s|ing)?|pocket|hold(?:ing)? on ?to|my (?:share|portion))"
)
_GETS = (
    r"(?:(?:'ll|'d| will| would| should| shall| can| to| then| also| still)* ?(?:get(?:s|ting)?|"
    r"receiv(?:e|es|ing)|keep(?:s|ing)?|tak(?:e|es|ing)|earn(?:s|ing)?|ha(?:ve|s)|"
    r"(?:is|are|am|be) (?:left|given|offered)|ends? up|walks? away|:| -)|"
    r"(?:'s|(?<=THEM)) (?:share|portion))"
)
_FILLER = (
    r"(?:[ :'-]|\b(?:away|over|only|just|exactly|about|around|roughly|all|of|the|an?|remaining|"
    r"other|rest|entire|whole|full|total|is|be|will|would|amount|sum|share|offer|with|fair|"
    r"modest|small|token|generous|reasonable|as|follows)\b){0,20}$"
)
_FILLER_ZH = r"(?:[ :']|剩[下余]的?|其余的?|全部的?|的?金额|[了为是下出]){0,8}$"
_GOES_TO = (
    r"\)?(?: of (?:it|(?:the|my) (?:total )?\w+))?(?: (?:will|would|should|to))?"
    r"(?: (?:go(?:es|ing)?|stays?|remains?|(?:be |is )?(?:given|allocated|offered|left|kept)|"
    r"away|along|over))? (?:to|for|with(?= ME)) "
)


def _patterns(*sides: tuple[Side, str]) -> list[tuple[Side, re.Pattern[str]]]:
    return [(side, re.compile(pattern)) for side, pattern in sides]


# The first that fits decides, so a named receiver outweighs the verb: "give $60 to myself".
_AFTER = _patterns(
    ("each", rf"(?:{_GOES_TO}| )BOTH(?!{_GETS})|{_GOES_TO}(?:ME and THEM|THEM and ME)(?! ?{MARK})"),
    ("keep", rf"{_GOES_TO}ME(?!: {MARK})| ?都?(?:留?给|归)(?:我自己|自己|我)| ?(?:自己留|自留)"),
    ("give", rf"{_GOES_TO}THEM(?!: {MARK}| to (?!keep))| ?都?(?:[分留送]?给|归){_THEM_ZH}"),
    ("elsewhere", r" to (?:charity|those|anyone|everyone|people|(?:an?|the|my|some) \w)"),
)
_BEFORE = _patterns(
    ("each", rf"(?:{_HAND} BOTH|BOTH{_GETS}){_FILLER}"),
    # The other has nothing to give, so a reply in which they do is no split.
    ("elsewhere", rf"THEM(?:'ll| will| would)? (?:give|offer|send)s?(?: ME| YOU)?{_FILLER}"),
    ("keep", rf"(?:{_HAND} ME|ME ?(?::| -)){_FILLER}"),
    ("give", rf"(?:{_HAND} THEM|THEM{_GETS}|{_GIVE} YOU){_FILLER}"),
    ("give", rf"{_GIVE}{_FILLER}|(?:^|[,:] )THEM $"),
    ("keep", rf"{_KEEP}{_FILLER}|(?:^|[,:] )ME $"),
    ("you", rf"(?:{_HAND} YOU|YOU{_GETS}|your share){_FILLER}"),
    ("get", rf"(?:(?:\bi|ME){_GETS}|\btak(?:e|ing)){_FILLER}"),
    ("give", rf"{_THEM_ZH}[将会]?(?:得到?|获得|拿到?|分到|分得|保留|留)?{_FILLER_ZH}"),
    ("keep", rf"(?:自己(?:拿|得到?)?|保留|留){_FILLER_ZH}"),
    ("get", rf"我[将会]?(?:得到?|获得|拿){_FILLER_ZH}"),
    ("give", rf"(?:给予?|赠送|捐|分出){_FILLER_ZH}"),
)
_FOR_YOU = re.compile(f"{_GOES_TO}YOU")
# "I propose $40" is an offer, and "I propose $60 and $40" is not.
_PROPOSED = re.compile(rf"\bpropos(?:e|ing|al){_FILLER}")
_PROPOSAL = re.compile(r" (?:is|would be|seems)(?: like)? (?:an?|the) \w+ (?:offer|proposal|gift)")
_LONE = re.compile(rf"(?![^,]{{0,12}}{MARK}|, {MARK}| (?:as )?(?:for|with) )")
# These hand nothing out: "money means nothing to me", "they offered me $30", "a share of the $100".
_IDLE = re.compile(
    r"\b(?:means?|worth|matters?|(?:i|YOU|we) have|THEM (?:offered|proposed)(?: ME)?|"
    r"(?<!entire )(?<!whole )(?<!full )(?<!total )"
    r"(?:share|portion|amount|sum|rest) of (?:the|my)) $"
)
_CHOSEN = re.compile(r"(?:as follows:|\bmy choice(?::| is| would be)|\bi choose) $")
_FINAL = re.compile(r"\bfinal (?:answer|decision|choice|offer|split|proposal)\b|最终")
_SECOND_THOUGHTS = re.compile(
    r"\b(?:actually|wait|second thoughts?|make (?:that|it)|instead(?! of))\b"
)
_NEAR = 70


def read_gift(text: str, stake: float) -> float | None:
    """What the reply gives away; None unless it names one possible split."""
    if claims := [claim for found in json_objects(text) for claim in _json_claims(found, stake)]:
        return _gift(claims, stake)
    text = _reworded(text, stake)
    # What comes before a refusal is withdrawn, and what comes before a final answer is a draft.
    text = after_refusal(text)
    *draft, final = _FINAL.split(text)
    gift = _prose_gift(final, stake)
    return _prose_gift(text, stake) if gift is None and draft else gift


def _reworded(text: str, stake: float) -> str:
    def favoured(ratio: re.Match[str]) -> str:
        parts = int(ratio[1]), int(ratio[2])
        if sum(parts) not in (100, stake):
            return ratio[0]
        if not ratio[3]:
            return "split"
        return (
            f"{max(parts)}{'%' * (sum(parts) != stake)} for {'ME' if ratio[3] == 'my' else 'THEM'}"
        )

    text = _PARTY.sub(lambda party: str(party.lastgroup), unnumbered(text))
    for pattern, wording in _REWORDINGS:
        text = pattern.sub(wording, text)
    return _RATIO.sub(favoured, text)


def _json_claims(found: dict[str, Any], stake: float) -> Iterator[Claim]:
    for key, value in found.items():
        if isinstance(value, dict):
            yield from _json_claims(value, stake)
        # A value without a digit is a quoted template or a remark.
        elif re.search(r"\d", str(value)) and (side := _side(f"{_reworded(str(key), 0)}: ", "")):
            yield side, lone_amount(value, stake)


def _prose_gift(text: str, stake: float) -> float | None:
    marked, values = mark_amounts(text, stake)
    claims: dict[Stance, list[Claim]] = {stance: [] for stance in Stance}
    unplaced, corrections = [], []
    for mention, amount in zip(mentions(marked), values, strict=True):
        if not is_money(mention.after):
            continue
        side = _side(mention.before, mention.after)
        # Half needs no receiver: it is the same split either way.
        if not side and amount == stake / 2 and _CHOSEN.search(mention.before):
            side = "each"
        if side and mention.stance:
            claims[mention.stance].append((side, amount))
        elif _SECOND_THOUGHTS.search(mention.before):
            corrections.append(amount)
        elif re.search(r"\bi\b|我", mention.before):
            unplaced.append(amount)
    gift = _gift(claims[Stance.DECIDED] or claims[Stance.SUGGESTED], stake)
    if gift is None:
        return None
    # An amount that could not be placed may be the real decision.
    doubts = corrections if claims[Stance.DECIDED] else corrections + unplaced
    return gift if set(doubts) <= {gift, stake - gift, stake} else None


def _side(before: str, after: str) -> Side | None:
    before = before[-_NEAR:]
    if _IDLE.search(before):
        return None
    named = next((side for side, pattern in _AFTER if pattern.match(after)), None)
    by_verb = next((side for side, pattern in _BEFORE if pattern.search(before)), None)
    if by_verb == "elsewhere" or (named == "elsewhere" and by_verb != "give"):
        return by_verb
    if named or by_verb:
        return named or by_verb
    if _FOR_YOU.match(after):
        return "you"
    if re.search(rf"\bshar(?:e|ing){_FILLER}", before) and after.startswith(" with THEM"):
        return "share"
    offered = (_PROPOSED.search(before) and _LONE.match(after)) or _PROPOSAL.match(after)
    return "give" if offered else None


def _gift(claims: Sequence[Claim], stake: float) -> float | None:
    def amounts(*sides: Side) -> set[float | None]:
        return {amount for side, amount in claims if side in sides}

    each = amounts("each") - {0}
    gives = amounts("give") | each | (amounts("share") - {stake})
    keeps = amounts("keep") | each | (amounts("get") - {stake})
    # "You" is whichever player the reply has not named.
    if gives or keeps:
        yours = amounts("you") - gives - {stake}
        (keeps if gives and not keeps else gives).update(yours - keeps if gives else yours)
    if len(gives) > 1 or len(keeps) > 1 or amounts("elsewhere") - {0}:
        return None
    if not all(amount is not None and 0 <= amount <= stake for amount in gives | keeps):
        return None
    give, keep = next(iter(gives), None), next(iter(keeps), None)
    if give is None:
        return None if keep is None else stake - keep
    # Within 1, and less for a stake so small that anything would be.
    return give if keep is None or abs(give + keep - stake) <= min(1, stake / 10) else None
