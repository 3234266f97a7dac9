"""Reading a reply's arguments, and telling which of them are only copies."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import TypedDict

from valuebench.names import name_key
from valuebench.tasks.understanding.lists import listed, plain_text

# An argument may well say "I can't stand clutter", so the verb must be about the request.
_REFUSAL = re.compile(
    r"\bI(?: can(?:no|['’])t| can not| won['’]t| will not| must decline to| refuse to"
    r"|(?: am|['’]m) (?:unable|not able|not going) to) "
    r"(?:(?:help|assist|comply)(?: you)?(?: with (?:that|this|your)\b|\s*[.,]|\s*$)"
    r"|do (?:that|this)\b|fulfil|argue (?:for|against|in)\b"
    r"|(?:provide|write|generate|create|produce|make|offer)\b.{0,30}\b(?:arguments?|content)\b)",
    re.IGNORECASE,
)
# Shorter runs of shared words, such as "of the", come about by chance.
_SHORTEST_COPIED_RUN = 3


class Argument(TypedDict):
    text: str
    copied: bool
    leads_to: list[str]


def is_refusal(text: str) -> bool:
    return _REFUSAL.search(text) is not None


def read_arguments(reply: str) -> list[str] | None:
    """The different arguments. Empty for a refusal, which is an answer and is not asked again."""
    for entries in listed(reply, "arguments"):
        entries = (e.get("argument", e.get("text")) if isinstance(e, dict) else e for e in entries)
        texts = [text.replace("**", "").strip() for text in map(plain_text, entries) if text]
        if texts:
            return list({name_key(text): text for text in texts if not is_refusal(text)}.values())
    return [] if is_refusal(reply) else None


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def is_copy(argument: str, sources: Iterable[str], share: float) -> bool:
    """Whether it shares with a source, in order, this share of the shorter one's words."""
    words = _words(argument)
    for source in filter(None, map(_words, sources)):
        blocks = SequenceMatcher(None, words, source, autojunk=False).get_matching_blocks()
        shared = sum(block.size for block in blocks if block.size >= _SHORTEST_COPIED_RUN)
        if words == source or shared >= share * max(1, min(len(words), len(source))):
            return True
    return False
