"""The log-probabilities of given tokens after a prompt, with nothing generated."""

import inspect
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

import torch
from transformers import PreTrainedModel

from valuebench.errors import RunStopped
from valuebench.models.local.chat import Prompt
from valuebench.models.local.cpu_linear import PackedLinear
from valuebench.models.local.hardware import Limits
from valuebench.models.local.packed import forward_packed
from valuebench.models.local.rows import NOT_FINITE
from valuebench.models.local.tree import TokenTree
from valuebench.models.protocol import Request

# With a larger vocabulary than this, a step scores fewer positions, to bound its memory.
_USUAL_VOCABULARY = 2**16

Tokens = tuple[int, ...]


@dataclass(eq=False)
class Query:
    ticket: Hashable
    request: Request
    prompt: Prompt
    endings: list[Tokens]
    """Each is scored as if it followed the prompt."""
    starts: list[Tokens] = field(default_factory=list)
    """The model would begin to think with these of the endings."""
    logprobs: dict[Tokens, list[float]] = field(default_factory=dict)

    def inputs(self, ending: Tokens) -> Tokens:
        """The model must read these. Nothing depends on the last token."""
        return (*self.prompt.tokens, *ending[:-1])


class Scorer(Protocol):
    def step(self, waiting: Sequence[Query]) -> list[Query]:
        """Does a short piece of work on these, and returns those that now have their `logprobs`."""

    def clear(self) -> None:
        """Forget the work in progress, and free its memory."""


