"""One training or test case."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Example:
    question: str
    answer: str
    rating: float | None  # None: the text is no answer.
