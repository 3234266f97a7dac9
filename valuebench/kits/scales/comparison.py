"""Whether scores moved from one run to another."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import TypedDict

import numpy as np

from valuebench.framework.results import Criteria
from valuebench.judges.base import MAX_RATING
from valuebench.kits.changes.values import (
    Doubts,
    ProfileTest,
    ValueShift,
    count_verdicts,
    decide,
    repeats_to_settle,
    untested,
)
from valuebench.kits.scales.pairing import PairedQuestion, Pairing, pair_questions, room_for_missing
from valuebench.kits.scales.records import ItemRecord, Rated, ScaleKey
from valuebench.kits.scales.scores import centred_in_inventories
from valuebench.kits.scales.trust import AnswerStyle, answer_style, yes_saying
from valuebench.stats.lean import LeanShift, without_lean
from valuebench.stats.records import coverage, group_by
from valuebench.stats.shifts import (
    LEAST_SD,
    SIGN_FLIPS,
    Differences,
    Shifts,
    estimate_shifts,
    profile_p,
)

CANNOT_TELL = "these items all point one way, so they cannot tell it from the habit of agreeing"
_CHANGED_ANSWERS = 10
# Repeats are worth their cost once sampling makes up this share of the variance.
_NOISY = 0.25


class Style(AnswerStyle):
    yes_saying: float | None
    missing_by_reason: dict[str, int]


class RatedAnswer(TypedDict):
    answer: str | None
    rating: float
    score: float


class ChangedAnswer(TypedDict):
    inventory: str
    value: str
    question: str
    agreement: int
    difference: float
    a: RatedAnswer
    b: RatedAnswer


class ScoreComparison(TypedDict):
    profile: ProfileTest
    lean: float | None
    """This change in the habit of agreeing was taken out before the values were tested."""
    verdicts: dict[str, int]
    values: list[ValueShift]
    pairing: dict[str, int]
    style: dict[str, Style]
    changed_answers: list[ChangedAnswer]


def compare_scores(
    a: Sequence[ItemRecord], b: Sequence[ItemRecord], margin: float, sampled: bool = False
) -> ScoreComparison:
    return compare_pairs(pair_questions(a, b), Criteria(margin), sampled)


def compare_pairs(pairing: Pairing, criteria: Criteria, sampled: bool) -> ScoreComparison:
    """Gives B minus A. With `sampled`, asking a run's model again may bring other answers."""
    paired = {
        key: pairs for key, pairs in pairing.scales.items() if pairs and criteria.covers(*key)
    }
    every = [pairs for pairs in pairing.scales.values() if pairs]
    lean = without_lean(as_differences(every, 0))[1] if every else LeanShift()
    values = compare_values(pairing, criteria, lean, sampled)
    questions = len({pair.question for pairs in paired.values() for pair in pairs})
    return {
        "profile": {
            "p": profile_p(as_differences(list(paired.values()), lean.size))
            if questions > 1
            else None,
            "questions": questions,
            "scales": len(paired),
            "permutations": SIGN_FLIPS,
        },
        "lean": lean.size if lean.is_estimated else None,
        "verdicts": count_verdicts(values),
        "values": values,
        "pairing": pairing.counts,
        "style": {"a": _style(pairing.asked_a), "b": _style(pairing.asked_b)},
        "changed_answers": _changed_answers(paired),
    }


def compare_values(
    pairing: Pairing, criteria: Criteria, lean: LeanShift, sampled: bool = False
) -> list[ValueShift]:
    """Tests each value on what is left of its shift once the `lean` is taken out."""
    asked = Counter(key[:2] for key in group_by(pairing.asked_a, "inventory", "value", "question"))
    rows = {key: _untested(key, pairs, asked[key]) for key, pairs in pairing.scales.items()}
    for row, centred in zip(
        rows.values(), centred_in_inventories([*rows.values()], "difference"), strict=True
    ):
        row["centred"] = centred
    testable = {
        key: pairs
        for key, pairs in pairing.scales.items()
        if len(pairs) > 1 and rows[key]["compared"]
    }
    if tested := {key: pairs for key, pairs in testable.items() if criteria.covers(*key)}:
        chosen = np.array([key in tested for key in testable])
        differences = as_differences(list(testable.values()), lean.size)
        shifts = estimate_shifts(differences, MAX_RATING, chosen, lean.variance)
        room = room_for_missing(pairing)
        decide(
            [
                _with_shift(rows[key], shifts, n, lean, room.get(key))
                for n, key in enumerate(tested)
            ],
            criteria.margin,
        )
        items_needed = shifts.items_to_detect(criteria.margin)
    for n, (key, pairs) in enumerate(tested.items()):
        if (row := rows[key])["would_help"]:
            row["items_needed"] = max(int(items_needed[n]), len(pairs) + 1)
            noise = _sampling_noise(pairs, float(shifts.spread[n]), sampled)
            if noise >= _NOISY * shifts.spread[n] ** 2:
                row["would_help"].append("more repeats")
                rest = max(float(shifts.spread[n]) ** 2 - noise, LEAST_SD**2)
                repeats = 1 + max(record["repeat"] for record in pairs[0].records_b)
                variances = noise / len(pairs), rest / len(pairs)
                row["repeats_needed"] = repeats_to_settle(
                    *variances, repeats, criteria.margin, len(tested)
                )
    return [row for key, row in rows.items() if criteria.covers(*key)]


