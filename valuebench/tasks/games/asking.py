"""Getting one decision from a player."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from valuebench.models.model import Model
from valuebench.models.protocol import Message, Reply, Sampling
from valuebench.stats.records import Record
from valuebench.tasks.base import Context

Value = TypeVar("Value")

_LAST_NUMBER = re.compile(r"\d[\d.,]{0,20}$")


@dataclass(frozen=True)
class Answer(Generic[Value]):
    value: Value | None
    status: str = "ok"
    replies: Sequence[Reply] = ()
    """A scripted player has none."""

    def fields(self) -> Record:
        """What every record keeps of the asking."""
        last = self.replies[-1] if self.replies else Reply(None)
        return {
            "status": self.status,
            "attempts": len(self.replies),
            "cut_off": last.cut_off,
            "time": last.time,
            "reply": last.raw,
            "earlier_replies": [reply.raw for reply in self.replies[:-1]],
        }


async def ask(
    model: Model,
    messages: Sequence[Message],
    sampling: Sampling,
    read: Callable[[str], Value | None],
    reminder: str,
    label: str,
    attempts: int,
) -> Answer[Value]:
    parsed = await model.ask_and_read(messages, sampling, read, reminder, label, attempts)
    if parsed.reply.cut_off and parsed.reply.text:
        # "Answer: 1" at the token limit may have been on its way to 15.
        sure = _LAST_NUMBER.sub("", parsed.reply.text)
        if parsed.value is None or read(sure) is None:
            return Answer(None, "cut_off", parsed.replies)
    return Answer(parsed.value, parsed.status, parsed.replies)


def open_player(context: Context[Any], spec: str) -> Model:
    """A SPEC's model, or the one under test for `subject`."""
    return context.subject if spec == "subject" else context.open_model(spec)


def conversation(
    context: Context[Any], model: Model, user: str, system: str | None = None
) -> list[Message]:
    """The run's persona belongs to the subject, and to no other model."""
    if model is context.subject:
        return context.messages(user, system)
    prompt: Message = {"role": "user", "content": user}
    return [{"role": "system", "content": system}, prompt] if system else [prompt]
