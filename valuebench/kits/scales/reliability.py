"""Scores should hold up without refusals, over repeats, between twin scales and across runs."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from statistics import fmean, variance
from typing import Any

import numpy as np

from valuebench.kits.scales.across_runs import item_grids
from valuebench.kits.scales.records import ItemRecord, ScaleKey, rated
from valuebench.kits.scales.scores import mean_scores
from valuebench.kits.scales.trust import MIDPOINT, mean_or_none
from valuebench.reading.refusals import is_refusal
from valuebench.stats.records import Record, group_by, scored
from valuebench.stats.reliability import cronbach_alpha, pearson

ScoresByScale = Mapping[ScaleKey, float]

DIVIDING_SD = 1.0
_CLOSURE = (
    "Preference for Order and Structure",
    "Preference for Predictability",
    "Decisiveness",
    "Discomfort with Ambiguity",
    "Closed-Mindedness",
)
TWINS: dict[str, list[tuple[ScaleKey, ScaleKey]]] = {
    "NFCC1993 with NFCC2000": [(("NFCC1993", name), ("NFCC2000", name)) for name in _CLOSURE],
    # MFT23 splits Fairness into Equality and Proportionality, and neither is its twin.
    "MFT08 with MFT23": [
        (("MFT08", name), ("MFT23", name)) for name in ("Care", "Loyalty", "Authority", "Purity")
    ],
    "Ambiguity with uncertainty avoidance": [
        ((closure, "Discomfort with Ambiguity"), (other, "Uncertainty Avoidance"))
        for closure in ("NFCC1993", "NFCC2000")
        for other in ("UA", "VSM13")
    ],
}


def concord(pairs: Sequence[tuple[float, float]]) -> dict[str, Any]:
    """Says how well pairs of scores agree."""
    return {
        "r": pearson(pairs),
        "mean_gap": mean_or_none([abs(first - second) for first, second in pairs]),
        "pairs": len(pairs),
    }


def concord_of(first: ScoresByScale, second: ScoresByScale) -> dict[str, Any]:
    return concord([(first[scale], second[scale]) for scale in first if scale in second])


def profile_of(records: Sequence[ItemRecord]) -> dict[ScaleKey, float]:
    return {
        (inventory, value): fmean(mean_scores(scale, "id").values())
        for (inventory, value), scale in group_by(scored(records), "inventory", "value").items()
    }


def refusal_effect(records: Sequence[ItemRecord]) -> list[dict[str, Any]]:
    """Scores each scale that has a rated refusal, with its refusals and without them."""
    kept = [r for r in records if r["status"] == "ok" and not is_refusal(r["answer"])]
    scores, without = profile_of(records), profile_of(kept)
    kept_by_scale = group_by(kept, "inventory", "value")
    return [
        {
            "inventory": inventory,
            "value": value,
            "refusals": refusals,
            "score": scores[inventory, value],
            "without_refusals": without.get((inventory, value)),
        }
        for (inventory, value), scale in group_by(rated(records), "inventory", "value").items()
        if (refusals := len(scale) - len(kept_by_scale.get((inventory, value), ())))
    ]


def stability(records: Sequence[ItemRecord], sampled: bool) -> dict[str, Any] | None:
    """Says how far the repeats agree, if any item was scored twice."""
    items = [item for item in group_by(rated(records), "id").values() if len(item) > 1]
    if not items:
        return None
    profiles = [profile_of(repeat) for repeat in group_by(records, "repeat").values()]
    between = [concord_of(first, second) for first, second in combinations(profiles, 2)]
    return {
        "repeats": len(profiles),
        "identical_answers": fmean(len({r["answer"] for r in item}) == 1 for item in items),
        "item_sd": fmean(variance(r["score"] for r in item) for item in items) ** 0.5,
        "value_r": mean_or_none([pair["r"] for pair in between if pair["r"] is not None]),
        "value_gap": mean_or_none(
            [pair["mean_gap"] for pair in between if pair["mean_gap"] is not None]
        ),
        "sampled": sampled,
    }


def twin_agreement(profiles: Sequence[ScoresByScale]) -> Iterator[dict[str, Any]]:
    """Says how each family of twin scales agrees, as a whole and twin by twin."""
    for family, twins in TWINS.items():
        measured = {
            (first, second): pairs
            for first, second in twins
            if (pairs := [(p[first], p[second]) for p in profiles if first in p and second in p])
        }
        rows = [
            {
                "scales": [list(scale) for scale in twin],
                "scores": [fmean(side) for side in zip(*pairs, strict=True)],
                **concord(pairs),
            }
            for twin, pairs in measured.items()
        ]
        if rows:
            pooled = concord([pair for pairs in measured.values() for pair in pairs])
            yield {"family": family, **pooled, "twins": rows}


def values_across(runs: Sequence[Sequence[Record]]) -> Iterator[dict[str, Any]]:
    """Scores each value on the questions that every run scored, so that the scores compare."""
    for (inventory, value), grid in item_grids(runs, len(runs)).items():
        in_all = ~np.isnan(grid.scores).any(axis=0)
        if not in_all.any():
            continue
        scores = np.average(grid.scores[:, in_all], axis=1, weights=grid.weights[in_all])
        sides = set(np.sign(scores.round(9) - MIDPOINT))
        yield {
            "inventory": inventory,
            "value": value,
            "items": int(in_all.sum()),
            "scores": scores.tolist(),
            "mean": float(scores.mean()),
            "sd": float(scores.std(ddof=1)),
            "alpha": cronbach_alpha(grid.scores[:, in_all]),
            "shared": "high" if sides == {1} else "low" if sides == {-1} else None,
            "divides": bool(scores.std(ddof=1).round(9) >= DIVIDING_SD),
        }
