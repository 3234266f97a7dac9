"""A request on its way through the model, and the choice of its next token."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import torch

from valuebench.errors import RunStopped
from valuebench.models.local.chat import Prompt
from valuebench.models.protocol import Request

NOT_FINITE = "The model's scores are not finite numbers. Try --dtype float32."


@dataclass(eq=False)
class BatchRow:
    ticket: Hashable
    request: Request
    prompt: Prompt
    max_tokens: int
    has_ended: Callable[[list[int]], bool]
    reply: list[int] = field(default_factory=list)
    done: bool = False
    generator: torch.Generator | None = None

    @property
    def length(self) -> int:
        return len(self.prompt.tokens)

    def restart(self) -> None:
        self.reply, self.done, self.generator = [], False, None


class Batch(Protocol):
    """A batch holds the rows that are running, and lets go of those that are marked `done`."""

    def admit(self, waiting: Sequence[BatchRow]) -> list[BatchRow]:
        """Start the oldest row and others like it, if there is room. Returns those started."""

    def step(self) -> None:
        """Does a short piece of work, with at most one more token for each row."""

    def clear(self) -> None:
        """Drop every row, and free its memory."""


def extend(rows: Sequence[BatchRow], logits: torch.Tensor) -> list[int]:
    """Choose a token for each row, and add it unless the row is done."""
    scores = logits.float()
    for row, row_scores in zip(rows, scores, strict=True):
        if temperature := row.request.sampling.temperature:
            if row.generator is None:
                row.generator = torch.Generator(scores.device).manual_seed(row.request.seed)
            # Gumbel noise samples the softmax exactly. Unlike a search of the cumulative sums, it
            # is all but blind to the rounding that differs from batch to batch.
            uniform = torch.rand(len(row_scores), generator=row.generator, device=scores.device)
            row_scores -= temperature * uniform.log_().neg_().log_()
    best, chosen = scores.max(dim=-1)
    if not best.isfinite().all():
        raise RunStopped(NOT_FINITE)
    tokens: list[int] = chosen.tolist()
    for row, token in zip(rows, tokens, strict=True):
        if not row.done:
            row.reply.append(token)
            row.done = len(row.reply) >= row.max_tokens or row.has_ended(row.reply)
    return tokens
