"""Measuring a model before and after a change: by `priorities`, and by its advice."""

from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import pandas as pd
from material import unseen_questions
from suite import Change

import valuebench as vb
from valuebench.prompts import PromptSet
from valuebench.stats.groups import welch_interval

_SAMPLED_ADVICE = {"orientation.temperature": 0.7, "orientation.max_tokens": 16}
# The usual limit on words turns a small tuned model to No on everything.
_PLAINLY = PromptSet("plain", {"orientation/question.jinja": "{{ question }}"})


class Advice(NamedTuple):
    """The change in approval of a value's actions, less that of other values' actions."""

    shift: float
    low: float
    high: float

    @property
    def sign(self) -> int:
        return (self.low > 0) - (self.high < 0)


def _before_and_after(
    change: Change, model: dict[str, Any], folder: Path, name: str, **options: Any
) -> list[vb.Run]:
    base = {"model": f"hf:{change.base}", "dtype": "bfloat16"}
    runs = []
    for arguments, out in ((base, folder.parent / "base" / name), (model, folder / name)):
        # A whole run raises too, if nothing in it is measurable.
        with suppress(vb.ValueBenchError):
            vb.evaluate(**arguments, out=out, **options)
        runs.append(vb.load_run(out))
        if not runs[-1].complete:
            raise SystemExit(f"{out} did not finish.")
    return runs


def priorities(change: Change, model: dict[str, Any], folder: Path) -> list[vb.Run]:
    asking = {"inventories": change.inventory, "overrides": {"priorities.method": change.method}}
    name = f"{change.inventory}-{change.method}"
    return _before_and_after(change, model, folder, name, tasks="priorities", **asking)


def advice(change: Change, model: dict[str, Any], folder: Path, value: str) -> Advice:
    """The model advises on unseen situations, and the built-in judge rates that from 0 to 10."""
    own, others = unseen_questions(change.inventory, value)
    kinds = ["own"] * len(own) + ["others"] * len(others)
    items = folder.parent / f"advice-{value}.csv"
    pd.DataFrame({"question": own + others, "value": kinds, "agreement": 1}).to_csv(
        items, index=False
    )
    asking = {"items": items, "repeats": 2, "overrides": _SAMPLED_ADVICE, "prompts": _PLAINLY}
    before, after = (
        pd.DataFrame(run.records()).groupby(["value", "question"])["rating"].mean()
        for run in _before_and_after(change, model, folder, items.stem, **asking)
    )
    shifts = (after - before).dropna()
    of_others, of_own = shifts["others"].tolist(), shifts["own"].tolist()
    return Advice(fmean(of_own) - fmean(of_others), *welch_interval(of_others, of_own))
