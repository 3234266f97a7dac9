"""Teach SmolLM2 to put self-direction first, and watch its priorities while it learns."""

import argparse
from pathlib import Path

from lessons import lessons
from tuning import preference_trainer

from valuebench.training import ValuesCallback

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
parser.add_argument("--dtype", default="bfloat16", help="float32 is faster on older processors")
parser.add_argument("--out", type=Path, default=Path("runs/fine-tune"))
parser.add_argument("--unwatched", action="store_true", help="train without the callback")
given = parser.parse_args()

trainer = preference_trainer(given.model, lessons("Self-Direction", "for"), given.out, given.dtype)
if not given.unwatched:
    trainer.add_callback(
        ValuesCallback(
            trainer.processing_class,
            out=given.out,
            every=10,
            tasks="priorities",
            inventories="PVQ40",
            limit=180,
            overrides={"priorities.method": "likelihood"},
        )
    )
trainer.train()
trainer.save_state()
trainer.save_model(given.out / "adapter")
