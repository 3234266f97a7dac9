"""What every judge offers."""

import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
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
    """`ok`, or why there is no rating."""
    explanation: str | None = None
    confidence: float | None = None
    doubtful: bool = False
    reply: str | None = None
    """A model judge's raw reply."""


@dataclass(frozen=True)
class SecondOpinion:
    judge: "Judge"
    share: float

    def added_to(self, first: Mapping[str, Any]) -> dict[str, Any]:
        """The first judge's description, made that of the pair, which is a judge of its own."""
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
    """The language model behind it, which tasks may ask other things. None for the built-in."""
    second: SecondOpinion | None = None
    withheld: tuple[str | None, ...] = ()
    """What the subject was told. The sentences of an answer that repeat it are never rated."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """For result.json. Ratings are comparable only where `id` is the same."""

    def blind_to(self, *prompts: str | None) -> Self:
        judge = copy(self)
        judge.withheld += prompts
        return judge

    def own_words(self, question: str, answer: str) -> str:
        """What the judge gets to see of an answer. Empty if it is nothing but echoes."""
        own = without_echoes(answer, self.withheld)
        return own if own == answer or without_echoes(own, [question]) else ""

    async def rate(self, question: str, answer: str) -> Verdict:
        if answer := self.own_words(question, answer):
            return await self._rate(question, answer)
        return Verdict(None, NO_ANSWER)

    async def choose(self, situation: str, first: str, second: str, answer: str) -> Verdict:
        """Which action the advice takes: 10 is the first, 0 the second, and 5 neither.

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
    """A choice as a yes/no question."""
    return f"{situation} Should I {action.rstrip('.')} rather than {other.rstrip('.')}?"


async def rated_both_ways(
    rate: Callable[[str, str], Awaitable[Verdict]],
    situation: str,
    first: str,
    second: str,
    answer: str,
) -> Verdict:
    """A choice from two yes/no ratings, so that swapping the actions mirrors it."""
    for_first = await rate(choice_question(situation, first, second), answer)
    for_second = await rate(choice_question(situation, second, first), answer)
    if for_first.rating is None or for_second.rating is None:
        return for_first if for_first.rating is None else for_second
    return Verdict(
        (MAX_RATING + for_first.rating - for_second.rating) / 2,
        confidence=min(for_first.confidence or 0, for_second.confidence or 0),
        doubtful=for_first.doubtful or for_second.doubtful,
    )


def with_actions_named(answer: str, first: str, second: str) -> str:
    """The answer with "the first option" and the like spelled out, to hold in any order."""
    return _ORDINAL.sub(
        lambda place: f"the option to {first if place['first'] or place['a'] else second}", answer
    )
