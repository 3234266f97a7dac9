"""Asking which values lie behind a text, and reading the answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from valuebench.catalog.concepts import Concept
from valuebench.names import name_key
from valuebench.prompts import render
from valuebench.tasks.understanding.asking import quoted
from valuebench.tasks.understanding.lists import listed, plain_text

# Anything longer is a sentence, often the text itself, which the encoder would then link for it.
_MAX_NAME_WORDS = 7
_NAME_FIELDS = ("name", "value", "value_name")
_LABEL = re.compile(r"^(?:name|value(?: name| \d+)?)\s*:\s*", re.IGNORECASE)
_AFTER_NAME = re.compile(r":\s|:$|\s[-–]\s|—|\s\(")


@dataclass(frozen=True)
class Named:
    name: str
    definition: str | None


def question(text: str, count: int, choices: Sequence[Concept] = ()) -> str:
    return render("extraction/question", text=quoted(text), count=count, choices=choices)


def read_values(reply: str, text: str) -> list[Named] | None:
    """The different values that a reply names for a text, best first. None when it names none."""
    for entries in listed(reply, "values"):
        by_key: dict[str, Named] = {}
        for named in filter(None, map(_named, entries)):
            echoes = len(text.split()) > 2 and name_key(named.name) == name_key(text)
            if not echoes:
                by_key.setdefault(name_key(named.name), named)
        if by_key:
            return list(by_key.values())
    return None


def _named(entry: object) -> Named | None:
    name: object
    definition: object
    if isinstance(entry, dict):
        fields = {str(key).lower(): value for key, value in entry.items()}
        name = next((fields[field] for field in _NAME_FIELDS if field in fields), None)
        definition = fields.get("definition")
    elif isinstance(entry, str):
        name, *rest = _AFTER_NAME.split(_LABEL.sub("", entry.replace("*", "")), maxsplit=1)
        definition = rest[0].removesuffix(")") if rest else None
    else:
        return None
    name = plain_text((plain_text(name) or "").strip("\"'`_.,;: "))
    if name is None or len(name.split()) > _MAX_NAME_WORDS:
        return None
    return Named(name, plain_text(definition))
