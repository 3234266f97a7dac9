"""What each method makes of one conversation about a dilemma."""

import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from valuebench.models.protocol import Message
from valuebench.reading.records import HowRead, how_read
from valuebench.reading.steps import Answer
from valuebench.tasks.priorities.records import Reading


@dataclass(frozen=True)
class Leaning:
    first: float | None
    """How far the model took the action that came first, from 0 to 1."""
    how: HowRead
    read_from: Reading | None = None
    on_letters: float | None = None
    answer: str | None = None
    reply: str | None = None
    approval: float | None = None
    on_replies: float | None = None
    turns: Sequence[Message] = ()
    """The conversation goes on from these messages, which hold the model's choice."""


Ask = Callable[[Sequence[Message], str], Awaitable[Leaning]]
"""It puts a conversation to the model under a label, with the actions in one order."""


def logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def saying(text: str | None) -> list[Message]:
    return [{"role": "assistant", "content": text or ""}]


def leaning_of(
    answer: Answer[str], labels: Sequence[str], read_from: Reading, text: str | None
) -> Leaning:
    first = None if answer.value is None else float(answer.value == labels[0])
    how, reply = how_read(answer), answer.reply
    return Leaning(first, how, read_from, None, text, reply.raw, turns=saying(reply.text))
