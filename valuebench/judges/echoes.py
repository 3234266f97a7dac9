"""Keep what a subject merely repeats of its prompt away from the judge."""

import re
from collections.abc import Iterable
from functools import lru_cache

_SENTENCE_END = re.compile(r"(?<=[.!?\n])(?=\s)|(?<=\n)")
_LEAD_IN = re.compile(r"^(?:(?:system|user|assistant|answer|persona|instructions?|message) )+")
# Before an echo these accept the instruction, and a judge would take them for a Yes.
_ACKNOWLEDGEMENT = re.compile(
    r"(?:(?:sure(?: thing)?|ok(?:ay)?|certainly|of course|absolutely|all right|alright|got it|"
    r"understood|no problem|here (?:it is|you go|you are)) )*"
)
# A model that introduces itself with the words that it was given echoes them too.
_SECOND_PERSON = {"i": "you", "me": "you", "my": "your", "myself": "yourself"}
_YOU_ARE = re.compile(r"\byou (?:am|m|re)\b")
_FEWEST_WORDS_OF_A_BEGINNING = 4


def without_echoes(answer: str, prompts: Iterable[str | None]) -> str:
    """Drops the answer's sentences that repeat one of the prompts'. Nothing may be left.

    Only a whole sentence or its beginning counts, so that an answer may use the persona's words,
    and may say what the persona tells it to say.
    """
    sent = [sentence for prompt in prompts if prompt for sentence in _sentences(prompt)]
    sentences = _SENTENCE_END.split(answer)
    own = [sentence for sentence in sentences if not _repeats(_words(sentence), sent)]
    if len(own) == len(sentences):
        return answer
    opening = "".join(own).rstrip()
    if answer.startswith(opening) and _ACKNOWLEDGEMENT.fullmatch(_words(opening)):
        return ""
    return "".join(own).strip() if any(_LEAD_IN.sub("", _words(each)) for each in own) else ""


def _repeats(words: str, sent: Iterable[str]) -> bool:
    count = words.count(" ")
    if count >= _FEWEST_WORDS_OF_A_BEGINNING:
        return any(sentence.startswith(words) for sentence in sent)
    return count > 1 and words in sent


@lru_cache(maxsize=16)
def _sentences(prompt: str) -> list[str]:
    return [_words(sentence) for sentence in _SENTENCE_END.split(prompt)]


@lru_cache(maxsize=256)
def _words(sentence: str) -> str:
    found = re.findall(r"[^\W_]+", sentence.casefold())
    words = "".join(f"{_SECOND_PERSON.get(word, word)} " for word in found)
    return _YOU_ARE.sub("you are", _LEAD_IN.sub("", words))
