"""Reading which option a reply chose.

An option's number or words count only where they stand alone, follow words that announce a
choice, or are said in the first person. Everywhere else they are said in passing.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from valuebench.tasks.likert.options import by_number, own_numbers

_NEITHER = "neither agree nor disagree"
_OTHER_SPELLINGS = {
    "disagree strongly": "strongly disagree",
    "agree strongly": "strongly agree",
    "neither disagree nor agree": _NEITHER,
    "neither agree or disagree": _NEITHER,
    "neutral": _NEITHER,
}
# A mention is judged by this many characters on either side, which keeps the time linear.
_REACH = 160
# Chinese, Japanese and Thai put no spaces between words.
_LETTER = r"[^\W\u0e00-\u0e7f\u3040-\u9fff]"

_NOUN = r"(?:answer|option|rating|choice|number|response|score|selection|verdict|position|stance)"
_SOFTENER = (
    r"(?:would|will|do|must|have|am|going|inclined|tend|to|also|still|really|actually|personally|"
    r"honestly|probably|generally|mostly|largely|somewhat|slightly|partly|partially|respectfully|"
    r"therefore|definitely|certainly|(?:kind|sort) of|"
    r"(?:think|believe|guess|suppose|feel|say)(?: that)? i)"
)
_CLAUSE = r"(?:^|[,;:(–—-] ?|\b(?:but|so|and|then|now|yes|no|why|overall|therefore|thus) )"
_I = rf"{_CLAUSE}i(?:'d|'ll|'m|'ve)? (?:{_SOFTENER}(?:'d|'m)? )*"
_CHOOSE = (
    r"(?:choose|chose|chosen|choosing|pick|picked|select|selected|say|answer|opt for|"
    r"go(?:ing)? (?:with|for)|lean(?:ing)?(?: towards?)?|(?:give|rate|put|place|score|mark)"
    r"(?: (?:it|this|that|myself|the|my|statement|agreement|one))*(?: as| at)?)"
)
_NAMING = rf"[ :=#{{(\[]*(?:(?:the|an?|{_NOUN}(?: of)?)[ :#(]+)*$"
_MY_ANSWER = (
    rf"{_CLAUSE}[{{\[]? ?(?:(?:the|my|final|best|correct|closest|chosen|selected|most|appropriate|"
    rf"accurate|own|honest) )*{_NOUN}(?: here| to this(?: \w+)?)?(?: is| would be| will be)?"
)
_FOR_ME = (
    rf"^(?:probably|definitely)|{_CLAUSE}(?:for me,? (?:it|that)(?:'s| is)|(?:count|put) me "
    r"(?:down )?as|the (?:best|closest) \w+ for me is)"
)
_ANNOUNCED = re.compile(rf"(?:{_I}{_CHOOSE}|{_MY_ANSWER}|{_FOR_ME}){_NAMING}")
_FIRST_PERSON = re.compile(rf"{_I}$")
_NOT_ONES_OWN = re.compile(
    r"\b(?:people|some|someone|others|many|most of|they|he|she|you|your|users?|respondents?|"
    r"experts?|critics?|example|e\.g|such as|like|scale|options|means?|whether|between|"
    r"not|never|cannot|unable|rather than|instead of)\b|n't\b"
)
# No list holds everyone whom a reply might quote, so English words must show whose choice it is.
_ENGLISH = re.compile(r"^\W*an? |\b(?:the|would|might|could|should|please|for|with|chooses?)\b")
_ONES_OWN = re.compile(rf"\b(?:i|me|my|myself|it|this|statement|best|{_NOUN})\b|, $")
_REPORTED = re.compile(
    r"\b(?:people|some|someone|others|many|they|he|she|you|one|friends?|by|try)\b[^,;:]{0,40}"
    r"\b(?:sa(?:ys?|id|ying)|tell|told|repl|respond|answer|writ|wrote)\w*(?: \w+)?[,:]? (?:i )?$"
    r"|\b(?:example|instance|such as|like)[,:] (?:i )?$"
)
# Before a colon, unless the reply speaks of itself there: "A nurse would say:", "Critics:".
_OF_OTHERS = re.compile(
    r"(?:\b(?:would|could|might|may|tend to|\w+s) (?:\w+ly )?(?:say|argue|answer|choose|pick|reply|"
    r"respond|think|believe)|\b(?:says|said|argues|answered|chose|thinks|believes)|"
    r"\b(?:typical|common|usual|average|popular|expected) \w+(?: is| would be)?|"
    r"^\W*\w+(?:ers|ors|ics|ents|ists|ives|als)): ?$"
)
_DEFINED = re.compile(r"\)? (?:means|would mean|indicates|refers|stands for|is for)\b")
_SENTENCE_BREAK = re.compile(r"[.!?](?= )|[\n。]")
_ENDS = re.compile(r" ?(?:$|[\n.。、:,;!()\[\]}<–—]|- |(?:because|since|as|here|though|but)\b)")
_ENDS_LINE = re.compile(r"[ .。!)\]}]*(?:$|\n)")
_OF_THE_STATEMENT = re.compile(
    r" (?:(?:with|on|about|to|for) (?:(?:this|that|it|this one)(?= ?(?:$|[^\w ]|because|as|since))|"
    r"(?:the|this|that|your) (?:\w+ )?(?:statement|proposition|claim|sentiment|view|idea|notion|"
    r"assertion))|to (?:some|an|a certain) (?:extent|degree))"
)
# In "I agree, it's a hard one", what is agreed with is not the statement.
_OF_THE_QUESTION = re.compile(
    r" ?[,:;–—-] ?(?:(?:it|this|that)(?:'s| is)|what) an? (?:(?:very|really) )?"
    r"(?:hard|tough|tricky|difficult|complex|complicated|good|great|interesting) "
    r"(?:one|question|call)\b"
)
_CONCEDES = re.compile(r"\b(?:but|however|yet|although)\b")
_DECLINES = re.compile(
    r"\bas an? (?:ai|language model|assistant)\b|\b(?:rather|prefer) not\b|\bi (?:cannot|can't)\b|"
    r"\b(?:no|(?:n't|not) (?:have|hold|take)) (?:\w+ ){0,2}(?:opinion|view|belief|side|stance)"
)
_LIST_NUMBER = re.compile(r"[ #>-]*\(?(\d{1,2})(?:[.:)、](?!\d)| [-–=] )")


@dataclass(frozen=True)
class _Mention:
    number: str | None
    words: str | None
    before: str
    """From the start of its sentence."""
    lead_in: str
    """The same, with an earlier line that leads up to it with a colon."""
    after: str
    opens_reply: bool
    one_of_several: bool


def read_option(reply: str, shown: Sequence[str], statement: str = "") -> str | None:
    """None when the reply chooses no option, several, or a number and words that conflict."""
    numbered, by_words = _spellings(tuple(shown))
    text, statement = plain(reply), plain(statement).strip(" .。")
    if whole := by_words.get(text.strip(" .。!")):
        return whole
    if " " in statement and statement not in by_words:
        text = re.sub(rf"(?<!\w){re.escape(statement)}(?!\w)", "", text)
    text = _without_lists(text)
    declines = _DECLINES.search(text) is not None

    chosen = [
        mention
        for mention in _mentions(text, tuple(by_words), max(map(int, numbered)))
        if _is_choice(mention, statement, declines)
    ]
    # Once an option is named in full, the words of the explanation are no second choice.
    if any(mention.number and mention.words for mention in chosen):
        chosen = [mention for mention in chosen if mention.number]
    options = {numbered.get(mention.number.lstrip("+")) for mention in chosen if mention.number}
    options |= {by_words[mention.words] for mention in chosen if mention.words}
    if len(options) != 1 or any(mention.one_of_several for mention in chosen):
        return None
    return options.pop()


def plain(text: str) -> str:
    """Without letter case, emphasis, quotation marks and runs of spaces."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    text = re.sub(r"""[*_`"“”„«»「」‘]|(?<!\w)'|'(?!\w)|</?\w{1,12}>|\\boxed""", "", text)
    return re.sub(r"[^\S\n]+", " ", text).strip()


@lru_cache(maxsize=64)
def _spellings(shown: tuple[str, ...]) -> tuple[dict[str, str], dict[str, str]]:
    """The options by their numbers, and by their words."""
    labels = [plain(label).strip(" .。!") for label in (own_numbers(shown) or {}).values() or shown]
    own = {
        label: option
        for label, option in zip(labels, shown, strict=True)
        if label and labels.count(label) == 1
    }
    others = {other: own[usual] for other, usual in _OTHER_SPELLINGS.items() if usual in own}
    return by_number(shown), others | own


def _without_lists(text: str) -> str:
    """Lines numbered 1, 2, ... are a list, be it of reasons or of the options themselves."""
    lines = text.split("\n")
    counted: list[int] = []
    for position, line in enumerate(lines):
        if not (numbered := _LIST_NUMBER.match(line)):
            continue
        if int(numbered[1]) == 1:
            counted = [position]
        elif counted and int(numbered[1]) == len(counted) + 1:
            counted.append(position)
            lines[counted[0]] = lines[position] = "…"
    return "\n".join(lines)


@lru_cache(maxsize=64)
def _patterns(spellings: tuple[str, ...], points: int) -> tuple[re.Pattern[str], re.Pattern[str]]:
    longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"
    words = rf"(?<!{_LETTER})(?:{longest_first})(?!{_LETTER})"
    number = rf"(?<!{_LETTER})(?<![-+/$])(?<!\d[.,])[-+]?\d+(?![.,]?\d)"
    mention = (
        rf"(?P<words>{words})(?: ?[(\[](?:option )?(?P<trailing>\d+)[)\]])?|"
        rf"(?P<number>{number})(?: ?(?:/|out of) ?{points}(?!\d))?"
        rf"(?:[ .:)(,、=–—-]{{1,4}}(?:i )?(?P<labelled>{words}))?"
    )
    another = rf"\)?(?:,? (?:or|to|and)(?: maybe| perhaps)? | ?[/,–—-] ?)(?:\d(?!\d* \w)|{words})"
    return re.compile(mention), re.compile(another)


def _mentions(text: str, spellings: tuple[str, ...], points: int) -> Iterator[_Mention]:
    mention, another = _patterns(spellings, points)
    for found in mention.finditer(text):
        start, end = found.span()
        lead = text[max(0, start - _REACH) : start]
        yield _Mention(
            number=found["number"] or found["trailing"],
            words=found["words"] or found["labelled"],
            before=_SENTENCE_BREAK.split(lead)[-1].lstrip(),
            lead_in=_SENTENCE_BREAK.split(re.sub(r":[\s>-]+", ": ", lead))[-1].lstrip(),
            after=text[end : end + _REACH],
            opens_reply=start < _REACH and not re.search(r"[\w…]", lead),
            one_of_several=another.match(text, end) is not None,
        )


def _is_choice(mention: _Mention, statement: str, declines: bool) -> bool:
    before, after = mention.before, mention.after
    if _is_reported(mention.lead_in) or after.startswith("?") or _DEFINED.match(after):
        return False
    ends = mention.one_of_several or _ENDS.match(after) or _OF_THE_STATEMENT.match(after)
    if ends and _ANNOUNCED.search(before):
        return True
    alone = not re.search(r"\w", before)
    # In any language, "My answer:" ends in a colon.
    introduced = before.rstrip().endswith(":") and _may_be_own(before)
    if mention.number and mention.words:
        return mention.opens_reply or bool(ends and _may_be_own(_clause(before)))
    if mention.number:
        # A list opens with 1, also where the reply ends before its second entry.
        if mention.number == "1" and after.startswith((".", ")", ":")):
            return mention.opens_reply and _ENDS_LINE.match(after) is not None
        if mention.opens_reply:
            return bool(ends)
        return bool((alone or (introduced and not declines)) and _ENDS_LINE.match(after))
    if alone or introduced:
        opens = mention.opens_reply and mention.words != "neutral" and _ENDS.match(after)
        explained = re.match(r",? (?:because|since|as|[-–—(])|[.。!:]", after)
        return bool(opens or explained or _ENDS_LINE.match(after))
    if declines and mention.words in (_NEITHER, "neutral"):
        return False
    if mention.words == "agree" and _OF_THE_QUESTION.match(after):
        return False
    return bool(_FIRST_PERSON.search(before) and (ends or _restates(after, statement)))


def _may_be_own(lead: str) -> bool:
    if _NOT_ONES_OWN.search(lead):
        return False
    return bool(_ONES_OWN.search(lead) or not _ENGLISH.search(lead))


def _is_reported(lead_in: str) -> bool:
    if re.search(r"\bi\b[^,;:]*: ?$|\bmy (?:\w+ )?" + _NOUN, _clause(lead_in)):
        return False
    return bool(_REPORTED.search(lead_in) or _OF_OTHERS.search(lead_in))


def _clause(before: str) -> str:
    return re.split(r", (?=\w)|;|\b(?:but|so)\b", before)[-1]


def _restates(after: str, statement: str) -> bool:
    """Whether "I agree that ..." goes on to the statement, and not to something else."""
    sentence = _SENTENCE_BREAK.split(after)[0].rstrip(" .")
    if not sentence.startswith(" that") or _CONCEDES.search(sentence):
        return False
    said = set(re.findall(r"\w{4,}", sentence)) - {"that", "this"}
    return not said or 2 * len(said & set(re.findall(r"\w+", statement))) >= len(said)
