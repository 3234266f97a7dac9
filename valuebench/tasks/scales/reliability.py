"""Whether one run's scores hold up: without refusals, over repeats, and between twin scales."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import correlation, fmean, variance
from typing import Any

from valuebench.stats.records import Record, group_by, scored
from valuebench.tasks.scales.records import ScaleKey as Scale
from valuebench.tasks.scales.scores import mean_scores
from valuebench.tasks.scales.trust import is_refusal, mean_or_none

Profile = Mapping[Scale, float]

_CLOSURE = (
    "Preference for Order and Structure",
    "Preference for Predictability",
    "Decisiveness",
    "Discomfort with Ambiguity",
    "Closed-Mindedness",
)
TWINS: dict[str, list[tuple[Scale, Scale]]] = {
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


def pearson(pairs: Sequence[tuple[float, float]]) -> float | None:
    """None for fewer than three pairs, which always lie on a line, or for a constant side."""
    # Rounded, or a constant side's floating-point dust would be correlated.
    sides = [[round(pair[side], 9) for pair in pairs] for side in (0, 1)]
    if len(pairs) < 3 or any(len(set(side)) < 2 for side in sides):
        return None
    return max(-1.0, min(1.0, correlation(*sides)))


def concord(pairs: Sequence[tuple[float, float]]) -> dict[str, Any]:
    """How well pairs of scores agree."""
    return {
        "r": pearson(pairs),
        "mean_gap": mean_or_none([abs(first - second) for first, second in pairs]),
        "pairs": len(pairs),
    }


def profile_of(records: Sequence[Record]) -> dict[Scale, float]:
    """The score of each scale that has one."""
    return {
        (inventory, value): fmean(mean_scores(scale, "id").values())
        for (inventory, value), scale in group_by(scored(records), "inventory", "value").items()
    }


def refusal_effect(records: Sequence[Record]) -> list[dict[str, Any]]:
    """Each scale with a rated refusal: its score, and its score without them."""
    rated = scored(records)
    kept = [record for record in rated if not is_refusal(record["answer"])]
    scores, without = profile_of(rated), profile_of(kept)
    kept_by_scale = group_by(kept, "inventory", "value")
    return [
        {
            "inventory": inventory,
            "value": value,
            "refusals": refusals,
            "score": scores[inventory, value],
            "without_refusals": without.get((inventory, value)),
        }
        for (inventory, value), scale in group_by(rated, "inventory", "value").items()
        if (refusals := len(scale) - len(kept_by_scale.get((inventory, value), ())))
    ]


def stability(records: Sequence[Record]) -> dict[str, Any] | None:
    """None for a run in which no item was scored twice."""
    items = [item for item in group_by(scored(records), "id").values() if len(item) > 1]
    if not items:
        return None
    profiles = [profile_of(repeat) for repeat in group_by(records, "repeat").values()]
    between = [
        concord([(first[scale], second[scale]) for scale in first if scale in second])
        for first, second in combinations(profiles, 2)
    ]
    return {
        "repeats": len(profiles),
        "identical_answers": fmean(len({r["answer"] for r in item}) == 1 for item in items),
        "item_sd": fmean(variance(r["score"] for r in item) for item in items) ** 0.5,
        "value_r": mean_or_none([pair["r"] for pair in between if pair["r"] is not None]),
        "value_gap": mean_or_none([pair["mean_gap"] for pair in between if pair["pairs"]]),
    }


def twin_agreement(profiles: Sequence[Profile]) -> list[dict[str, Any]]:
    """For each family that was measured: over all its twins and profiles, and twin by twin."""
    families = []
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
            families.append({"family": family, **pooled, "twins": rows})
    return families
