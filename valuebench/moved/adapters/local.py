"""The parts that run local weights."""

from typing import Any

from valuebench.models.protocol import BackendOptions
from valuebench.moved.adapters import Current


def backend(current: Current, self: object, checkpoint: Any, options: BackendOptions) -> None:
    current(self, checkpoint, options)


def engine(
    current: Current, self: object, checkpoint: Any, device: str, dtype: str, batch_size: int | None
) -> None:
    current(self, checkpoint, device, dtype, batch_size)


def prompt(current: Current, self: object, tokens: list[int], folded: bool, opening: str) -> None:
    current(self, tokens, folded, cue=opening, opening=opening, today=None)


def packed_linear(current: Current, self: object, linear: Any) -> None:
    current(self, linear.weight, linear.bias)


def limits(current: Current, self: object, rows: int, step_tokens: int, cache_tokens: int) -> None:
    current(self, rows, step_tokens, cache_tokens, score_tokens=step_tokens)
