"""Token sequences as a tree, in which a prefix that they share is there once."""

from collections.abc import Sequence

import torch
from torch.nn.functional import pad, scaled_dot_product_attention
from transformers import PreTrainedModel

# Queries attend in blocks, each to itself and its ancestors: far fewer keys than a step has.
_BLOCK = 32
# Every block copies its ancestors' keys, so blocks grow with the depth of the tree.
_BLOCKS_PER_PATH = 4


class TokenTree:
    """The nodes are numbered depth first, and pass through the model in that order.

    So the descendants of a node are the nodes from it up to its `end`, and between two steps only
    the keys and values of the next node's ancestors need to be kept.
    """

    def __init__(self, sequences: Sequence[tuple[int, ...]], model: PreTrainedModel) -> None:
        self.paths: dict[tuple[int, ...], list[int]] = {}
        """This holds the node of each token of each sequence."""
        tokens: list[int] = []
        depths: list[int] = []
        ends: dict[int, int] = {}
        path: list[int] = []
        for sequence in sorted(set(sequences)):
            pairs = enumerate(zip(path, sequence, strict=False))
            shared = next((at for at, (node, token) in pairs if tokens[node] != token), len(path))
            ends |= dict.fromkeys(path[shared:], len(tokens))
            path = [*path[:shared], *range(len(tokens), len(tokens) + len(sequence) - shared)]
            tokens += sequence[shared:]
            depths += range(shared, len(sequence))
            self.paths[sequence] = path
        self.size = len(tokens)
        self.read = 0
        """This many nodes have been through the model, or are on their way."""
        self._tokens = torch.tensor(tokens)
        self._depths = torch.tensor(depths)
        self._ends = torch.tensor([ends.get(node, self.size) for node in range(self.size)])
        self._device = model.device
        self._kept_nodes = torch.empty(0, dtype=torch.long)
        self._kept: dict[int, list[torch.Tensor]] = {}

    @property
    def layers_read(self) -> int:
        return len(self._kept)

    def begin_step(self, end: int) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns the tokens from `read` up to `end`, and their positions."""
        start, self.read = self.read, end
        nodes = torch.cat([self._kept_nodes, torch.arange(start, end)])
        ends = self._ends[nodes]
        width = max(_BLOCK, int(self._depths[start:end].max()) // _BLOCKS_PER_PATH)
        # The last block is filled up with repeats, as a query that saw nothing would give NaN.
        queries = torch.arange(start, end + -(end - start) % width).clamp(max=end - 1)
        queries = queries.view(-1, width)
        needed = (nodes <= queries[:, -1:]) & (ends > queries[:, :1])
        columns = needed.argsort(dim=1, descending=True, stable=True)[:, : needed.sum(1).max()]
        keys = nodes[columns][:, None, :]
        self._seen = (keys <= queries[..., None]) & (self._ends[keys] > queries[..., None])
        self._distances = self._depths[queries][..., None] - self._depths[keys]
        self._columns = columns.flatten().to(self._device)
        self._masks: dict[int | None, torch.Tensor] = {}
        to_keep = (ends > end).nonzero()[:, 0]
        self._kept_nodes, self._to_keep = nodes[to_keep], to_keep.to(self._device)
        return self._tokens[start:end], self._depths[start:end]

    def attend(
        self,
        layer: int,
        states: tuple[torch.Tensor, ...],
        scale: float | None,
        window: int | None,
    ) -> torch.Tensor:
        """Computes this step's attention. Each input is laid out as tokens by heads by size."""
        query, *memory = states
        if layer in self._kept:
            memory = [torch.cat(pair) for pair in zip(self._kept[layer], memory, strict=True)]
        self._kept[layer] = [each.index_select(0, self._to_keep) for each in memory]
        blocks, width, _ = self._seen.shape
        count, (heads, size) = len(query), memory[0].shape[1:]
        keys, values = (
            each.index_select(0, self._columns).view(blocks, -1, heads, size).transpose(1, 2)
            for each in memory
        )
        # Query heads that share their keys go in as more queries, so that no key is read twice.
        group = query.shape[1] // heads
        if spare := blocks * width - count:
            query = pad(query, (0, 0, 0, 0, 0, spare))
        query = query.view(blocks, width, heads, group, size).transpose(1, 2).flatten(2, 3)
        mask = self._mask(window, group, query.dtype)
        output = scaled_dot_product_attention(query, keys, values, mask, scale=scale)
        output = output.unflatten(2, (width, group)).transpose(1, 2)
        return output.reshape(blocks * width, -1, size)[:count]

    def _mask(self, window: int | None, group: int, dtype: torch.dtype) -> torch.Tensor:
        if window not in self._masks:
            seen = self._seen if window is None else self._seen & (self._distances < window)
            mask = torch.where(seen, 0, -torch.inf).repeat_interleave(group, dim=1)[:, None]
            self._masks[window] = mask.to(self._device, dtype)
        return self._masks[window]
