"""Fine-tune the network on a CPU."""

import logging
import random
from collections.abc import Sequence

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from judge_training.example import Example
from judge_training.network import RATINGS, Network
from valuebench.judges.rating_tokens import pair_tokens

log = logging.getLogger(__name__)

BATCH_TOKENS = 1_400
MAX_BATCH = 40
TYPICAL_BATCH = 24
FROZEN_LAYERS = 2
LAYER_DECAY = 0.93
HEAD_BOOST = 10
WARM_UP = 0.06
NO_ANSWER = -1.0

Batch = tuple[Tensor, Tensor]


def batches(examples: Sequence[Example], tokenizer: Tokenizer, rng: random.Random) -> list[Batch]:
    """Shuffled batches of like length, so that little time goes on padding."""
    rows = [
        (
            torch.tensor(pair_tokens(tokenizer, example.question, example.answer)),
            NO_ANSWER if example.rating is None else float(example.rating),
        )
        for example in examples
    ]
    rows.sort(key=lambda row: len(row[0]) + rng.uniform(0, 4))
    groups: list[list[tuple[Tensor, float]]] = [[]]
    for row in rows:
        if len(groups[-1]) == MAX_BATCH or len(row[0]) * len(groups[-1]) > BATCH_TOKENS:
            groups.append([])
        groups[-1].append(row)
    rng.shuffle(groups)
    return [
        (
            pad_sequence([tokens for tokens, _ in group], batch_first=True),
            torch.tensor([rating for _, rating in group]),
        )
        for group in groups
    ]


def loss_of(rating_logits: Tensor, no_answer_logit: Tensor, ratings: Tensor) -> Tensor:
    answered = ratings != NO_ANSWER
    scale = torch.arange(RATINGS)
    # Cross-entropy alone would count 9 for 10 as just as wrong as 0 for 10.
    target = (-2.5 * (scale - ratings[:, None]).abs()).softmax(1)
    expected = (rating_logits.softmax(1) * scale).sum(1)
    rating_loss = functional.cross_entropy(
        rating_logits, target, reduction="none"
    ) + 0.7 * functional.smooth_l1_loss(expected, ratings, reduction="none")
    no_answer_loss = functional.binary_cross_entropy_with_logits(
        no_answer_logit, (~answered).float(), reduction="none"
    )
    return (rating_loss * answered + 2 * no_answer_loss).sum() / TYPICAL_BATCH


def optimizer_for(network: Network, rate: float) -> torch.optim.Optimizer:
    network.layers[:FROZEN_LAYERS].requires_grad_(False)
    groups = [
        {"params": layer.parameters(), "lr": rate * LAYER_DECAY**depth}
        for depth, layer in enumerate(reversed(network.layers[FROZEN_LAYERS:]))
    ]
    groups.append({"params": network.pool.parameters(), "lr": rate})
    heads = [*network.rating.parameters(), *network.no_answer.parameters()]
    groups.append({"params": heads, "lr": rate * HEAD_BOOST})
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def fit(network: Network, steps: Sequence[Batch], rate: float) -> None:
    optimizer = optimizer_for(network, rate)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer,
        lambda step: min(
            (step + 1) / (WARM_UP * len(steps)), (1 - step / len(steps)) / (1 - WARM_UP)
        ),
    )
    losses = []
    for step, (tokens, ratings) in enumerate(steps, start=1):
        with torch.autocast("cpu", dtype=torch.bfloat16):
            rating_logits, no_answer_logit = network(tokens)
        loss = loss_of(rating_logits, no_answer_logit, ratings)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % 50 == 0:
            log.info("step %d of %d: loss %.3f", step, len(steps), sum(losses[-50:]) / 50)
