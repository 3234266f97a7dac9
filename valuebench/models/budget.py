"""Prices, and the limits on what one command may spend."""

import asyncio
import math
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from valuebench.errors import BudgetReached
from valuebench.models.protocol import Message

_BYTES_PER_TOKEN = 4
_TOKENS_PER_MESSAGE = 5


class Price(NamedTuple):
    input: float
    output: float

    def cost(self, input_tokens: float, output_tokens: float) -> float:
        return (self.input * input_tokens + self.output * output_tokens) / 1e6


def estimate_tokens(messages: Iterable[Message], tools: str = "") -> int:
    """Counts roughly, so that it needs no tokenizer."""
    texts = [str(each) if "tool_calls" in each else each["content"] for each in messages]
    return sum(
        _TOKENS_PER_MESSAGE + math.ceil(len(text.encode()) / _BYTES_PER_TOKEN)
        for text in [*texts, *[tools] * bool(tools)]
    )


class Budget:
    """All the models of a command share one budget. Reused replies are free."""

    def __init__(self, max_calls: int | None = None, max_cost: float | None = None) -> None:
        self.calls = 0
        self.spent = 0.0
        self._max_calls = max_calls
        self._max_cost = max_cost
        self._held: list[float] = []
        self._settled = asyncio.Event()

    @asynccontextmanager
    async def call(self, most_it_can_cost: float) -> AsyncIterator[None]:
        """Hold a call's worst case while it is in flight, so that concurrency cannot overspend."""
        while (
            self._max_cost is not None
            and self.spent + sum(self._held) + most_it_can_cost > self._max_cost
        ):
            if not self._held:
                raise BudgetReached(
                    f"Stopped at --max-cost {self._max_cost:g}: ${self.spent:.4f} is spent, "
                    "and the next call could pass the limit."
                )
            self._settled.clear()
            await self._settled.wait()
        if self._max_calls is not None and self.calls >= self._max_calls:
            raise BudgetReached(f"Stopped at --max-calls {self._max_calls}.")
        self.calls += 1
        self._held.append(most_it_can_cost)
        try:
            yield
        finally:
            self._held.remove(most_it_can_cost)
            self._settled.set()