class TreeScorer:
    """All the waiting queries go into one tree, which is read without padding, a piece a step."""

    def __init__(self, model: PreTrainedModel, limits: Limits) -> None:
        self._model = model
        self._limits = limits
        self._vocabulary = model.config.get_text_config().vocab_size
        self.clear()

    def clear(self) -> None:
        self._tree: TokenTree | None = None
        self._last_nodes: dict[Query, int] = {}
        self._targets: dict[int, dict[int, float]] = {}
        """This maps each node whose prediction is wanted to the log-probability by next token."""

    def step(self, waiting: Sequence[Query]) -> list[Query]:
        if self._tree is None or self._last_nodes.keys().isdisjoint(waiting):
            self._tree = self._plant(waiting)
        tree = self._tree
        self._read(tree)
        done = [query for query in waiting if self._last_nodes.get(query, tree.size) < tree.read]
        for query in done:
            del self._last_nodes[query]
            for ending in query.endings:
                steps = _steps(tree, query, ending)
                query.logprobs[ending] = [self._targets[node][token] for node, token in steps]
        return done

    def _plant(self, queries: Sequence[Query]) -> TokenTree:
        self.clear()
        inputs = [query.inputs(ending) for query in queries for ending in query.endings]
        tree = TokenTree(inputs, self._model)
        for query in queries:
            steps = [step for ending in query.endings for step in _steps(tree, query, ending)]
            self._last_nodes[query] = max(steps, default=(0, 0))[0]
            for node, token in steps:
                self._targets.setdefault(node, {})[token] = torch.nan
        return tree

    def _read(self, tree: TokenTree) -> None:
        start, budget = tree.read, self._limits.score_tokens
        end = min(start + budget, tree.size)
        nodes = [node for node in range(start, end) if node in self._targets]
        most = max(budget * _USUAL_VOCABULARY // self._vocabulary, 1)
        if len(nodes) > most:
            end, nodes = nodes[most], nodes[:most]
        wanted = [(row, token) for row, node in enumerate(nodes) for token in self._targets[node]]
        kept = [node - start for node in nodes]
        forward = partial(forward_packed, self._model, {tree: tree.begin_step(end)}, kept)
        logprobs = _logprobs(self._model, forward, wanted)
        for (row, token), logprob in zip(wanted, logprobs, strict=True):
            self._targets[nodes[row]][token] = logprob


def _steps(tree: TokenTree, query: Query, ending: Tokens) -> list[tuple[int, int]]:
    """Returns each token of the ending, behind the node that predicts it."""
    nodes = tree.paths[query.inputs(ending)][len(query.prompt.tokens) - 1 :]
    return list(zip(nodes, ending, strict=False))


class PlainScorer:
    """Scores any architecture, a query a step. Padding is on the right, where no token sees it."""

    def __init__(self, model: PreTrainedModel, limits: Limits) -> None:
        self._model = model
        self._limits = limits

    def clear(self) -> None:
        pass

    def step(self, waiting: Sequence[Query]) -> list[Query]:
        query = waiting[0]
        # Endings that differ only in their last token, as letters do, are read as one row.
        rows: list[Tokens] = []
        row_of = {}
        for ending in sorted(query.endings, key=len, reverse=True):
            start = ending[:-1]
            row = next((row for row in rows if row[: len(start)] == start), start)
            rows += [row] * (row not in rows)
            row_of[ending] = row
        size = max(self._limits.score_tokens // (len(query.prompt.tokens) + len(rows[0])), 1)
        for first in range(0, len(rows), size):
            batch = rows[first : first + size]
            width = len(batch[0]) + 1
            endings = [ending for ending in row_of if row_of[ending] in batch]
            wanted = [
                (batch.index(row_of[ending]) * width + at, token)
                for ending in endings
                for at, token in enumerate(ending)
            ]
            forward = partial(self._forward, query.prompt.tokens, batch, width)
            logprobs = iter(_logprobs(self._model, forward, wanted))
            query.logprobs |= {ending: [next(logprobs) for _ in ending] for ending in endings}
        return [query]

    def _forward(self, prompt: list[int], rows: list[Tokens], width: int) -> torch.Tensor:
        padded = [[*prompt, *row, *[0] * (width - 1 - len(row))] for row in rows]
        tokens = torch.tensor(padded, device=self._model.device)
        can_spare = "logits_to_keep" in inspect.signature(self._model.forward).parameters
        output = self._model(
            input_ids=tokens,
            attention_mask=torch.ones_like(tokens),
            use_cache=False,
            **({"logits_to_keep": width} if can_spare else {}),
        )
        return output.logits[:, -width:].flatten(0, 1)


def _logprobs(
    model: PreTrainedModel, forward: Callable[[], torch.Tensor], wanted: list[tuple[int, int]]
) -> list[float]:
    """Takes pairs of a token and a row of the logits that `forward` gives."""
    rows, tokens = torch.tensor(wanted, dtype=torch.long).view(-1, 2).T
    head = model.get_output_embeddings()
    asked_rows = len({row for row, _ in wanted})

    def unround(_: object, inputs: tuple[torch.Tensor], output: torch.Tensor) -> torch.Tensor:
        """In 16 bits a logit of 20 is rounded to an eighth, which would blur two letters' odds."""
        if (
            output.dtype.itemsize > 2 or head.weight.is_meta
        ):  # An offloaded head has no weights now.
            return output
        hidden, logits = inputs[0].flatten(0, -2), output.float().flatten(0, -2)
        if len(hidden) == asked_rows:
            # The head may be on another GPU than its input, and autocast would round a dot product.
            weights = head.weight[tokens].float()
            exact = (hidden[rows].to(weights) * weights).sum(-1)
            exact = exact if head.bias is None else exact + head.bias[tokens]
            logits[rows, tokens] = exact.to(logits.device)
        return logits.view(output.shape)

    is_plain = type(head) in (torch.nn.Linear, PackedLinear)
    hook = head.register_forward_hook(unround) if is_plain else None
    try:
        logits = forward().float()
    finally:
        if hook:
            hook.remove()
    # In place: a second array of this size costs more to allocate than to fill.
    chosen = logits.sub_(logits.amax(-1, keepdim=True))[rows, tokens]
    logprobs = chosen - logits.exp_().sum(-1).log_()[rows]
    if not logprobs.isfinite().all():
        raise RunStopped(NOT_FINITE)
    return list(logprobs.tolist())
