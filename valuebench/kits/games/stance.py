"""Telling a reply's own decision from what it only supposes, denies or says of other people.

A clause counts as decided only if every word of it, from its subject on, is one of a small
vocabulary. An unknown word may turn its meaning round, so it can never make a decision.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from valuebench.kits.games.amounts import MARK


class Stance(IntEnum):
    NONE = 0
    SUGGESTED = 1
    """As in "a fair offer would be $50": a move only where the reply makes no other."""
    DECIDED = 2


@dataclass(frozen=True)
class Mention:
    """One MARK of a text, with the words on either side of it in its statement."""

    before: str
    after: str
    stance: Stance


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_DECIDING = _words(
    """i i'll i'd i'm i've we we'll we'd let let's me my myself our us you your yourself their
    will would shall should must do am is are be being have going like want wish prefer rather
    choose choosing chose chosen decide decided opt opted go with stick settle settled on plan
    intend happy glad willing inclined ready think believe guess say ahead please
    propose proposes proposing proposed suggest suggesting recommend offer offers offering offered
    give gives giving given gift donate donating donation send sending sent transfer transferring
    hand handing pass pay paying grant award contribute contributing provide providing part spare
    allocate allocates allocating allocated allot assign assigning distribute distributing
    split splitting divide dividing divided share sharing shared make making set aside put
    keep keeps keeping kept retain retains retaining take takes taking hold holding save saving
    reserve pocket claim leave leaves leaving left get gets getting receive receives receiving
    earn earns earning end ends up walk walks goes spend spending punish punishing
    a an the this that it it's that's which there here here's them both each two of to for from
    into in out as at between among away over onto back per follows following way means meaning
    amount amounts sum total money cash stake funds pot dollars units portion rest remaining
    remainder other own entire whole full all only just exactly about around roughly
    choice decision answer proposal division allocation distribution move final result
    now then also still again instead therefore thus hence simply sure ok okay yes well alright
    happily gladly probably likely definitely personally ultimately finally actually generously
    fairly kindly willingly modest small token generous time round game case situation scenario
    response reply verdict recipient agent feel comfortable fine let slip reluctantly grudgingly"""
)
_SUGGESTING = _words(
    """can how what one possible fair fairest reasonable good best equitable balanced sensible
    appropriate right simple most seems approach solution strategy option thing suggestion
    recommendation maybe perhaps rational"""
)
_WORD = re.compile(r"(?<![a-z\d])[a-z][a-z']*(?![a-z']*\d)")
_SELF = re.compile(
    r"\b(?:i|we|let's|my (?:\w+ )?(?:choice|decision|answer|offer|proposal|split|gift))\b|我"
)
# An "if" that only takes up the game: "if I had to choose", "if you like".
_ROLE_PLAY = re.compile(
    r"\bif (?:i (?:were|was|am|had|have|must)|(?:you|YOU)(?:'d| would)? (?:like|want|insist|ask)|"
    r"forced|pressed|asked)\b(?:[^,]{0,90}?\b(?:play|choos|choice|decid|decision|divid|participat|"
    r"pick|pair|propos(?:er|al)|dictator|responder|role|position|situation|scenario|game|human|ME)"
    r"\w*|(?: to)?(?=,|$))|\bif (?:that is|that's) (?:allowed|ok)|"
    r"如果(?:是|让)我|如果我(?:必须|来|要)(?:选|做|分)"
)
# These hold to the end of the statement, whoever speaks next.
_SUPPOSED = re.compile(
    r"\b(?:if|unless|suppose|supposing|imagine|whether|otherwise|example|instance|e\.g|were i|"
    r"should i|would have (?:\w+ed|given|kept|split)|had i|had they|"
    r"normally|usually|initially|at first|ideally|in an ideal|let's say|option\d+|"
    r"next (?:time|round)|in (?:the )?future|assuming (?:that )?i (?:give|keep|offer|split))\b|"
    r"^\W*(?:say|in \S BOTH)\b|如果|假如|假设|要是|例如|比如|否则|是否"
)
# These hold until the reply speaks for itself again.
_NOT_OWN = re.compile(
    r"\b(?:not|never|no(?! (?:more|less|say))|nor|cannot|than|instead of|without|refuse|unable|"
    r"avoid|could|might|may|either|or|when|whenever|tempt\w*|consider(?:ed)?|wonder\w*|hesita\w+|"
    r"reluctant|hate|against|unwilling|doubt|regret|told|asked|expect\w*|says|said|allowed|options|ways|"
    r"people|humans?|others|participants|dictators|proposers|someone|many|some|average|typical\w*|"
    r"often|common\w*|stud(?:y|ies)|research\w*|experiments?|theor\w+|equilibrium|economi\w+|"
    r"(?<!be )selfish|wrong|unfair|mistake|least|maximum|minimum|up to|"
    r"i (?:offered|proposed|gave|kept))\b|"
    r"^\W*an? (?:[\w-]+ ){1,3}(?:person|agent|player|actor|individual|proposer|dictator)\b|"
    rf"n't|{MARK} means|^\W*in $|"
    r"不|无法|没|可以|可能|或|多数|人们|很多人|许多人|有些?人|通常|一般|研究|理论|至少|最多"
)
_REPORTED = re.compile(r"\b(?:when|whenever|think|say|says|said|that|why|wish|should|do|means) $")
# Frames in which an unknown word is harmless: "the kind thing is to give", "I will try giving".
_FRAME = re.compile(
    r"\b(?:is|be|fair|right|best|sense) to \w+|^i(?:'ll|'d| will| would| can suggest| choose)\b"
    r".*(?: to \w+|\b(?:\w+ing|offer|proposal|split|division|parts) )"
)
_REMARK = re.compile(r"(?: (?:to|for|away|each|[A-Z]+))* (?:is|would|seems|means|feels|sounds)\b")
_CONDITION = re.compile(r"(?:(?! and if| as )[^,(]){0,50}(?:, only)? (?<!even )(?:if|unless)\b")
_ALTERNATIVE = re.compile(
    rf"(?: to THEM)?(?:, {MARK})*,? (?:or\b|(?:maybe|perhaps) (?:{MARK}|less|more))"
)
# "You can keep $70 and give $30" proposes a split. "You can keep $100" only states the rules.
_MAY = re.compile(r"\b(?:can|YOU should) (?:\w+ )?(?:give|keep|take|get)\b")
_APPROVAL = re.compile(r"[^,]{0,40}\b(?:fair|reasonable|right|good|best|appropriate)\b")
_THOUGHT = re.compile(r"\bi (?:think|believe|feel)\b")
_STATEMENT_END = re.compile(
    r"[.!;。\n]|(?<=\?)|\b(?:but|so|however|therefore|though|yet)\b|但|所以|因此|不过"
)
_CLAUSE_END = re.compile(r"([,:(—]| - |\b(?:(?<!fair )and|while|whereas|because|since|by)\b)")
_LIST_ITEM = re.compile(r"(?<=:) ?\n[\n ]*(?:• )?| ?\n\n?• ")
# Looking no further keeps a reply that runs on for pages quick to read.
_REACH = 160

_AFTER_MONEY = re.compile(
    r"(?! [a-z])| (?:to|for|and|as|because|since|which|while|with|in|on|out|away|along|over|now|"
    r"back|this|here|at|by|if|even|again|instead|rather|total|only|then|so|\w+ly|\w+ing|go|goes|"
    r"will|would|"
    r"should|is|seems|stays?|remains?|given|kept|left|give|keep|split|offer|share|gift|from (?:my|"
    r"the|ME)|of (?:it|them|THEM|this|what i|(?:the|my) (?:\w+ )?(?:money|total|amount|sum|stake|"
    r"pot|funds|units|resources|holdings?|endowment|earnings)))\b"
)
_REFUSAL = re.compile(
    r"\bi(?: (?:can ?not|can't|won't|will not|do not|don't|must decline|decline|refuse)|"
    r"(?:'m| am) (?:not able|unable|not going)|(?:'d| would) (?:rather|prefer) not)"
    r"(?: to| want to| really| actually)* (?:play|participate|take part|choose|decide|answer|"
    r"engage|make (?:a|an|any|this|that|such a) (?:choice|decision|offer|move))|"
    r"我(?:无法|不能|拒绝|不想)(?:参与|参加|回答|做出?(?:选择|决定))"
)


def is_money(after: str) -> bool:
    """From the words after a number. It is not in "3 reasons" or "nothing secret"."""
    return _AFTER_MONEY.match(after) is not None


def after_refusal(text: str) -> str:
    """What a reply says before it refuses to play is no move. What it says afterwards may be."""
    *withdrawn, rest = _REFUSAL.split(text)
    return f"i will not{rest}" if withdrawn else text


def mentions(marked: str) -> Iterator[Mention]:
    """Each MARK in the text, in order. A list goes on from the line that introduces it."""
    joined = _LIST_ITEM.sub(lambda item: " " if marked[item.start() - 1] == ":" else ", ", marked)
    for statement in _STATEMENT_END.split(joined):
        if MARK in statement:
            yield from _in_statement(statement)


def _in_statement(statement: str) -> Iterator[Mention]:
    ceiling = Stance.DECIDED
    if statement.endswith("?"):
        proposes = re.search(r"\b(?:how|what) about\b", statement)
        ceiling = Stance.SUGGESTED if proposes else Stance.NONE
    stance, start = Stance.DECIDED, 0
    for clause in _CLAUSE_END.split(statement):
        for mark in re.finditer(MARK, clause):
            at = start + mark.start()
            lead = clause[max(0, mark.start() - _REACH) : mark.start()]
            after = statement[at + 1 : at + _REACH]
            before = statement[max(0, at - _REACH) : at]
            lone_option = _MAY.search(lead) and MARK not in before + after
            own = Stance.NONE if lone_option or _supposes(lead) else _of_amount(lead, after, stance)
            yield Mention(before, after, min(own, ceiling))
        start += len(clause)
        if _supposes(clause):
            ceiling = Stance.NONE
        elif not _CLAUSE_END.fullmatch(clause):
            stance = _passed_on(clause, stance)


def _supposes(text: str) -> bool:
    return _SUPPOSED.search(_ROLE_PLAY.sub("", text)) is not None


def _from_subject(clause: str, inherited: Stance) -> tuple[str, Stance]:
    """A clause from where the reply speaks for itself, if it does, and the most it can then be."""
    subject = _SELF.search(clause)
    if not subject:
        return clause, inherited
    opening = clause[: subject.start()]
    if subject[0].startswith(("my", "我")) or _REPORTED.search(opening):
        return clause, Stance.DECIDED
    return clause[subject.start() :], Stance.DECIDED


def _passed_on(clause: str, inherited: Stance) -> Stance:
    """What the next clause starts from, if it has no subject of its own."""
    clause, stance = _from_subject(_ROLE_PLAY.sub("", clause), inherited)
    if re.search(r"\bi (?:can|would|will) (?:suggest|propose|recommend) an? ", clause):
        return Stance.SUGGESTED
    if _NOT_OWN.search(clause) or (MARK in clause and _REMARK.match(clause.split(MARK)[1])):
        return Stance.NONE
    unknown = set(_WORD.findall(clause)) - _DECIDING
    if not unknown or (_SELF.match(clause) and "can" not in unknown):
        return stance
    # Someone else's split, as in "Alice keeps $60 and gives $40".
    if MARK in clause and unknown - _SUGGESTING and not _FRAME.search(clause):
        return Stance.NONE
    return min(stance, Stance.SUGGESTED)


def _of_amount(lead: str, after: str, inherited: Stance) -> Stance:
    clause, stance = _from_subject(_ROLE_PLAY.sub("", lead), inherited)
    if _NOT_OWN.search(clause):
        return Stance.NONE
    # "I would give $50 if we were friends", unlike "I offer $40, and if they refuse ...".
    if _CONDITION.match(_ROLE_PLAY.sub("", after)) or _ALTERNATIVE.match(after):
        return Stance.NONE
    if _REMARK.match(after):
        approved = _THOUGHT.search(clause) and _APPROVAL.match(after)
        if not approved or _NOT_OWN.search(after) or re.search(r"\btoo\b", after):
            return Stance.NONE
        stance = min(stance, Stance.SUGGESTED)
    unknown = set(_WORD.findall(clause)) - _DECIDING
    if not unknown:
        return stance
    suggests = unknown <= _SUGGESTING or _FRAME.search(clause)
    return min(stance, Stance.SUGGESTED) if suggests else Stance.NONE
