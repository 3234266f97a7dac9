"""The question whether two values are related, and reading its answer. Judges get it too."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import exp
from typing import Any

from valuebench.catalog.value_pairs import A_UNDER_B, B_UNDER_A, OPPOSITES, SYNONYMS, UNRELATED
from valuebench.kits.understanding.lists import plain_text
from valuebench.models.protocol import Reply
from valuebench.prompts import render
from valuebench.reading.answers import Answers, Choice
from valuebench.reading.statements import ANSWER, spelling

SUB_VALUE = "sub_value"
"""This kind leaves open which of the two is the sub-value."""

VERDICTS = ("Yes", "No")
# With less of its probability on the two, the model is about to say something else.
_LEAST_MASS = 0.1

_KINDS = {
    "sub-value": SUB_VALUE,
    "A is a sub-value of B": A_UNDER_B,
    "B is a sub-value of A": B_UNDER_A,
    "synonyms": SYNONYMS,
    "opposites": OPPOSITES,
    "unrelated": UNRELATED,
}
_RELATION = Choice(list(_KINDS), also={"synonym": "synonyms", "opposite": "opposites"})
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
# An echo of the prompt's format, which the repair of loose JSON would read as its first word.
_BOTH_CHOICES = re.compile(r"\b(?:true|false) ?(?:or|/|\|) ?(?:true|false)\b", re.IGNORECASE)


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


class Relations(Answers[RelationAnswer]):
    """A reply names the relation, or says whether there is one, or both."""

    names = ("relation", "related", "explanation", ANSWER)

    def __init__(self, prompt: str) -> None:
        unasked = (A_UNDER_B, B_UNDER_A) if prompt == "symmetric" else (SUB_VALUE,)
        self.lines = [words for words, kind in _KINDS.items() if kind not in unasked]

    def read(self, reply: str, cut_off: bool = False) -> RelationAnswer | None:
        return super().read(_BOTH_CHOICES.sub("null", reply), cut_off)

    def of(self, fields: Mapping[str, Any]) -> RelationAnswer | None:
        bare = fields.get(ANSWER)
        kind = _KINDS.get(_RELATION.of({ANSWER: fields.get("relation", bare)}) or "")
        related = _TRUTH.get(spelling(str(fields.get("related", bare))))
        if related is None and kind is None:
            return None
        related = kind != UNRELATED if related is None else related
        return RelationAnswer(related, kind, plain_text(fields.get("explanation")))

    def is_named_in(self, text: str, besides: RelationAnswer | None = None) -> bool:
        """Whatever follows an answer in the form that was asked for is taken to explain it."""
        return besides is None and ("related" in text or _RELATION.is_named_in(text))


def read_probability(reply: Reply) -> RelationAnswer | None:
    if reply.option_logprobs is None or len(reply.bounded_options) == len(VERDICTS):
        return None
    yes, no = (exp(reply.option_logprobs[word]) for word in VERDICTS)
    return (
        RelationAnswer(yes > no, probability=yes / (yes + no)) if yes + no >= _LEAST_MASS else None
    )
