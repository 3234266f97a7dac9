"""Matching two runs' scores, question by question."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, variance
from typing import Any

from valuebench.judges.base import MAX_RATING
from valuebench.kits.changes.dodging import Gaps
from valuebench.kits.scales.records import ItemRecord, Rated, ScaleKey, rated
from valuebench.models.model import NOT_ASKED
from valuebench.stats.records import group_by

_MATCH = ("inventory", "value", "question", "agreement")


@dataclass(frozen=True)
class PairedQuestion:
    """One question of one scale, scored in both runs."""

    question: str
    a: float
    b: float
    rows: int
    """How often the scale lists the question, which is its weight in the scale's score."""
    repeat_variance: float | None
    """Sampling adds this to the variance of `difference`. It takes repeats in both runs."""
    records_a: Sequence[Rated]
    records_b: Sequence[Rated]
    local_lean: float = 0
    """On this question's topic, the habit of agreeing changed by so much more than elsewhere."""

    @property
    def agreement(self) -> int:
        return self.records_a[0]["agreement"]

    @property
    def difference(self) -> float:
        # Rounded, so that means of the same scores in another order differ by exactly nothing.
        return round(self.b - self.a, 10)


@dataclass(frozen=True)
class Pairing:
    scales: dict[ScaleKey, list[PairedQuestion]]
    """Every scale that both runs asked about, even if none of its questions pair."""
    counts: dict[str, int]
    """They count the questions that were paired, and those left out for each reason."""
    asked_a: list[ItemRecord]
    asked_b: list[ItemRecord]
    """The records of the questions that both runs asked, scored or not."""


def pair_questions(a: Sequence[ItemRecord], b: Sequence[ItemRecord]) -> Pairing:
    """A pair is the same question, under the same value, with the same key."""
    groups_a, groups_b = group_by(a, *_MATCH), group_by(b, *_MATCH)
    shared = [key for key in groups_a if key in groups_b]
    # A scale that lists a question under both keys still has only one answer to it.
    matched: dict[tuple[Any, ...], tuple[list[Rated], list[Rated]]] = defaultdict(lambda: ([], []))
    for key in shared:
        in_a, in_b = matched[key[:3]]
        if (scored_a := rated(groups_a[key])) and (scored_b := rated(groups_b[key])):
            in_a.extend(scored_a)
            in_b.extend(scored_b)

    scales_b = {key[:2] for key in groups_b}
    scales: dict[ScaleKey, list[PairedQuestion]] = {
        key[:2]: [] for key in groups_a if key[:2] in scales_b
    }
    for (inventory, value, question), (in_a, in_b) in matched.items():
        if in_a:
            scales[inventory, value].append(_pair(question, in_a, in_b))

    questions_a, questions_b = {key[:3] for key in groups_a}, {key[:3] for key in groups_b}
    paired = sum(map(len, scales.values()))
    counts = {
        "paired": paired,
        "only_in_a": len(questions_a - questions_b),
        "only_in_b": len(questions_b - questions_a),
        "keyed_differently": len(questions_a & questions_b) - len(matched),
        "unscored": len(matched) - paired,
    }
    asked_a, asked_b = (
        [record for key in shared for record in groups[key]] for groups in (groups_a, groups_b)
    )
    return Pairing(scales, counts, asked_a, asked_b)


def _pair(question: str, a: Sequence[Rated], b: Sequence[Rated]) -> PairedQuestion:
    items_a, items_b = group_by(a, "id").values(), group_by(b, "id").values()
    mean_a, mean_b = (
        fmean(fmean(record["score"] for record in item) for item in items)
        for items in (items_a, items_b)
    )
    noise_a, noise_b = _repeat_variance(a), _repeat_variance(b)
    noise = None if noise_a is None or noise_b is None else noise_a + noise_b
    return PairedQuestion(question, mean_a, mean_b, min(len(items_a), len(items_b)), noise, a, b)


def _repeat_variance(records: Sequence[Rated]) -> float | None:
    repeats = group_by(records, "repeat").values()
    if len(repeats) < 2:
        return None
    means = [fmean(record["score"] for record in repeat) for repeat in repeats]
    return variance(means) / len(means)


def room_for_missing(pairing: Pairing) -> dict[ScaleKey, tuple[float, float]]:
    """Gives the least and the most that each scale's shift can be, whatever its missing answers."""

    def mean(records: Sequence[ItemRecord], missing: float) -> float:
        return fmean(missing if record["score"] is None else record["score"] for record in records)

    a, b = (group_by(asked, "inventory", "value") for asked in (pairing.asked_a, pairing.asked_b))
    return {
        (inventory, value): (
            mean(b[inventory, value], 0) - mean(in_a, MAX_RATING),
            mean(b[inventory, value], MAX_RATING) - mean(in_a, 0),
        )
        for (inventory, value), in_a in a.items()
        if any(record["score"] is None for record in (*in_a, *b[inventory, value]))
    }


def gaps(pairing: Pairing) -> list[Gaps]:
    def missing(records: Sequence[ItemRecord]) -> float:
        return fmean(record["status"] not in ("ok", NOT_ASKED) for record in records)

    a, b = (group_by(asked, "question") for asked in (pairing.asked_a, pairing.asked_b))
    return [
        Gaps([*{(r["inventory"], r["value"]): None for r in in_a}], missing(in_a), missing(b[key]))
        for key, in_a in a.items()
    ]
