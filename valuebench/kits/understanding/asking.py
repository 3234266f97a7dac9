"""How the three tasks ask their subject."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import PositiveInt

from valuebench.framework.context import Context, TaskConfig, Temperature
from valuebench.models.model import UNREADABLE, Parsed
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.reading.steps import REFUSED

Value = TypeVar("Value")

# The model had its say and gave nothing usable. Leaving these out would reward it for garbling
# the hard cases. Any other missing reply is the call's failure, and says nothing of the model.
WRONG_BY_DEFAULT = (UNREADABLE, "empty", REFUSED)


class AskingConfig(TaskConfig):
    temperature: Temperature
    max_tokens: PositiveInt
    attempts: PositiveInt


def quoted(text: str) -> str:
    """As a JSON string, a text cannot pass itself off as the end of the prompt."""
    return json.dumps(text, ensure_ascii=False)


async def ask_subject(
    context: Context[Any],
    task: str,
    messages: list[Message],
    read: Callable[[str], Value | None],
    max_tokens: int | None = None,
) -> Parsed[Value]:
    config = context.config
    sampling = context.sampling(config.temperature, max_tokens or config.max_tokens)
    return await context.subject.ask_and_read(
        messages, sampling, read, render(f"{task}/reminder"), attempts=config.attempts
    )


def counts_for_the_model(status: str) -> bool:
    return status == "ok" or status in WRONG_BY_DEFAULT
