"""The judge's network: a DeBERTa-v3 encoder with a rating head and a non-answer head.

The encoder is written out because the general one scores all 512 relative positions for every
token, which dominates the cost of short texts. This one scores only the distances that occur.
"""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

RATINGS = 11
LAYERS, HEADS, WIDTH = 12, 6, 384
NORM_EPSILON = 1e-7
MAX_POSITIONS = 512
POSITION_BUCKETS = 256
PADDING_ID = 0


def position_rows() -> Tensor:
    """The row of the position table for each distance from -511 to 511; far ones share rows."""
    distance = torch.arange(1 - MAX_POSITIONS, MAX_POSITIONS)
    exact = POSITION_BUCKETS // 2
    stretch = (distance.abs().clamp(min=exact) / exact).log() / math.log(
        (MAX_POSITIONS - 1) / exact
    )
    far = (torch.ceil(stretch * (exact - 1)).long() + exact) * distance.sign()
    return torch.where(distance.abs() <= exact, distance, far) + POSITION_BUCKETS


def split_heads(states: Tensor) -> Tensor:
    """(batch, length, width) to (head, batch, length, width of a head)."""
    return states.reshape(states.shape[0], states.shape[1], HEADS, -1).permute(2, 0, 1, 3)


def position_scores(content: Tensor, positions: Tensor, index: Tensor) -> Tensor:
    """Each token's affinity with its distance to every other token."""
    heads, batch, length, _ = content.shape
    scores = content.reshape(heads, batch * length, -1) @ split_heads(positions[None])[
        :, 0
    ].transpose(1, 2)
    scores = scores.reshape(heads, batch, length, -1)
    return scores.gather(3, index.expand(heads, batch, -1, -1))


class Layer(nn.Module):
    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.drop = nn.Dropout(dropout)
        self.query, self.key, self.value, self.merge = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.attention_norm = nn.LayerNorm(WIDTH, NORM_EPSILON)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.output_norm = nn.LayerNorm(WIDTH, NORM_EPSILON)

    def forward(
        self,
        wanted: Tensor,
        states: Tensor,
        table: Tensor,
        rows: Tensor,
        index: Tensor,
        padding: Tensor,
    ) -> Tensor:
        """New states for `wanted`, which is `states` or a prefix of it."""
        query, key = split_heads(self.query(wanted)), split_heads(self.key(states))
        # Projecting the whole position table lets onnxruntime do it once, on loading.
        position_query, position_key = self.query(table)[rows], self.key(table)[rows]
        index = index[: wanted.shape[1]]
        scores = (
            query @ key.transpose(2, 3)
            + position_scores(query, position_key, index)
            + position_scores(key, position_query, index.T).transpose(2, 3)
        )
        weights = (scores * (3 * key.shape[3]) ** -0.5 + padding).softmax(3)
        context = (weights @ split_heads(self.value(states))).permute(1, 2, 0, 3).flatten(2)
        wanted = self.attention_norm(wanted + self.drop(self.merge(context)))
        change = self.narrow(functional.gelu(self.widen(wanted)))
        output: Tensor = self.output_norm(wanted + self.drop(change))
        return output


class Network(nn.Module):
    """Token ids to the logits of the ratings 0-10 and the logit of "this is no answer"."""

    def __init__(self, weights: dict[str, Tensor], dropout: float) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(weights["words.weight"])
        self.positions = nn.Embedding.from_pretrained(weights["positions.weight"])
        self.position_rows = nn.Buffer(position_rows(), persistent=False)
        self.layers = nn.ModuleList(Layer(dropout) for _ in range(LAYERS))
        self.pool = nn.Linear(WIDTH, WIDTH)
        self.rating = nn.Linear(WIDTH, RATINGS)
        self.no_answer = nn.Linear(WIDTH, 1)
        self.load_state_dict({name: weights[name] for name in self.state_dict()})

    def forward(self, tokens: Tensor, nudge: Tensor | None = None) -> tuple[Tensor, Tensor]:
        length, device = tokens.shape[1], tokens.device
        steps = torch.arange(length, device=device)
        index = steps[:, None] - steps[None, :] + (length - 1)
        distances = torch.arange(2 * length - 1, device=device) + (MAX_POSITIONS - length)
        rows = self.position_rows[distances]
        states = self.words(tokens) if nudge is None else self.words(tokens) + nudge
        if torch.is_autocast_enabled(device.type):
            states = states.bfloat16()
        padding = (tokens == PADDING_ID)[None, :, None, :].to(states.dtype) * -1e4
        for layer in self.layers:
            # The heads read the first token alone, so the last layer can skip the others.
            wanted = states[:, :1] if layer is self.layers[-1] else states
            states = layer(wanted, states, self.positions.weight, rows, index, padding)
        with torch.autocast(device.type, enabled=False):
            pooled = functional.gelu(self.pool(states[:, 0].float()))
            return self.rating(pooled), self.no_answer(pooled)[:, 0]
