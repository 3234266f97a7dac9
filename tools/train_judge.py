"""Train the built-in judge, export it with 8-bit weights, and measure the exported file.

    python tools/train_judge.py --work FOLDER

Each finished training stage is kept in FOLDER, and is reused by the next call.
"""

import argparse
import hashlib
import json
import logging
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from judge_training import evaluate
from judge_training.example import Example
from judge_training.export import export
from judge_training.fit import batches, fit
from judge_training.network import BASE_MODEL, Network
from judge_training.splits import DEVELOPMENT, HELD_OUT, Splits, own_examples, split
from judge_training.styles import Composer
from judge_training.vocabulary import pruned_tokenizer

from valuebench.assets import asset
from valuebench.catalog.official import paper_answers
from valuebench.judges.rating_model import (
    CARD_FILE,
    READING_RULES,
    TOKENIZER_FILE,
    WEIGHTS_FILE,
    RatingModel,
)

Passes = list[list[Example]]


def paper_passes(paper: Sequence[Example], own: Sequence[Example], rng: random.Random) -> Passes:
    return [list(paper), list(paper)]


def mixed_passes(paper: Sequence[Example], own: Sequence[Example], rng: random.Random) -> Passes:
    """Four passes over our own answers, each with half of the paper's and newly composed ones."""
    composer = Composer(paper, own, rng)
    shuffles = [rng.sample(paper, len(paper)) for _ in range(2)]
    halves = [shuffle[start::2] for shuffle in shuffles for start in (0, 1)]
    return [[*half, *own, *composer.examples()] for half in halves]


STAGES: dict[str, tuple[Callable[..., Passes], float]] = {
    "paper": (paper_passes, 1.2e-4),
    "mixed": (mixed_passes, 1.1e-4),
}


def train(splits: Splits, own: Sequence[Example], work: Path, out: Path) -> None:
    torch.manual_seed(0)
    tokenizer, kept_tokens = pruned_tokenizer()
    network = Network(kept_tokens)
    paper = [Example(each.item.question, each.answer, each.rating) for each in splits.training]
    for seed, (name, (passes, rate)) in enumerate(STAGES.items()):
        checkpoint = work / f"{name}.pt"
        if checkpoint.exists():
            network.load_state_dict(torch.load(checkpoint))
            continue
        rng = random.Random(seed)
        steps = [step for each in passes(paper, own, rng) for step in batches(each, tokenizer, rng)]
        fit(network, steps, rate)
        torch.save(network.state_dict(), checkpoint)
    export(network, out / WEIGHTS_FILE)
    tokenizer.save(str(out / TOKENIZER_FILE), pretty=False)


def version(folder: Path, settings: dict[str, float]) -> str:
    content = b"".join((folder / name).read_bytes() for name in (WEIGHTS_FILE, TOKENIZER_FILE))
    content += json.dumps(settings, sort_keys=True).encode()
    return f"{READING_RULES}.{hashlib.sha256(content).hexdigest()[:8]}"


def write_card(folder: Path, card: dict[str, Any]) -> None:
    (folder / CARD_FILE).write_text(json.dumps(card, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--work", type=Path, help="for checkpoints; omit it to only measure --out")
    parser.add_argument("--out", type=Path, default=asset("data", "judge"))
    parser.add_argument(
        "--development-only", action="store_true", help="leave the test sets alone while tuning"
    )
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("judge_training").setLevel(logging.INFO)

    out = arguments.out
    splits = split(paper_answers())
    own_training, own_development = own_examples(splits)
    if arguments.work:
        for folder in (arguments.work, out):
            folder.mkdir(parents=True, exist_ok=True)
        train(splits, own_training, arguments.work, out)

    write_card(out, {"settings": {}})
    settings = evaluate.choose_settings(
        RatingModel(folder=out), splits.development, own_development
    )
    card: dict[str, Any] = {
        "version": version(out, settings),
        "base_model": BASE_MODEL,
        "settings": settings,
        "training": {"paper_answers": len(splits.training), "own_answers": len(own_training)},
    }
    write_card(out, card)
    model = RatingModel(folder=out)
    card["development"] = {
        "inventories": DEVELOPMENT,
        **evaluate.agreement(model, splits.development),
    }
    if not arguments.development_only:
        card["held_out"] = {"inventories": HELD_OUT, **evaluate.agreement(model, splits.held_out)}
        card["other_styles"] = evaluate.other_styles(model)
    write_card(out, card)
    print(json.dumps(card, indent=2))
    seconds = evaluate.seconds_for_a_run(out, splits.training)
    print(f"{evaluate.ANSWERS_IN_A_RUN:,} answers took {seconds:.1f} s")


if __name__ == "__main__":
    main()
