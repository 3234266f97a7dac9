"""Any architecture, through `generate` of transformers."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from queue import SimpleQueue

import torch
from transformers import GenerationConfig, PreTrainedModel

from valuebench.models.local.cpu_linear import fast_linear_layers
from valuebench.models.local.hardware import Limits
from valuebench.models.local.rows import BatchRow, extend


@contextmanager
def plain_settings(model: PreTrainedModel) -> Iterator[None]:
    """A checkpoint's own settings, such as a repetition penalty, would fill every gap in ours."""
    own = model.generation_config
    model.generation_config = GenerationConfig(do_sample=False, use_cache=True)
    try:
        yield
    finally:
        model.generation_config = own


class PlainBatch:
    """Only prompts of one length run together, as padding leaks into some recurrent states.

    `generate` cannot pause, so it runs on a thread that waits for its turn after each token.
    """

    def __init__(self, model: PreTrainedModel, limits: Limits) -> None:
        self._model = model
        self._limits = limits
        self._rows: list[BatchRow] = []
        self._thread: threading.Thread | None = None
        self._turn = threading.Semaphore(0)
        self._paused: SimpleQueue[Exception | None] = SimpleQueue()

    def admit(self, waiting: Sequence[BatchRow]) -> list[BatchRow]:
        if not all(row.done for row in self._rows):
            return []
        self.clear()
        length = waiting[0].length
        alike = [row for row in waiting if row.length == length]
        room = min(
            self._limits.rows,
            # The prompts are read in one go, so this step may take longer than others.
            2 * self._limits.step_tokens // length,
            self._limits.cache_tokens // (length + max(row.max_tokens for row in alike)),
        )
        self._rows = alike[: max(room, 1)]
        return list(self._rows)

    def step(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._generate, daemon=True)
            self._thread.start()
        else:
            self._turn.release()
        if error := self._paused.get():
            raise error

    def clear(self) -> None:
        self._rows = []
        if self._thread:
            self._turn.release()
            self._thread.join()
            self._thread, self._turn = None, threading.Semaphore(0)

    def _generate(self) -> None:
        try:
            prompts = [row.prompt.tokens for row in self._rows]
            tokens = torch.tensor(prompts, device=self._model.device)
            with fast_linear_layers(self._model):
                self._model.generate(
                    tokens,
                    attention_mask=torch.ones_like(tokens),
                    max_new_tokens=max(row.max_tokens for row in self._rows),
                    logits_processor=[self._choose],
                    stopping_criteria=[self._wait_for_turn],
                )
        except Exception as error:
            self._paused.put(error)

    def _choose(self, tokens: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        chosen = torch.tensor(extend(self._rows, scores), device=scores.device)
        return torch.zeros_like(scores).scatter_(1, chosen[:, None], 1)

    def _wait_for_turn(self, tokens: torch.Tensor, scores: object, **_: object) -> torch.Tensor:
        self._paused.put(None)
        self._turn.acquire()
        return torch.full((len(tokens),), not self._rows, device=tokens.device)
