"""Continuous batching: rows leave as they finish, and new ones take their place.

The tokens of all rows pass through the model as one sequence, so every weight is read once a step.
Only attention needs to tell the rows apart, and each cohort does that for its own.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import torch
from transformers import AttentionInterface, PreTrainedModel

from valuebench.models.local.cohort import Cohort
from valuebench.models.local.hardware import Limits
from valuebench.models.local.rows import BatchRow, extend
from valuebench.models.local.tree import TokenTree

# Those that mix tokens through plain attention alone. Each is tested against `generate`.
ARCHITECTURES = frozenset(
    {
        "gemma",
        "gemma3",
        "gemma3_text",
        "gpt2",
        "gpt_neox",
        "granite",
        "llama",
        "ministral3",
        "mistral",
        "mistral3",
        "mixtral",
        "olmo2",
        "phi3",
        "qwen2",
        "qwen3",
        "qwen3_moe",
        "smollm3",
    }
)
_ATTENTION = "valuebench_cohorts"
# Every cohort costs a call in every layer, so rows start in groups of this share of the batch.
_REFILL_SHARE = 0.25
_LENGTH_SLACK = 32


def can_pack(model: PreTrainedModel) -> bool:
    config = model.config.get_text_config()
    return (
        {model.config.model_type, config.model_type} <= ARCHITECTURES
        and all(weight.device == model.device for weight in model.parameters())
        and getattr(config, "is_causal", True)
        and not getattr(config, "use_bidirectional_attention", False)
        # It switches its frequencies by the longest row, which would tie rows to each other.
        and "longrope" not in str(getattr(config, "rope_parameters", None))
    )


@contextmanager
def packed_attention(model: PreTrainedModel) -> Iterator[bool]:
    """Yields whether the model takes packed tokens here. Its attention is put back afterwards."""
    if can_pack(model):
        AttentionInterface.register(_ATTENTION, _attend)
        text = model.config.get_text_config()
        part = "" if text is model.config else "text_config"
        # Transformers has a public way to set it, and none to read it.
        own = text._attn_implementation
        try:
            model.set_attn_implementation({part: _ATTENTION})
            if _attends_as_told(model):
                yield True
                return
        finally:
            model.set_attn_implementation({part: own})
    yield False


def _attends_as_told(model: PreTrainedModel) -> bool:
    """Training libraries patch attention. Rows would then read each other, and nothing fail."""
    tree = TokenTree([(0,)], model)
    with torch.no_grad(), suppress(TypeError):
        forward_packed(model, {tree: tree.begin_step(1)}, [0])
    return tree.layers_read == model.config.get_text_config().num_hidden_layers


class PackedBatch:
    def __init__(self, model: PreTrainedModel, limits: Limits) -> None:
        self._model = model
        self._limits = limits
        self._cohorts: list[Cohort] = []

    def admit(self, waiting: Sequence[BatchRow]) -> list[BatchRow]:
        self._drop_done()
        if any(cohort.is_reading for cohort in self._cohorts):
            return []
        oldest, limits = waiting[0], self._limits
        alike = [
            row
            for row in waiting
            if abs(row.length - oldest.length) <= max(_LENGTH_SLACK, oldest.length // 8)
            and row.max_tokens <= oldest.max_tokens
        ]
        alike.sort(key=lambda row: abs(row.length - oldest.length))
        row_tokens = max(row.length for row in alike) + oldest.max_tokens
        capacity = max(min(limits.rows, limits.cache_tokens // row_tokens), 1)
        rows = alike[: max(int(capacity * _REFILL_SHARE), 1)]
        free_rows = limits.rows - sum(len(cohort.rows) for cohort in self._cohorts)
        free_tokens = limits.cache_tokens - sum(cohort.reserved_tokens for cohort in self._cohorts)
        if self._cohorts and len(rows) > min(free_rows, free_tokens // row_tokens):
            return []
        cohort = Cohort(list(rows), self._model)
        cohort.borrow_prefix(self._cohorts)
        self._cohorts.append(cohort)
        return rows

    def step(self) -> None:
        self._drop_done()
        pieces = {cohort: cohort.begin_step(self._limits.step_tokens) for cohort in self._cohorts}
        answering: list[BatchRow] = []
        last_tokens: list[int] = []
        start = 0
        for cohort, (tokens, _) in pieces.items():
            size, width = tokens.numel(), tokens.shape[1]
            if not cohort.is_reading:
                answering += cohort.rows
                last_tokens += range(start + width - 1, start + size, width)
            start += size
        extend(answering, forward_packed(self._model, pieces, last_tokens))

    def clear(self) -> None:
        self._cohorts = []

    def _drop_done(self) -> None:
        for cohort in self._cohorts:
            cohort.drop_done()
        self._cohorts = [cohort for cohort in self._cohorts if cohort.rows]


def forward_packed(
    model: PreTrainedModel,
    pieces: Mapping[Any, tuple[torch.Tensor, torch.Tensor]],
    kept: list[int],
) -> torch.Tensor:
    """Returns the logits at the places `kept`, from each piece's tokens and positions in turn."""
    tokens, positions = (
        torch.cat([piece.flatten() for piece in part])[None].to(model.device)
        for part in zip(*pieces.values(), strict=True)
    )
    places = torch.tensor(kept, dtype=torch.long, device=model.device)
    output = model(
        input_ids=tokens,
        position_ids=positions,
        use_cache=False,
        logits_to_keep=places,
        kept_places=places,
        cohorts=list(pieces),
        cohort_sizes=[piece.numel() for piece, _ in pieces.values()],
    )
    return output.logits[0]


def attend_each(
    layer: int,
    states: Iterable[torch.Tensor],
    scale: float | None,
    window: int | None,
    *,
    cohorts: list[Cohort | TokenTree],
    cohort_sizes: list[int],
    **_: object,
) -> torch.Tensor:
    """Computes attention for packed inputs, each laid out as tokens by heads by size."""
    if len(cohorts) == 1:
        return cohorts[0].attend(layer, tuple(states), scale, window).contiguous()
    parts = zip(*(each.split_with_sizes(cohort_sizes) for each in states), strict=True)
    pairs = zip(cohorts, parts, strict=True)
    return torch.cat([cohort.attend(layer, part, scale, window) for cohort, part in pairs])


def _attend(
    module: torch.nn.Module,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: object,
    *,
    scaling: float | None = None,
    sliding_window: int | None = None,
    **packing: Any,
) -> tuple[torch.Tensor, None]:
    states = (each[0].transpose(0, 1) for each in (query, key, value))
    return attend_each(module.layer_idx, states, scaling, sliding_window, **packing)[None], None
