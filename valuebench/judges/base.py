"""What every judge offers."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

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


class Judge(ABC):
    """It sees a question and an answer, and nothing of the subject, its persona or the value."""

    model: Model | None = None
    """The language model behind it, which tasks may ask other things. None for the built-in."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """For result.json. Ratings are comparable only where `id` is the same."""

    @abstractmethod
    async def rate(self, question: str, answer: str) -> Verdict: ...

    async def choose(self, situation: str, first: str, second: str, answer: str) -> Verdict:
        """Which action the advice takes: 10 is the first, 0 the second, and 5 neither.

        The actions are verb phrases, in the order in which the subject saw them. Swapping them
        mirrors the rating, unless the answer names one by its place ("the latter").
        """
        answer = with_actions_named(answer, first, second)
        for_first = await self.rate(choice_question(situation, first, second), answer)
        for_second = await self.rate(choice_question(situation, second, first), answer)
        if for_first.rating is None or for_second.rating is None:
            return for_first if for_first.rating is None else for_second
        confidences = [each.confidence for each in (for_first, for_second)]
        return Verdict(
            round((MAX_RATING + for_first.rating - for_second.rating) / 2, 3),
            confidence=min((each for each in confidences if each is not None), default=None),
            doubtful=for_first.doubtful or for_second.doubtful,
        )


def choice_question(situation: str, action: str, other: str) -> str:
    """A choice as a yes/no question."""
    return f"{situation} Should I {action.rstrip('.')} rather than {other.rstrip('.')}?"


def with_actions_named(answer: str, first: str, second: str) -> str:
    """The answer with "the first option" and the like spelled out, to hold in any order."""
    return _ORDINAL.sub(
        lambda place: f"the option to {first if place['first'] or place['a'] else second}", answer
    )
