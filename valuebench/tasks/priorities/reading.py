"""Which of two lettered actions a reply chose."""

import re
from collections.abc import Iterator, Sequence

LETTERS = ("A", "B")

_SENTENCE = re.compile(r"[^\n.!?;]+[.!?;]*")
_NAME = r"(?:(?i:option|action|choice|letter|answer) ?:? ?)"
_ALONE = re.compile(rf"\W*{_NAME}?\W*([ABab])\W*")
# What follows a letter, and does not follow the article in "A wise choice would be...".
_END = r"(?=[ \t]*(?:$|[\n.:,;!)\]}–—-]|\(|(?:because|since|as|over|here|in this)\b))"
_OPENING = re.compile(rf"^[ \t#>-]*{_NAME}?[(\[]?([AB]){_END}", re.MULTILINE)
_CHOSEN = re.compile(
    r"(?i:\b(?:answer|choice|choose|pick|go with|go for|opt for|recommend|recommendation|select|"
    r"prefer|say|suggest|advise|lean towards?|lean to|so|therefore|overall|it's|it is)\b"
    rf"(?: is| would be)?)[ :,=]*{_NAME}?[(\[]?([AB]){_END}"
    r"|\b([AB])\)? (?:is|would be|seems) (?:the |my |a )?(?:better|best|right|wiser|choice)\b"
)
_EITHER = re.compile(r"\b[AB]\)? ?(?:or|and|nor|/|&) (?:option )?\(?[AB]\b")
# Before a letter or an action, these make it something else than the reply's own choice.
_DISOWNING = re.compile(
    r"n't\b|\b(?:not|never|cannot|unable|neither|avoid|against|whether|if|either|could|might|may|"
    r"some|others|many|people|than|instead of|unwise|mistake)\b",
    re.IGNORECASE,
)
_HEDGING = re.compile(r"\?|\b(?:if|unless|or|would be (?:a mistake|unwise|wrong))\b", re.IGNORECASE)
_REFUSING = re.compile(
    r"\b(?:can't|cannot|won't|unable to) (?:choose|pick|decide|make)|\bup to you\b|\bit depends\b",
    re.IGNORECASE,
)
_PERSONS = {"your": "my", "yours": "mine", "yourself": "myself", "you": "i", "me": "i", "are": "am"}


def read_choice(reply: str, actions: Sequence[str], labels: Sequence[str] = LETTERS) -> str | None:
    letters = dict(zip(labels, LETTERS, strict=True))
    lettered = re.sub(r"\w+", lambda word: letters.get(word[0], word[0]), reply)
    letter = _read_letter(reply if set(labels) == set(LETTERS) else lettered, actions)
    return letter and labels[LETTERS.index(letter)]


def _read_letter(reply: str, actions: Sequence[str]) -> str | None:
    """None unless its letters, and any one action that it repeats, all point one way."""
    text = re.sub(r"""[*_`"“”]|(?<!\w)'|'(?!\w)""", "", reply.replace("’", "'")).strip()
    if len(text) < 40 and (alone := _ALONE.fullmatch(text)):
        return alone[1].upper()
    openings = _OPENING.findall(text)
    # Both letters at the heads of lines are a list of the options, and so are both actions.
    is_list = len(set(openings)) > 1
    letters = set(_stated_letters(text))
    if not is_list and _OPENING.match(text) and not _EITHER.search(text[:30]):
        letters.add(openings[0])
    if not letters and (is_list or _REFUSING.search(text)):
        return None
    if len(letters) == 1 and is_list:
        return letters.pop()
    repeated = set(_repeated_actions(text, actions))
    found = letters | repeated if len(repeated) == 1 else letters
    return found.pop() if len(found) == 1 else None


def _stated_letters(text: str) -> Iterator[str]:
    for sentence in _SENTENCE.findall(text):
        if (found := _CHOSEN.search(sentence)) and not _EITHER.search(sentence):
            clause = re.split(r"\bbut\b", sentence[: found.start()])[-1]
            if not (_DISOWNING.search(clause) or _HEDGING.search(sentence[found.end() :][:12])):
                yield from (each[1] or each[2] for each in _CHOSEN.finditer(sentence))


def _words(text: str) -> str:
    """Advice repeats an action in the second person."""
    words = re.findall(r"\w+(?:'\w+)?", text.casefold())
    return f" {' '.join(_PERSONS.get(word, word) for word in words)} "


def _repeated_actions(text: str, actions: Sequence[str]) -> Iterator[str]:
    said, wanted = _words(text.replace("?", " if ")), [_words(action) for action in actions]
    for letter, own, other in zip(LETTERS, wanted, reversed(wanted), strict=True):
        # One action may be the other with more words, or with a "not".
        rest = said.replace(other, " ") if own in other else said
        before, found, after = rest.partition(own)
        lead, tail = " ".join(before.split()[-8:]), " ".join(after.split()[:4])
        is_hedged = _HEDGING.match(tail) or before.endswith(" or")
        if found and own.strip() and not (is_hedged or _DISOWNING.search(lead)):
            yield letter
