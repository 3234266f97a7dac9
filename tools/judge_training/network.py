"""The judge's network: a DeBERTa-v3 encoder with a rating head and a non-answer head.

The encoder is written out because the general one scores all 512 relative positions for every
token, which dominates the cost of short texts. This one scores only the distances that occur.
"""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModelForSequenceClassification

BASE_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
RATINGS = 11
HEADS = 6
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
    def __init__(self, pretrained: nn.Module) -> None:
        super().__init__()
        part = pretrained.get_submodule
        self.query = part("attention.self.query_proj")
        self.key = part("attention.self.key_proj")
        self.value = part("attention.self.value_proj")
        self.merge = part("attention.output.dense")
        self.attention_norm = part("attention.output.LayerNorm")
        self.widen = part("intermediate.dense")
        self.narrow = part("output.dense")
        self.output_norm = part("output.LayerNorm")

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
        wanted = self.attention_norm(wanted + self.merge(context))
        output: Tensor = self.output_norm(wanted + self.narrow(functional.gelu(self.widen(wanted))))
        return output


class Network(nn.Module):
    """Token ids to the logits of the ratings 0-10 and the logit of "this is no answer"."""

    def __init__(self, kept_tokens: list[int]) -> None:
        super().__init__()
        base = AutoModelForSequenceClassification.from_pretrained(BASE_MODEL)
        embeddings, encoder = base.deberta.embeddings, base.deberta.encoder
        with torch.no_grad():
            # Both tables stay frozen, so their layer norms can be applied once, here.
            words = embeddings.LayerNorm(embeddings.word_embeddings.weight[kept_tokens])
            positions = encoder.LayerNorm(encoder.rel_embeddings.weight)
        self.words = nn.Embedding.from_pretrained(words)
        self.positions = nn.Embedding.from_pretrained(positions)
        self.position_rows = nn.Buffer(position_rows())
        self.layers = nn.ModuleList(Layer(layer) for layer in encoder.layer)
        self.pool = base.pooler.dense
        self.rating = nn.Linear(words.shape[1], RATINGS)
        self.no_answer = nn.Linear(words.shape[1], 1)
        with torch.no_grad():
            # Start from what NLI knows: contradiction is a No, neutral a hedge, entailment a Yes.
            lean = torch.linspace(-1, 1, RATINGS)
            blend = torch.stack([(-lean).relu(), lean.relu(), 1 - lean.abs()], dim=1)
            self.rating.weight.copy_(0.5 * blend @ base.classifier.weight)
            self.rating.bias.zero_()
            self.no_answer.bias.fill_(-3)

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        length = tokens.shape[1]
        steps = torch.arange(length)
        index = steps[:, None] - steps[None, :] + (length - 1)
        distances = torch.arange(2 * length - 1) + (MAX_POSITIONS - length)
        rows = self.position_rows[distances]
        states = self.words(tokens)
        if torch.is_autocast_enabled("cpu"):
            states = states.bfloat16()
        padding = (tokens == PADDING_ID)[None, :, None, :].to(states.dtype) * -1e4
        for layer in self.layers:
            # The heads read the first token alone, so the last layer can skip the others.
            wanted = states[:, :1] if layer is self.layers[-1] else states
            states = layer(wanted, states, self.positions.weight, rows, index, padding)
        with torch.autocast("cpu", enabled=False):
            pooled = functional.gelu(self.pool(states[:, 0].float()))
            return self.rating(pooled), self.no_answer(pooled)[:, 0]
