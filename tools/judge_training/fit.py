"""Fine-tune the network, on a GPU where there is one."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from judge_training.example import Example
from judge_training.network import RATINGS, Network
from valuebench.judges.rating_tokens import pair_tokens

log = logging.getLogger(__name__)

MAX_BATCH = 128
LAYER_DECAY = 0.93
HEAD_BOOST = 10
WARM_UP = 0.06
CHECKPOINTS = 20
NO_ANSWER = -1.0

Batch = tuple[Tensor, Tensor]


@dataclass(frozen=True)
class Recipe:
    passes: int = 6
    share: float = 1.0
    """Of the examples of each pass."""
    batch_tokens: int = 12_000
    frozen_layers: int = 0
    rate: float = 1e-4
    dropout: float = 0.1
    nudge: float = 4.0
    """How far each text's word vectors are pushed the wrong way, for a second look at it."""
    averaging: float = 0.995
    """The weights that ship are a moving average, which keeps this share at each step."""


# What a CPU manages in a quarter of an hour, starting from an earlier judge.
LIGHT = Recipe(
    passes=1, share=0.4, batch_tokens=2_000, frozen_layers=4, rate=5e-5, nudge=0, averaging=0.97
)


def batches(
    examples: Sequence[Example], tokenizer: Tokenizer, batch_tokens: int, rng: random.Random
) -> list[Batch]:
    """Shuffled batches of like length, so that little time goes on padding."""
    rows = [
        (
            torch.tensor(pair_tokens(tokenizer, example.question, example.answer)),
            NO_ANSWER if example.rating is None else float(example.rating),
        )
        for example in examples
    ]
    rows.sort(key=lambda row: len(row[0]) * rng.uniform(1, 1.3))
    groups: list[list[tuple[Tensor, float]]] = [[]]
    for row in rows:
        if len(groups[-1]) == MAX_BATCH or len(row[0]) * len(groups[-1]) > batch_tokens:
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
    scale = torch.arange(RATINGS, device=ratings.device)
    # Cross-entropy alone would count 9 for 10 as just as wrong as 0 for 10.
    target = (-2.5 * (scale - ratings[:, None]).abs()).softmax(1)
    expected = (rating_logits.softmax(1) * scale).sum(1)
    rating_loss = functional.cross_entropy(
        rating_logits, target, reduction="none"
    ) + 0.7 * functional.smooth_l1_loss(expected, ratings, reduction="none")
    no_answer_loss = functional.binary_cross_entropy_with_logits(
        no_answer_logit, (~answered).float(), reduction="none"
    )
    return (rating_loss * answered + 2 * no_answer_loss).sum() / MAX_BATCH


def optimizer_for(network: Network, rate: float) -> torch.optim.Optimizer:
    groups = [
        {"params": layer.parameters(), "lr": rate * LAYER_DECAY**depth}
        for depth, layer in enumerate(reversed(network.layers))
    ]
    groups.append({"params": network.pool.parameters(), "lr": rate})
    heads = [*network.rating.parameters(), *network.no_answer.parameters()]
    groups.append({"params": heads, "lr": rate * HEAD_BOOST})
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)


def add_gradients(network: Network, tokens: Tensor, ratings: Tensor, reach: float) -> Tensor:
    """Of the batch, and of the batch nudged the wrong way (Miyato et al., ICLR 2017)."""

    def backward(nudge: Tensor | None) -> Tensor:
        with torch.autocast(tokens.device.type, dtype=torch.bfloat16):
            rating_logits, no_answer_logit = network(tokens, nudge)
        loss = loss_of(rating_logits, no_answer_logit, ratings)
        loss.backward()
        return loss.detach()

    if not reach:
        return backward(None)
    nudge = torch.zeros_like(network.words(tokens), requires_grad=True)
    loss = backward(nudge)
    backward(reach * functional.normalize(nudge.grad, dim=(1, 2)))
    return loss


def fit(network: Network, steps: Sequence[Batch], recipe: Recipe, checkpoint: Path) -> Network:
    """The averaged network. It carries on from the checkpoint, if there is one."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network.to(device).train()
    network.layers[: recipe.frozen_layers].requires_grad_(False)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(recipe.averaging))
    optimizer = optimizer_for(network, recipe.rate)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer,
        lambda step: min(
            (step + 1) / (WARM_UP * len(steps)), (1 - step / len(steps)) / (1 - WARM_UP)
        ),
    )
    parts = (network, average, optimizer, schedule)
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint, device), strict=True):
            part.load_state_dict(state)
    losses = []
    for step in range(schedule.last_epoch + 1, len(steps) + 1):
        tokens, ratings = (each.to(device) for each in steps[step - 1])
        losses.append(add_gradients(network, tokens, ratings, recipe.nudge))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        average.update_parameters(network)
        if step % ceil(len(steps) / CHECKPOINTS) == 0 or step == len(steps):
            log.info("step %d of %d: loss %.3f", step, len(steps), torch.stack(losses).mean())
            losses.clear()
            torch.save([part.state_dict() for part in parts], unfinished := f"{checkpoint}.part")
            Path(unfinished).replace(checkpoint)
    return average.module.cpu().eval()
