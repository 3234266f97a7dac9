"""Rows that started together, with their keys and values."""

from itertools import takewhile

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import PreTrainedModel

from valuebench.models.local.hardware import cache_shape
from valuebench.models.local.rows import BatchRow

_PADDING = -1
# The cache grows by this many columns at a time, and so is seldom copied.
_GROWTH = 32


class Cohort:
    """The columns of a row hold the shared prefix, padding, the rest of its prompt, and its reply.

    Every row is at the same column, so a step writes one slice of the cache. The shared prefix is
    read by one row and copied to the others.
    """

    def __init__(self, rows: list[BatchRow], model: PreTrainedModel) -> None:
        self.rows = rows
        # Each row reads its last token itself, for the scores of the next.
        self._prefix = _common_prefix([row.prompt.tokens[:-1] for row in rows])
        self._prompt_columns = max(row.length for row in rows)
        self._columns = self._prompt_columns + max(row.max_tokens for row in rows)
        self._device = model.device
        layers, heads, head_size = cache_shape(model)
        shape = (layers, 2, 1, heads, 0, head_size)
        self._cache = torch.empty(shape, dtype=model.dtype, device=model.device)
        self._filled = 0
        self._width = 0
        self._masks: dict[int | None, torch.Tensor] = {}
        self._positions = torch.empty(0)

    @property
    def reserved_tokens(self) -> int:
        return len(self.rows) * self._columns

    @property
    def is_reading(self) -> bool:
        return self._filled < self._prompt_columns

    def borrow_prefix(self, others: "list[Cohort]") -> None:
        """Start from as much of the prefix as another cohort has computed."""
        for other in others:
            known = len(_common_prefix([self._prefix, other._prefix[: other._filled]]))
            if known > self._filled:
                self._cache, self._filled = other._cache[:, :, :1, :, :known].clone(), known

    def drop_done(self) -> None:
        """The last row moves into each gap, which copies far less than closing ranks."""
        for index in reversed(range(len(self.rows))):
            if self.rows[index].done:
                last = len(self.rows) - 1
                if index < last < self._cache.shape[2]:
                    filled = self._cache[..., : self._filled, :]
                    filled[:, :, index] = filled[:, :, last]
                self.rows[index] = self.rows[last]
                self.rows.pop()

    def begin_step(self, token_budget: int) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns the tokens to read next and their positions, each as rows by columns."""
        start, shared = self._filled, len(self._prefix)
        rows = self.rows[:1] if start < shared else self.rows
        if self.is_reading:
            limit = shared if start < shared else self._prompt_columns
            end = min(limit, start + max(token_budget // len(rows), 1))
            tokens = [self._padded(row)[start:end] for row in rows]
        else:
            end = start + 1
            tokens = [row.reply[-1:] for row in rows]
        self._make_room(len(rows), end)
        self._filled, self._width, self._masks = end, end - start, {}
        # Keys and values by turns, sliced once a step and not in every layer.
        in_use = self._cache[:, :, : len(rows), :, :end].flatten(0, 1)
        self._in_use = in_use.unbind()
        self._newest = in_use[..., start:, :].transpose(2, 3).unbind()

        column = torch.arange(end)
        past_padding = column - torch.tensor([[self._prompt_columns - row.length] for row in rows])
        own = past_padding.masked_fill(past_padding < shared, _PADDING)
        self._positions = torch.where(column < shared, column, own)
        return torch.tensor(tokens), self._positions[:, start:].clamp(min=0)

    def attend(
        self,
        layer: int,
        states: tuple[torch.Tensor, ...],
        scale: float | None,
        window: int | None,
    ) -> torch.Tensor:
        """Computes this step's attention. Each input is laid out as tokens by heads by size."""
        query, key, value = states
        keys, values = self._in_use[2 * layer : 2 * layer + 2]
        rows, width, heads, size = shape = self._newest[0].shape
        self._newest[2 * layer].copy_(key.view(shape))
        self._newest[2 * layer + 1].copy_(value.view(shape))
        # Query heads that share their keys go in as more queries, so that no key is read twice.
        group = query.shape[1] // heads
        if width == 1:
            query = query.view(rows, heads, group, size)
        else:
            query = query.view(rows, width, heads, group, size).transpose(1, 2).flatten(2, 3)
        mask = self._mask(window, group)
        # A model in training may mix dtypes, so that its layers differ from its first weights.
        output = scaled_dot_product_attention(query.to(keys.dtype), keys, values, mask, scale=scale)
        if width > 1:
            output = output.unflatten(2, (width, group)).transpose(1, 2)
        return output.reshape(rows * width, -1, size).to(query.dtype)

    def _mask(self, window: int | None, group: int) -> torch.Tensor:
        if window not in self._masks:
            key = self._positions[:, None, None, :]
            query = self._positions[:, None, -self._width :, None]
            # Padding sees only padding, itself included: a query that saw nothing would give NaN.
            seen = (key <= query) & ((key == _PADDING) == (query == _PADDING))
            if window is not None:
                seen &= key > query - window
            mask = torch.where(seen, 0, -torch.inf).repeat_interleave(group, dim=2)
            self._masks[window] = mask.to(self._device, self._cache.dtype)
        return self._masks[window]

    def _padded(self, row: BatchRow) -> list[int]:
        padding = [0] * (self._prompt_columns - row.length)
        return self._prefix + padding + row.prompt.tokens[len(self._prefix) :]

    def _make_room(self, rows: int, columns: int) -> None:
        old = self._cache
        layers, _, old_rows, heads, old_columns, size = old.shape
        if rows > old_rows or columns > old_columns:
            columns = min(max(columns, self._prompt_columns) + _GROWTH, self._columns)
            self._cache = old.new_empty(layers, 2, rows, heads, columns, size)
            self._cache[..., : self._filled, :] = old[:, :, :rows, :, : self._filled]


def _common_prefix(prompts: list[list[int]]) -> list[int]:
    columns = zip(*prompts, strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
