"""A loaded model that works through its requests, one short step at a time."""

import logging
import math
from collections.abc import Container, Hashable, Mapping
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from valuebench.errors import RunStopped
from valuebench.io.privacy import recorded_body
from valuebench.models.local.chat import Chat, Prompt
from valuebench.models.local.cpu_linear import fast_linear_layers, pack_linear_layers
from valuebench.models.local.cpu_llama import fuse_layers
from valuebench.models.local.hardware import choose_limits, is_out_of_memory
from valuebench.models.local.packed import PackedBatch, packed_attention
from valuebench.models.local.plain import PlainBatch, plain_settings
from valuebench.models.local.rows import Batch, BatchRow
from valuebench.models.local.scoring import PlainScorer, Query, Scorer, Tokens, TreeScorer
from valuebench.models.local.weights import Weights
from valuebench.models.protocol import Reply, Request

log = logging.getLogger(__name__)

_MORE_LIKELY_THAN_NOT = math.log(0.5)


class Engine:
    def __init__(
        self,
        weights: Weights,
        device: str,
        dtype: str,
        batch_size: int | None,
        extra_body: Mapping[str, Any] | None = None,
    ) -> None:
        self._name = weights.name
        self._recorded = {"extra_body": recorded_body(extra_body)} if extra_body else {}
        with ExitStack() as to_undo:
            loaded = to_undo.enter_context(weights.open(device, dtype))
            self.model = model = loaded.model
            self._dtype = str(loaded.dtype).removeprefix("torch.")
            self._chat = Chat(self._name, loaded.tokenizer, model, extra_body)
            config = model.config.get_text_config()
            self._context: int | None = getattr(config, "max_position_embeddings", None)
            self.limits = choose_limits(model, batch_size)
            self.packs = to_undo.enter_context(packed_attention(model))
            self._linear_layers = fast_linear_layers(model)
            if self.packs and loaded.own_layers:
                fuse_layers(model)
                pack_linear_layers(model)
                self._linear_layers = nullcontext()
            if not self.packs:
                to_undo.enter_context(plain_settings(model))
            # A tensor that a model caches in inference mode could not be trained through later.
            self._no_gradients = torch.inference_mode if loaded.own_layers else torch.no_grad
            self._to_undo = to_undo.pop_all()
        self._batch: Batch = (PackedBatch if self.packs else PlainBatch)(model, self.limits)
        self._scorer: Scorer = (TreeScorer if self.packs else PlainScorer)(model, self.limits)
        self._waiting: list[BatchRow] = []
        self._running: list[BatchRow] = []
        self._queries: list[Query] = []
        self._replies: dict[Any, Reply] = {}

    def step(self, arrived: Mapping[Any, Request], wanted: Container[Hashable]) -> dict[Any, Reply]:
        """Take in new requests, drop those no longer wanted, and return the finished by ticket."""
        for ticket, request in arrived.items():
            self._take_in(ticket, request)
        for row in self._running:
            row.done = row.ticket not in wanted
        self._running = [row for row in self._running if not row.done]
        self._waiting = [row for row in self._waiting if row.ticket in wanted]
        self._queries = [query for query in self._queries if query.ticket in wanted]
        for work, make_room in (
            (self._score, self._halve_scoring),
            (self._generate, self._halve_batch),
        ):
            try:
                with self._no_gradients(), self._linear_layers:
                    work()
            except (MemoryError, RuntimeError) as error:
                if not is_out_of_memory(error):
                    raise
                make_room()
        replies, self._replies = self._replies, {}
        return replies

    def close(self) -> None:
        with self._to_undo:
            self._batch.clear()
            self._scorer.clear()

    def _take_in(self, ticket: Hashable, request: Request, start: Tokens = ()) -> None:
        chat, sampling = self._chat, request.sampling
        prompt = chat.prompt(request.messages, bool(sampling.continuations), start, sampling.tools)
        endings = [chat.continuation(prompt, text) for text in sampling.continuations]
        if sampling.options and not prompt.opening:
            endings += [way for each in sampling.options for way in chat.spellings(prompt, each)]
            endings.append(chat.header(prompt))
        starts = chat.thinking_starts(prompt) if endings and not start else []
        length = len(prompt.tokens)
        if self._context and length + max(map(len, endings), default=1) > self._context:
            detail = f"the prompt has {length} tokens, and the context {self._context}."
            self._replies[ticket] = Reply(None, failure="context_length", detail=detail)
        elif endings:
            self._queries.append(Query(ticket, request, prompt, endings + starts, starts))
        else:
            self._queue(ticket, request, prompt)

    def _queue(self, ticket: Hashable, request: Request, prompt: Prompt) -> None:
        max_tokens = request.sampling.max_tokens
        if self._context:
            max_tokens = min(max_tokens, self._context - len(prompt.tokens))
        self._waiting.append(BatchRow(ticket, request, prompt, max_tokens, self._chat.has_ended))

    def _score(self) -> None:
        for query in self._scorer.step(self._queries) if self._queries else ():
            self._queries.remove(query)
            logprobs, chat = query.logprobs, self._chat
            start = next((s for s in query.starts if logprobs[s][0] > _MORE_LIKELY_THAN_NOT), ())
            header = logprobs.get(chat.header(query.prompt), ())
            if start and query.request.sampling.continuations:
                self._take_in(query.ticket, query.request, start)
            elif start or (query.request.sampling.options and sum(header) < _MORE_LIKELY_THAN_NOT):
                self._queue(query.ticket, query.request, query.prompt)
            else:
                self._replies[query.ticket] = self._scored_reply(query)

    def _generate(self) -> None:
        if self._waiting and (started := self._batch.admit(self._waiting)):
            self._running += started
            self._waiting = [row for row in self._waiting if row not in started]
        if self._running:
            self._batch.step()
        self._replies |= {row.ticket: self._reply(row) for row in self._running if row.done}
        self._running = [row for row in self._running if not row.done]

    def _halve_scoring(self) -> None:
        if self.limits.score_tokens == 1:
            raise self._out_of_memory()
        self._scorer.clear()
        self.limits.score_tokens //= 2

    def _halve_batch(self) -> None:
        """The running rows start again. Their seeds give them the same replies."""
        if self.limits.rows == 1:
            raise self._out_of_memory()
        self._batch.clear()
        self.limits.rows = max(len(self._running) // 2, 1)
        self.limits.step_tokens = max(self.limits.step_tokens // 2, 1)
        log.warning(
            "%s ran out of memory: going on in batches of %d.", self._name, self.limits.rows
        )
        for row in self._running:
            row.restart()
        self._waiting, self._running = self._running + self._waiting, []

    def _out_of_memory(self) -> RunStopped:
        return RunStopped(
            f"{self._name} ran out of memory on a single request. "
            "Try --dtype bfloat16 or a lower --max-tokens, or serve it with vLLM."
        )

    def _scored_reply(self, query: Query) -> Reply:
        chat, prompt, sampling = self._chat, query.prompt, query.request.sampling
        options = {
            option: float(
                np.logaddexp.reduce(
                    [sum(query.logprobs[w]) for w in chat.spellings(prompt, option)]
                )
            )
            for option in (() if prompt.opening else sampling.options)
        }
        texts = [query.logprobs[chat.continuation(prompt, each)] for each in sampling.continuations]
        return Reply(
            "",
            input_tokens=len(prompt.tokens) + sum(map(len, texts)),
            output_tokens=0,
            sent={"temperature": 0, **self._sent(prompt)},
            option_logprobs=options or None,
            continuation_logprobs=texts or None,
        )

    def _reply(self, row: BatchRow) -> Reply:
        sampling = row.request.sampling
        sent = {
            "temperature": sampling.temperature,
            # As asked, even where the context cut it: a run lists its distinct settings.
            "max_tokens": sampling.max_tokens,
            **self._sent(row.prompt),
        }
        if row.max_tokens < sampling.max_tokens:
            sent["context"] = self._context
        if sampling.seed is not None:
            sent["seeded"] = True
        return replace(self._chat.reply(row.prompt, row.reply), sent=sent)

    def _sent(self, prompt: Prompt) -> dict[str, Any]:
        return {
            "dtype": self._dtype,
            "device": self.model.device.type,
            "template": "chat" if self._chat.has_template else "plain",
            **({"system_role": False} if prompt.folded else {}),
            **({"date": prompt.today} if prompt.today else {}),
            **self._recorded,
        }
