"""What every judge offers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from valuebench.models.model import Model

MAX_RATING = 10
NO_ANSWER = "no_answer"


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
