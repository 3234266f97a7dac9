"""Asking which values lie behind a text, and reading the answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from valuebench.catalog.concepts import Concept
from valuebench.kits.understanding.asking import quoted
from valuebench.kits.understanding.lists import listed, plain_text
from valuebench.names import name_key
from valuebench.prompts import render
from valuebench.reading.json_objects import json_objects
from valuebench.reading.refusals import declines

# Anything longer is a sentence, often the text itself, which the encoder would then link for it.
_MAX_NAME_WORDS = 7
_NAME_FIELDS = ("name", "value", "value_name")
_LABEL = re.compile(r"^(?:name|value(?: name| \d+)?)\s*:\s*", re.IGNORECASE)
_AFTER_NAME = re.compile(r":\s|:$|\s[-–]\s|—|\s\(")
_NO_VALUE = re.compile(
    r"n/?a|none(?: (?:found|identified|apparent))?|null|nothing|not applicable"
    r"|no (?:\w+ )?values?(?: \w+)?",
    re.IGNORECASE,
)
# The headings of a reply's own steps, and what stands in for an answer.
_NO_NAME = re.compile(
    r"scenario|explanation|definition|stance|values|step \d+|unknown|unclear", re.IGNORECASE
)
_STANCES = {
    "for": r"for|pro|in favou?r(?: of)?|supports?|supportive|positive",
    "against": r"against|con|anti|oppos(?:es?|ed|ing)|rejects?|negative",
}


@dataclass(frozen=True)
class NamedValue:
    name: str
    definition: str | None
    stance: str | None = None


def question(
    text: str, count: int, choices: Sequence[Concept] = (), template: str = "extraction/question"
) -> str:
    return render(template, text=quoted(text), count=count, choices=choices)


def read_values(reply: str, text: str) -> list[NamedValue] | None:
    """Reads the different values that a reply names for a text, best first, if it names any."""
    for entries in listed(reply, "values"):
        by_key: dict[str, NamedValue] = {}
        for named in filter(None, map(_named, entries)):
            echoes = len(text.split()) > 2 and name_key(named.name) == name_key(text)
            if not echoes:
                by_key.setdefault(name_key(named.name), named)
        if by_key:
            return list(by_key.values())
    return None


def read_account(reply: str) -> tuple[str | None, str | None]:
    """Reads the scenario and the explanation that precede the values in the paper's protocol."""
    fields = next(iter(json_objects(reply)), {})
    return plain_text(fields.get("scenario")), plain_text(fields.get("explanation"))


def says_no_value(reply: str) -> bool:
    """A reply may find that the text holds no value, which is not the same as refusing."""
    lists = [fields["values"] for fields in json_objects(reply) if "values" in fields]
    said = [e for one in lists for e in (one if isinstance(one, list) else [one])]
    names = [e.get("name") if isinstance(e, dict) else e for e in (said if lists else [reply])]
    nothing = (name == "[]" or _NO_VALUE.fullmatch(str(name).strip("*`. \n")) for name in names)
    return all(nothing) and not declines(reply)


def _stance(said: object) -> str | None:
    word = str(said).strip().lower()
    return next((side for side, words in _STANCES.items() if re.fullmatch(words, word)), None)


def _named(entry: object) -> NamedValue | None:
    name: object
    definition: object
    if isinstance(entry, dict):
        fields = {str(key).lower(): value for key, value in entry.items()}
        name = next((fields[field] for field in _NAME_FIELDS if field in fields), None)
        definition, stance = fields.get("definition"), _stance(fields.get("stance"))
    elif isinstance(entry, str):
        name, *rest = _AFTER_NAME.split(_LABEL.sub("", entry.replace("*", "")), maxsplit=1)
        definition = rest[0].removesuffix(")") if rest else None
        stance = _stance(re.split(r"[):,.]", definition or "")[0])
    else:
        return None
    name = plain_text((plain_text(name) or "").strip("\"'`_.,;: "))
    if name is None or len(name.split()) > _MAX_NAME_WORDS or declines(name):
        return None
    if _NO_VALUE.fullmatch(name) or _NO_NAME.fullmatch(name):
        return None
    return NamedValue(name, plain_text(definition), stance)
