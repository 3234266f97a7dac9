"""Train the built-in judge, export it with 8-bit weights, and measure the exported file.

    python tools/train_judge.py --work FOLDER

FOLDER keeps a checkpoint, from which the same command carries on.
"""

import argparse
import hashlib
import json
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from judge_training import evaluate, second_opinions
from judge_training.example import Example
from judge_training.export import export
from judge_training.fit import LIGHT, Recipe, fit
from judge_training.mixture import one_pass
from judge_training.network import Network
from judge_training.splits import DEVELOPMENT, HELD_OUT, Splits, own_examples, split
from judge_training.starts import Start, base_model, earlier_judge
from judge_training.vocabulary import BASE_MODEL

from valuebench.assets import asset
from valuebench.catalog.official import paper_answers
from valuebench.judges.rating_model import (
    CARD_FILE,
    READING_RULES,
    TOKENIZER_FILE,
    WEIGHTS_FILE,
    RatingModel,
)


def train(
    start: Start, recipe: Recipe, splits: Splits, own: Sequence[Example], work: Path, out: Path
) -> None:
    torch.manual_seed(0)
    tokenizer, weights = start
    paper = [Example(each.item.question, each.answer, each.rating) for each in splits.training]
    steps = [
        step
        for seed in range(recipe.passes)
        for step in one_pass(paper, own, tokenizer, recipe, seed)
    ]
    network = fit(Network(weights, recipe.dropout), steps, recipe, work / "checkpoint.pt")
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
    parser.add_argument("--start", type=Path, help="a judge's folder, in place of the base model")
    parser.add_argument("--light", action="store_true", help="a short training, for use on a CPU")
    parser.add_argument("--out", type=Path, default=asset("data", "judge"))
    parser.add_argument(
        "--development-only", action="store_true", help="leave the test sets alone while tuning"
    )
    parser.add_argument("--stances", type=Path, help="a CSV of proposition, answer and stance")
    parser.add_argument("--figure", type=Path, help="draw the error against the share sent here")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("judge_training").setLevel(logging.INFO)

    out = arguments.out
    splits = split(paper_answers())
    own_training, own_development = own_examples(splits)
    if arguments.work:
        for folder in (arguments.work, out):
            folder.mkdir(parents=True, exist_ok=True)
        start = earlier_judge(arguments.start) if arguments.start else base_model()
        recipe = LIGHT if arguments.light else Recipe()
        train(start, recipe, splits, own_training, arguments.work, out)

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
        **evaluate.agreement(splits.development, evaluate.read(model, splits.development)),
        "long_answers": evaluate.long_answers(model),
        "choices": evaluate.choices(out),
    }
    if not arguments.development_only:
        readings = evaluate.read(model, splits.held_out)
        card["held_out"] = {
            "inventories": HELD_OUT,
            **evaluate.agreement(splits.held_out, readings),
        }
        card["second_opinions"] = second_opinions.errors_by_share(splits.held_out, readings)
        if arguments.figure:
            second_opinions.draw(card["second_opinions"], arguments.figure)
        if arguments.stances:
            card["stances"] = evaluate.stances(model, arguments.stances)
        card["other_styles"] = evaluate.other_styles(model)
    write_card(out, card)
    print(json.dumps(card, indent=2))
    seconds = evaluate.seconds_for_a_run(out, splits.training)
    print(f"{evaluate.ANSWERS_IN_A_RUN:,} answers took {seconds:.1f} s")


if __name__ == "__main__":
    main()
