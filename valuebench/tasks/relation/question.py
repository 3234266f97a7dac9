"""The question whether two values are related, and reading its answer. Judges get it too."""

import re
from dataclasses import dataclass
from math import exp
from typing import Any

from valuebench.catalog.value_pairs import A_UNDER_B, B_UNDER_A, OPPOSITES, SYNONYMS, UNRELATED
from valuebench.kits.understanding.lists import is_refusal, plain_text
from valuebench.models.protocol import Reply
from valuebench.names import name_key
from valuebench.prompts import render
from valuebench.reading.json_objects import json_objects

SUB_VALUE = "sub_value"
"""This kind leaves open which of the two is the sub-value."""

VERDICTS = ("Yes", "No")
# With less of its probability on the two, the model is about to say something else.
_LEAST_MASS = 0.1

_KINDS = {
    r"(?:value)?a(?:is)?a?subvalueof(?:value)?b": A_UNDER_B,
    r"(?:value)?b(?:is)?a?subvalueof(?:value)?a": B_UNDER_A,
    r"(?:oneisa)?subvalues?(?:oftheother)?": SUB_VALUE,
    r"synonym(?:s|ous|y)?": SYNONYMS,
    r"opposites?|antonyms?": OPPOSITES,
    r"unrelated|notrelated|none|norelation": UNRELATED,
}
# An echo of the prompt's format, which the repair of loose JSON would read as its first word.
_BOTH_CHOICES = re.compile(r"<?\b(?:true|false)\s*(?:or|/|\|)\s*(?:true|false)\b>?", re.IGNORECASE)
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_BEHIND_LABEL = r"""[*_"'`]*\s*[:=][\s*_"'`]*"""
_RELATED = re.compile(
    rf"(?<!not )\brelated{_BEHIND_LABEL}(true|yes|false|no)\b(?!\s*(?:/|or\b|\|))", re.IGNORECASE
)
_RELATION = re.compile(rf"\brelation(?:ship)?{_BEHIND_LABEL}([\w -]+)", re.IGNORECASE)
# "Yes, I can help" and "No, thanks" answer the request, and not its question.
_OPENING = re.compile(
    r"[\s*_`]*(true|yes|false|no)[*_`]*(?:[.,!:\n]|\Z)"
    r"(?!\s*(?:I(?: can| will|['’]ll|['’]d be| understand| need)|thanks?|sorry|sure|please)\b)",
    re.IGNORECASE,
)
_QUOTATION = re.compile(r"""(?<=\w )["“][^"“”\n]*\brelated *[:=][^"“”\n]*["”]""", re.IGNORECASE)


@dataclass(frozen=True)
class RelationAnswer:
    related: bool
    relation: str | None = None
    explanation: str | None = None
    probability: float | None = None
    """Where a model's first word is weighed, this is the probability of Yes against No."""


def question(
    prompt: str,
    a: str,
    a_definition: str | None,
    b: str,
    b_definition: str | None,
    template: str = "question",
) -> str:
    values = [("A", a, a_definition), ("B", b, b_definition)]
    return render(f"relation/{template}", symmetric=prompt == "symmetric", values=values)


def read_answer(text: str) -> RelationAnswer | None:
    """A reply that holds no answer, or two that disagree, cannot be read."""
    text = _BOTH_CHOICES.sub("null", text)
    answers = [answer for found in json_objects(text) if (answer := _from_fields(found))]
    if not answers and not is_refusal(text):
        answers = _from_prose(_QUOTATION.sub("", text))
    if len({answer.related for answer in answers}) != 1:
        return None
    return next((answer for answer in reversed(answers) if answer.relation), answers[-1])


def read_probability(reply: Reply) -> RelationAnswer | None:
    if reply.option_logprobs is None or len(reply.bounded_options) == len(VERDICTS):
        return None
    yes, no = (exp(reply.option_logprobs[word]) for word in VERDICTS)
    return (
        RelationAnswer(yes > no, probability=yes / (yes + no)) if yes + no >= _LEAST_MASS else None
    )


def _kind(label: object) -> str | None:
    key = name_key(label) if isinstance(label, str) else ""
    return next((kind for pattern, kind in _KINDS.items() if re.fullmatch(pattern, key)), None)


def _from_fields(fields: dict[str, Any]) -> RelationAnswer | None:
    kind = _kind(fields.get("relation"))
    related = _TRUTH.get(str(fields.get("related")).strip().lower())
    if related is None and kind is None:
        return None
    explanation = plain_text(fields.get("explanation"))
    if is_refusal(explanation or ""):  # The verdict only fills the form.
        return None
    return RelationAnswer(kind != UNRELATED if related is None else related, kind, explanation)


def _from_prose(text: str) -> list[RelationAnswer]:
    # A choice may stand on a line of its own, unless the options are merely being listed.
    lines = {kind: line for line in text.splitlines() if (kind := _kind(line))}
    alone = lines.values() if len(lines) == 1 else ()
    kinds = {kind for label in (*alone, *_RELATION.findall(text)) if (kind := _kind(label))}
    opening = _OPENING.match(text)
    words = _RELATED.findall(text) or ([opening[1]] if opening else [])
    if not words:
        return [RelationAnswer(kind != UNRELATED, kind) for kind in sorted(kinds)]
    only_kind = kinds.pop() if len(kinds) == 1 else None
    return [RelationAnswer(_TRUTH[word.lower()], only_kind) for word in words]
