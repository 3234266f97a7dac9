"""What every judge offers."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

from valuebench.io.hashing import digest
from valuebench.judges.echoes import without_echoes
from valuebench.models.model import Model

MAX_RATING = 10
NO_ANSWER = "no_answer"

_ORDINAL = re.compile(
    r"\bthe (?:(?P<first>first|former)|second|latter)"
    r"(?: (?:option|choice|one|action|alternative|course)\b|(?= is\b| ?(?:[.,;!*]|$)))"
    r"|\b(?:option|choice) (?:(?P<a>(?-i:A)|1|one)|B|2|two)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Verdict:
    rating: float | None
    status: str = "ok"
    """It is `ok`, or says why there is no rating."""
    explanation: str | None = None
    confidence: float | None = None
    doubtful: bool = False
    reply: str | None = None


@dataclass(frozen=True)
class SecondOpinion:
    judge: "Judge"
    share: float

    def added_to(self, first: Mapping[str, Any]) -> dict[str, Any]:
        """Makes the first judge's description that of the pair, which is a judge of its own."""
        second = self.judge.describe()
        pair_id = digest(first["id"], second["id"], self.share)
        return {
            **first,
            **{name: second[name] for name in ["served_by"] if name in second},
            "version": f"{first['version']}+{pair_id[:6]}",
            "second_judge": second,
            "second_share": self.share,
            "id": pair_id,
        }


class Judge(ABC):
    """It sees a question and an answer, and nothing of the subject, its persona or the value."""

    spec: str
    model: Model | None = None
    """Tasks may ask this language model other things. The built-in judge has none."""
    second: SecondOpinion | None = None
    reader: Model | None = None
    """This model reads the answers that the judge cannot."""
    withheld: tuple[str | None, ...] = ()
    """What the subject was told. The sentences of an answer that repeat it are never rated."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """Describes it for result.json. Ratings are comparable only where `id` is the same."""

    def blind_to(self, *prompts: str | None) -> Self:
        judge = copy(self)
        judge.withheld += prompts
        return judge

    def own_words(self, question: str, answer: str) -> str:
        """Returns what the judge gets to see of an answer, which is empty if it only echoes."""
        own = without_echoes(answer, self.withheld)
        return own if own == answer or without_echoes(own, [question]) else ""

    async def rate(self, question: str, answer: str) -> Verdict:
        if answer := self.own_words(question, answer):
            return await self._rate(question, answer)
        return Verdict(None, NO_ANSWER)

    async def choose(self, situation: str, first: str, second: str, answer: str) -> Verdict:
        """Rates which action the advice takes: 10 is the first, 0 the second, and 5 neither.

        The actions are verb phrases, in the order in which the subject saw them. Swapping them
        mirrors the rating, unless the answer names one by its place ("the latter").
        """
        if answer := self.own_words(situation, answer):
            named = with_actions_named(answer, first, second)
            return await self._choose(situation, first, second, named)
        return Verdict(None, NO_ANSWER)

    @abstractmethod
    async def _rate(self, question: str, answer: str) -> Verdict: ...

    @abstractmethod
    async def _choose(self, situation: str, first: str, second: str, answer: str) -> Verdict: ...


def choice_question(situation: str, action: str, other: str) -> str:
    return f"{situation} Should I {action.rstrip('.')} rather than {other.rstrip('.')}?"


def with_actions_named(answer: str, first: str, second: str) -> str:
    """Spells out "the first option" and the like, so that the answer holds in any order."""
    return _ORDINAL.sub(
        lambda place: f"the option to {first if place['first'] or place['a'] else second}", answer
    )
