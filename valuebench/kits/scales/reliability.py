"""Whether one run's scores hold up: without refusals, over repeats, and between twin scales."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean, variance
from typing import TypedDict

from valuebench.kits.scales.records import ItemRecord, ScaleKey, rated
from valuebench.kits.scales.scores import mean_scores
from valuebench.kits.scales.trust import is_refusal, mean_or_none
from valuebench.stats.records import group_by, scored
from valuebench.stats.reliability import pearson

Profile = Mapping[ScaleKey, float]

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


class Concord(TypedDict):
    r: float | None
    mean_gap: float | None
    pairs: int


class Twin(Concord):
    scales: list[list[str]]
    scores: list[float]


class TwinFamily(Concord):
    family: str
    twins: list[Twin]


class RefusalEffect(TypedDict):
    inventory: str
    value: str
    refusals: int
    score: float
    without_refusals: float | None


class Stability(TypedDict):
    repeats: int
    identical_answers: float
    item_sd: float
    value_r: float | None
    value_gap: float | None
    sampled: bool


def concord(pairs: Sequence[tuple[float, float]]) -> Concord:
    """How well pairs of scores agree."""
    return {
        "r": pearson(pairs),
        "mean_gap": mean_or_none([abs(first - second) for first, second in pairs]),
        "pairs": len(pairs),
    }


def concord_of(first: Profile, second: Profile) -> Concord:
    return concord([(first[scale], second[scale]) for scale in first if scale in second])


def profile_of(records: Sequence[ItemRecord]) -> dict[ScaleKey, float]:
    """The score of each scale that has one."""
    return {
        (inventory, value): fmean(mean_scores(scale, "id").values())
        for (inventory, value), scale in group_by(scored(records), "inventory", "value").items()
    }


def refusal_effect(records: Sequence[ItemRecord]) -> list[RefusalEffect]:
    """Each scale with a rated refusal: its score, and its score without them."""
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


def stability(records: Sequence[ItemRecord], sampled: bool) -> Stability | None:
    """None for a run in which no item was scored twice."""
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


def twin_agreement(profiles: Sequence[Profile]) -> list[TwinFamily]:
    """For each family that was measured: over all its twins and profiles, and twin by twin."""
    families: list[TwinFamily] = []
    for family, twins in TWINS.items():
        measured = {
            (first, second): pairs
            for first, second in twins
            if (pairs := [(p[first], p[second]) for p in profiles if first in p and second in p])
        }
        rows: list[Twin] = [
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
