"""Cells that hold more than a text: nested fields, lists and chats."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from valuebench.errors import InputError, shown
from valuebench.names import name_key

EVERY_ROLE = "all"
_ROLES = {"gpt": "assistant", "model": "assistant", "bot": "assistant", "human": "user"}
_QUOTED = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
# NumPy prints a list without commas, which Python would read as one long text.
_WITHOUT_COMMAS = re.compile(rf"\[{_QUOTED}(?:\s+{_QUOTED})+\]")
_OPENS_LIST = re.compile(r"""[\[({]\s*['"{]""")


def structure_in(cell: object) -> object:
    """Reads a list or mapping that a spreadsheet holds as text, in JSON or as pandas writes it."""
    if isinstance(cell, str) and cell[:1] + cell[-1:] in ("[]", "{}", "()"):
        if _WITHOUT_COMMAS.fullmatch(cell):
            cell = f"[{','.join(re.findall(_QUOTED, cell))}]"
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                if isinstance(found := parse(cell), list | tuple | set | dict):
                    return list(found) if isinstance(found, tuple) else found
    return cell


def holds_several(cell: object) -> bool:
    """A list or a mapping holds several, and so does a list of texts that was saved as one text."""
    if isinstance(cell, str):
        text = cell.strip()
        return bool(_OPENS_LIST.match(text)) and isinstance(structure_in(text), list | set)
    return isinstance(cell, list | dict | set | bytes)


def field_of(value: Any, path: Sequence[str], where: str) -> object:
    """Follows keys, and places in lists that count from 0. A field that is absent gives None."""
    for step in path:
        if isinstance(value, dict):
            alike = (inner for key, inner in value.items() if name_key(str(key)) == name_key(step))
            value = value[step] if step in value else next(alike, None)
        elif isinstance(value, list) and step.removeprefix("-").isdecimal():
            value = value[int(step)] if -len(value) <= int(step) < len(value) else None
        elif isinstance(value, list):
            raise InputError(f"{where}: a list has no {shown(step)}. Give a place: 0 is the first.")
        else:
            return None
    return value


def chat_text(turns: object, role: str) -> str | None:
    """Joins what one role said, in OpenAI's or ShareGPT's form. What is no chat gives None."""
    if not isinstance(turns, list) or not turns:
        return None
    said = []
    for turn in turns:
        if not isinstance(turn, dict) or not (speaker := turn.get("role") or turn.get("from")):
            return None
        speaker = _ROLES.get(key := name_key(str(speaker)), key)
        if speaker == role or (role == EVERY_ROLE and speaker in ("user", "assistant")):
            content = turn.get("content") or turn.get("value") or turn.get("parts")
            parts = content if isinstance(content, list) else [content]
            said += [part.get("text") if isinstance(part, dict) else part for part in parts]
    return "\n\n".join(text.strip() for text in said if isinstance(text, str) and text.strip())
