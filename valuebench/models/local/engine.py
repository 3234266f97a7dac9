"""A loaded model that works through its requests, one short step at a time."""

import logging
from collections.abc import Container, Hashable, Mapping
from typing import Any

import torch

from valuebench.errors import RunStopped
from valuebench.models.local.chat import Chat
from valuebench.models.local.checkpoint import Checkpoint
from valuebench.models.local.cpu_linear import pack_linear_layers
from valuebench.models.local.hardware import choose_limits, is_out_of_memory
from valuebench.models.local.loading import load
from valuebench.models.local.packed import PackedBatch, can_pack
from valuebench.models.local.plain import PlainBatch
from valuebench.models.local.rows import Batch, Row
from valuebench.models.protocol import Reply, Request

log = logging.getLogger(__name__)


class Engine:
    def __init__(
        self, checkpoint: Checkpoint, device: str, dtype: str, batch_size: int | None
    ) -> None:
        self._name = checkpoint.name
        self.model, tokenizer = load(checkpoint, device, dtype)
        self._chat = Chat(self._name, tokenizer, self.model)
        config = self.model.config.get_text_config()
        self._context: int | None = getattr(config, "max_position_embeddings", None)
        self.limits = choose_limits(self.model, batch_size)
        batch_type = PackedBatch if can_pack(self.model) else PlainBatch
        # Some adapters compute with the weights of the layers that they wrap.
        if batch_type is PackedBatch and not checkpoint.base:
            pack_linear_layers(self.model)
        self._batch: Batch = batch_type(self.model, self.limits)
        self._waiting: list[Row] = []
        self._running: list[Row] = []

    def step(self, arrived: Mapping[Any, Request], wanted: Container[Hashable]) -> dict[Any, Reply]:
        """Take in new requests, drop those no longer wanted, and return the finished by ticket."""
        replies = {}
        for ticket, request in arrived.items():
            row = self._row(ticket, request)
            if row.max_tokens > 0:
                self._waiting.append(row)
            else:
                detail = f"the prompt has {row.length} tokens, and the context {self._context}."
                replies[ticket] = Reply(None, failure="context_length", detail=detail)
        for row in self._running:
            row.done = row.ticket not in wanted
        self._running = [row for row in self._running if not row.done]
        self._waiting = [row for row in self._waiting if row.ticket in wanted]
        try:
            self._advance()
        except (MemoryError, RuntimeError) as error:
            if not is_out_of_memory(error):
                raise
            self._halve_batch()
        replies |= {row.ticket: self._reply(row) for row in self._running if row.done}
        self._running = [row for row in self._running if not row.done]
        return replies

    def close(self) -> None:
        self._batch.clear()

    def _row(self, ticket: Hashable, request: Request) -> Row:
        prompt = self._chat.prompt(request.messages)
        max_tokens = request.sampling.max_tokens
        if self._context:
            max_tokens = min(max_tokens, self._context - len(prompt.tokens))
        return Row(ticket, request, prompt, max_tokens, self._chat.has_ended)

    def _advance(self) -> None:
        with torch.inference_mode():
            if self._waiting and (started := self._batch.admit(self._waiting)):
                self._running += started
                self._waiting = [row for row in self._waiting if row not in started]
            if self._running:
                self._batch.step()

    def _halve_batch(self) -> None:
        """The running rows start again. Their seeds give them the same replies."""
        if self.limits.rows == 1:
            raise RunStopped(
                f"{self._name} ran out of memory on a single request. "
                "Try --dtype bfloat16 or a lower --max-tokens, or serve it with vLLM."
            )
        self._batch.clear()
        self.limits.rows = max(len(self._running) // 2, 1)
        self.limits.step_tokens = max(self.limits.step_tokens // 2, 1)
        log.warning(
            "%s ran out of memory: going on in batches of %d.", self._name, self.limits.rows
        )
        for row in self._running:
            row.restart()
        self._waiting, self._running = self._running + self._waiting, []

    def _reply(self, row: Row) -> Reply:
        sampling = row.request.sampling
        sent = {
            "temperature": sampling.temperature,
            # As asked, even where the context cut it: a run lists its distinct settings.
            "max_tokens": sampling.max_tokens,
            "dtype": str(self.model.dtype).removeprefix("torch."),
            "device": self.model.device.type,
            "template": "chat" if self._chat.has_template else "plain",
        }
        if row.max_tokens < sampling.max_tokens:
            sent["context"] = self._context
        if sampling.seed is not None:
            sent["seeded"] = True
        if row.prompt.folded:
            sent["system_role"] = False
        return Reply(
            self._chat.text(row.prompt, row.reply),
            cut_off=not self._chat.has_ended(row.reply),
            input_tokens=row.length,
            output_tokens=len(row.reply),
            sent=sent,
        )