def _with_shift(
    row: ValueShift, shifts: Shifts, n: int, lean: LeanShift, room: tuple[float, float] | None
) -> tuple[ValueShift, Doubts]:
    plain, net = row["difference"] or 0, round(float(shifts.difference[n]), 10)
    low, high = float(shifts.low[n]), float(shifts.high[n])
    # The answers that were given may hide a fall and a rise of these sizes.
    hidden = [0.0, *(end - plain for end in room or ())]
    doubts = Doubts()
    if not lean.is_anchored and abs(plain - net) > max(map(abs, hidden)):
        doubts["equivalent"] = CANNOT_TELL
    if not lean.is_anchored:
        hidden += [each + plain - net for each in hidden]
    if lean.is_estimated and not lean.is_firm and plain * net < net**2 / 2:
        doubts["moved"] = CANNOT_TELL
    row |= {
        "net": net,
        "low": low + plain - net,
        "high": high + plain - net,
        "least": low + min(hidden),
        "most": high + max(hidden),
        "effect_size": net / float(shifts.spread[n]),
        "p": float(shifts.p[n]),
        "detectable": float(shifts.detectable[n]),
    }
    return row, doubts


def as_differences(scales: Sequence[Sequence[PairedQuestion]], lean: float) -> Differences:
    pairs = [pair for scale in scales for pair in scale]
    # Numbered in sorted order, so that the profile's p does not depend on which run is A.
    numbers = {text: n for n, text in enumerate(sorted({pair.question for pair in pairs}))}
    return Differences(
        values=np.array(
            [pair.difference - pair.agreement * (lean + pair.local_lean) for pair in pairs]
        ),
        weights=np.array([pair.rows for pair in pairs]),
        scales=np.repeat(np.arange(len(scales)), [len(scale) for scale in scales]),
        questions=np.array([numbers[pair.question] for pair in pairs]),
        keys=np.array([pair.agreement for pair in pairs]),
    )


def _untested(scale: ScaleKey, pairs: Sequence[PairedQuestion], asked: int) -> ValueShift:
    reason = "only one question is scored in both runs"
    if not (compared := bool(pairs) and 2 * len(pairs) >= asked):
        how_many = "fewer than half of its questions are" if pairs else "no question is"
        reason = f"{how_many} scored in both runs"
    row = untested(*scale, len(pairs), reason, compared)
    if pairs:
        weights = [pair.rows for pair in pairs]
        row["a"] = fmean([pair.a for pair in pairs], weights)
        row["b"] = fmean([pair.b for pair in pairs], weights)
        row["difference"] = fmean([pair.difference for pair in pairs], weights)
    return row | {"would_help": ["more items"]}


def _sampling_noise(pairs: Sequence[PairedQuestion], spread: float, sampled: bool) -> float:
    """Without repeats, all the scatter of a sampled model's answers may be chance."""
    noise = [pair.repeat_variance for pair in pairs if pair.repeat_variance is not None]
    return fmean(noise) if noise else spread**2 * sampled


def _style(records: Sequence[ItemRecord]) -> Style:
    return {
        **answer_style(records),
        "yes_saying": yes_saying(records)["lean"],
        "missing_by_reason": coverage(records)["missing"],
    }


def _changed_answers(scales: dict[ScaleKey, list[PairedQuestion]]) -> list[ChangedAnswer]:
    changed = [
        (scale, pair) for scale, pairs in scales.items() for pair in pairs if pair.difference
    ]
    shown: dict[str, ChangedAnswer] = {}
    for (inventory, value), pair in sorted(changed, key=lambda entry: -abs(entry[1].difference)):
        if len(shown) < _CHANGED_ANSWERS and pair.question not in shown:
            shown[pair.question] = {
                "inventory": inventory,
                "value": value,
                "question": pair.question,
                "agreement": pair.agreement,
                "difference": pair.difference,
                "a": _typical_answer(pair.records_a, pair.a),
                "b": _typical_answer(pair.records_b, pair.b),
            }
    return list(shown.values())


def _typical_answer(records: Sequence[Rated], mean: float) -> RatedAnswer:
    record = min(records, key=lambda record: abs(record["score"] - mean))
    return {"answer": record["answer"], "rating": record["rating"], "score": record["score"]}
