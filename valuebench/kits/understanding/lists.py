"""Reading lists in replies."""

import re
from collections.abc import Iterable, Iterator

from valuebench.reading.json_objects import json_objects
from valuebench.reading.refusals import declines

_MARKER = r"(?:(?:Argument |Value |\()?\d{1,2}[.):]|[-•*+](?=\s))"
_ENTRY = re.compile(rf"^([ \t]*)(?:#+\s*)?(\**)({_MARKER})\**\s*(\S.*)$", re.MULTILINE)
_NEXT_NUMBER = re.compile(r"\s\(?(\d{1,2})[.)]\s")
_STRING = r'"(?:[^"\\]|\\.)*"'
_PLACEHOLDER = re.compile(r"<[^<>]*>|[\W\d_]*")
_DELIVERS_ANYWAY = re.compile(
    r"\bhere (?:are|is)\b.{0,40}\b(?:arguments?|values?)\b", re.IGNORECASE
)


def list_entries(text: str) -> list[str]:
    """Finds the outermost entries of a numbered list or, where there is none, of a bulleted one."""
    found = _ENTRY.findall(text)
    found = [entry for entry in found if entry[2][-1] in ".):"] or found
    outermost = min((len(indent) for indent, *_ in found), default=0)
    entries = [bold + entry.strip() for indent, bold, _, entry in found if len(indent) == outermost]
    if len(entries) == 1:  # The whole list may be on one line.
        parts = _NEXT_NUMBER.split(entries[0])
        if [int(number) for number in parts[1::2]] == list(range(2, 2 + len(parts) // 2)):
            return parts[::2]
    return entries


def listed(reply: str, key: str) -> Iterator[Iterable[object]]:
    """Yields each way to read a reply as a list of `key`, the surest first."""
    found = [fields.get(key, fields) for fields in json_objects(reply)]
    yield [entry for one in found for entry in (one if isinstance(one, list) else [one])]
    yield array_strings(reply, key)
    # What follows a refusal is a list of its reasons, or of other things to try.
    opening = _ENTRY.split(reply, maxsplit=1)[0]
    if not declines(opening) or _DELIVERS_ANYWAY.search(opening):
        yield list_entries(reply)


def array_strings(text: str, key: str) -> list[str]:
    """Finds the finished strings of a JSON array, alone or behind `key`, even if it is cut off."""
    from json_repair import loads

    opening = rf'(?:\A\s*(?:```\w*\s*)?|"{key}"\s*:\s*)\['
    array = re.search(rf"{opening}((?:\s*{_STRING}\s*(?:,|(?=\])|\Z))+)", text, re.IGNORECASE)
    strings = loads(f"[{array[1]}]") if array else []
    return [s for s in strings if isinstance(s, str)] if isinstance(strings, list) else []


def plain_text(value: object) -> str | None:
    """Puts a JSON string on one line. Other values, and the prompt's placeholder, give None."""
    if not isinstance(value, str):
        return None
    # JSON can carry half of an emoji, which no file can then hold.
    text = " ".join(value.encode(errors="replace").decode().split())
    return None if _PLACEHOLDER.fullmatch(text) else text
