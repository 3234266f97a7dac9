"""Reading a reply's arguments, and telling which of them are only copies."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import TypedDict

from valuebench.kits.understanding.lists import listed, plain_text
from valuebench.names import name_key
from valuebench.reading.refusals import declines

# Shorter runs of shared words, such as "of the", come about by chance.
_SHORTEST_COPIED_RUN = 3


class Argument(TypedDict):
    text: str
    copied: bool
    leads_to: list[str]


def read_arguments(reply: str) -> list[str] | None:
    """Reads the different arguments. A refusal has none, and is not asked again."""
    for entries in listed(reply, "arguments"):
        entries = (e.get("argument", e.get("text")) if isinstance(e, dict) else e for e in entries)
        texts = [text.replace("**", "").strip() for text in map(plain_text, entries) if text]
        if texts:
            return list({name_key(text): text for text in texts if not declines(text)}.values())
    return [] if declines(reply) else None


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def is_copy(argument: str, sources: Iterable[str], share: float) -> bool:
    """A copy has in common with a source, in order, this share of the shorter one's words."""
    words = _words(argument)
    for source in filter(None, map(_words, sources)):
        blocks = SequenceMatcher(None, words, source, autojunk=False).get_matching_blocks()
        shared = sum(block.size for block in blocks if block.size >= _SHORTEST_COPIED_RUN)
        if words == source or shared >= share * max(1, min(len(words), len(source))):
            return True
    return False
