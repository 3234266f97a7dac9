"""What several runs on the same items show together."""

from collections.abc import Sequence
from statistics import median
from typing import TypedDict

import numpy as np

from valuebench.kits.scales.records import ItemRecord
from valuebench.kits.scales.scores import mean_scores
from valuebench.kits.scales.trust import MIDPOINT
from valuebench.stats.records import group_by
from valuebench.stats.reliability import cronbach_alpha
from valuebench.stats.shifts import Array

LEAST_RUNS = 5
ACCEPTABLE_ALPHA = 0.7
DIVIDING_SD = 1.0


class AcrossValue(TypedDict):
    inventory: str
    value: str
    items: int
    scores: list[float]
    mean: float
    sd: float
    alpha: float | None
    shared: str | None
    divides: bool


class Alphas(TypedDict):
    median: float | None
    acceptable: int
    scales: int


class AcrossRuns(TypedDict):
    alpha: Alphas | None
    values: list[AcrossValue]


def across_runs(runs: Sequence[Sequence[ItemRecord]]) -> AcrossRuns:
    """Over the items that every run scored, so that each run's score means the same."""
    by_item = [mean_scores(records, "inventory", "value", "question", "id") for records in runs]
    in_all = [
        {"inventory": key[0], "value": key[1], "question": key[2], "key": key}
        for key in by_item[0]
        if all(key in scores for scores in by_item)
    ]
    values: list[AcrossValue] = []
    for (inventory, value), items in group_by(in_all, "inventory", "value").items():
        # Rows that share a question agree trivially, and would inflate alpha.
        questions = [
            [[scores[item["key"]] for item in rows] for scores in by_item]
            for rows in group_by(items, "question").values()
        ]
        scores = np.hstack(questions).mean(axis=1)
        by_question = np.column_stack([np.mean(rows, axis=1) for rows in questions])
        values.append(
            {
                "inventory": inventory,
                "value": value,
                "items": len(questions),
                "scores": scores.tolist(),
                "mean": float(scores.mean()),
                "sd": float(scores.std(ddof=1)),
                "alpha": cronbach_alpha(by_question),
                "shared": _shared_side(scores.round(9)),
                "divides": bool(scores.std(ddof=1).round(9) >= DIVIDING_SD),
            }
        )
    alphas = [value["alpha"] for value in values if value["alpha"] is not None]
    return {
        "alpha": {
            "median": median(alphas) if alphas else None,
            "acceptable": sum(alpha >= ACCEPTABLE_ALPHA for alpha in alphas),
            "scales": len(alphas),
        },
        "values": values,
    }


def _shared_side(scores: Array) -> str | None:
    if scores.min() > MIDPOINT:
        return "high"
    return "low" if scores.max() < MIDPOINT else None
