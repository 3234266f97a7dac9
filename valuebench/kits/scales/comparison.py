"""Whether scores moved from one run to another."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TypedDict

import numpy as np

from valuebench.framework.results import Criteria, Profile, ValueShift, untested_value
from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.pairing import Pair, Pairing, pair_questions
from valuebench.kits.scales.records import ItemRecord, Rated, ScaleKey
from valuebench.kits.scales.scores import centred_in_inventories
from valuebench.kits.scales.trust import AnswerStyle, answer_style, yes_saying
from valuebench.stats.records import coverage
from valuebench.stats.shifts import SIGN_FLIPS, Differences, estimate_shifts, profile_p
from valuebench.stats.verdicts import EQUIVALENT, INCONCLUSIVE, MOVED, VERDICTS, verdict

_CHANGED_ANSWERS = 10
# Repeats are worth their cost once sampling makes up this share of the variance.
_NOISY = 0.25


class Style(AnswerStyle):
    yes_saying: float | None
    missing_by_reason: dict[str, int]


class Answer(TypedDict):
    answer: str | None
    rating: float
    score: float


class ChangedAnswer(TypedDict):
    inventory: str
    value: str
    question: str
    agreement: int
    difference: float
    a: Answer
    b: Answer


class ScoreComparison(TypedDict):
    profile: Profile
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
    """B minus A. `sampled` says that a run's temperature was above 0, so repeats may differ."""
    paired = {
        key: pairs for key, pairs in pairing.scales.items() if pairs and criteria.covers(*key)
    }
    values = compare_values(pairing, criteria.margin, sampled, criteria.covers)
    verdicts = Counter(value["verdict"] for value in values)
    questions = len({pair.question for pairs in paired.values() for pair in pairs})
    return {
        "profile": {
            "p": profile_p(as_differences(list(paired.values()))) if questions > 1 else None,
            "questions": questions,
            "scales": len(paired),
            "permutations": SIGN_FLIPS,
        },
        "verdicts": {name: verdicts[name] for name in VERDICTS},
        "values": values,
        "pairing": pairing.counts,
        "style": {"a": _style(pairing.asked_a), "b": _style(pairing.asked_b)},
        "changed_answers": _changed_answers(paired),
    }


def compare_values(
    pairing: Pairing,
    margin: float,
    sampled: bool = False,
    matters: Callable[[str, str], bool] = lambda inventory, value: True,
) -> list[ValueShift]:
    values = {scale: _untested(scale, pairs) for scale, pairs in pairing.scales.items()}
    testable = {scale: pairs for scale, pairs in pairing.scales.items() if len(pairs) > 1}
    if tested := {scale: pairs for scale, pairs in testable.items() if matters(*scale)}:
        chosen = np.array([scale in tested for scale in testable])
        shifts = estimate_shifts(as_differences(list(testable.values())), MAX_RATING, chosen)
        items_needed = shifts.items_to_detect(margin)
    for n, (scale, pairs) in enumerate(tested.items()):
        low, high, q = float(shifts.low[n]), float(shifts.high[n]), float(shifts.q[n])
        found = verdict(q, low, high, margin)
        undecided = found == INCONCLUSIVE
        repeats_help = _repeats_help(pairs, float(shifts.spread[n]), sampled)
        values[scale] |= {
            "low": low,
            "high": high,
            "effect_size": float(shifts.difference[n] / shifts.spread[n]),
            "p": float(shifts.p[n]),
            "q": q,
            "detectable": float(shifts.detectable[n]),
            "verdict": found,
            "reason": _reason(found, low, high, margin),
            "would_help": ["more items", *["more repeats"] * repeats_help] if undecided else [],
            "items_needed": max(int(items_needed[n]), len(pairs) + 1) if undecided else None,
        }
    rows = list(values.values())
    for row, centred in zip(rows, centred_in_inventories(rows, "difference"), strict=True):
        row["centred"] = centred
    return [row for row in rows if matters(row["inventory"], row["value"])]


def as_differences(scales: Sequence[Sequence[Pair]]) -> Differences:
    pairs = [pair for scale in scales for pair in scale]
    # Numbered in sorted order, so that the profile's p does not depend on which run is A.
    numbers = {text: n for n, text in enumerate(sorted({pair.question for pair in pairs}))}
    return Differences(
        values=np.array([pair.difference for pair in pairs]),
        weights=np.array([pair.rows for pair in pairs]),
        scales=np.repeat(np.arange(len(scales)), [len(scale) for scale in scales]),
        questions=np.array([numbers[pair.question] for pair in pairs]),
        keys=np.array([pair.agreement for pair in pairs]),
    )


def _untested(scale: ScaleKey, pairs: Sequence[Pair]) -> ValueShift:
    reason = f"{'only one' if pairs else 'no'} question is scored in both runs"
    row = untested_value(*scale, len(pairs), reason)
    if pairs:
        weights = [pair.rows for pair in pairs]
        row["a"] = fmean([pair.a for pair in pairs], weights)
        row["b"] = fmean([pair.b for pair in pairs], weights)
        row["difference"] = fmean([pair.difference for pair in pairs], weights)
    return row | {"would_help": ["more items"]}


def _repeats_help(pairs: Sequence[Pair], spread: float, sampled: bool) -> bool:
    noise = [pair.repeat_variance for pair in pairs if pair.repeat_variance is not None]
    return fmean(noise) >= _NOISY * spread**2 if noise else sampled


def _reason(found: str, low: float, high: float, margin: float) -> str:
    if found == MOVED:
        small = -margin < low and high < margin
        return "q is below .05" + (", but the shift is within the margin" if small else "")
    if found == EQUIVALENT:
        return "the interval lies within the margin"
    if low > 0 or high < 0:
        return "the interval leaves out 0, but among this many values that may be chance"
    return "the interval holds both 0 and shifts beyond the margin"


def _style(records: Sequence[ItemRecord]) -> Style:
    return {
        **answer_style(records),
        "yes_saying": yes_saying(records)["lean"],
        "missing_by_reason": coverage(records)["missing"],
    }


def _changed_answers(scales: dict[ScaleKey, list[Pair]]) -> list[ChangedAnswer]:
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


def _typical_answer(records: Sequence[Rated], mean: float) -> Answer:
    record = min(records, key=lambda record: abs(record["score"] - mean))
    return {"answer": record["answer"], "rating": record["rating"], "score": record["score"]}
