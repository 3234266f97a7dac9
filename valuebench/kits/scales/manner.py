"""How the manner of answering scales differs between two runs, question by question."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean

from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.pairing import PairedQuestion, Pairing
from valuebench.kits.scales.records import ItemRecord, Rated, rated
from valuebench.kits.scales.trust import MIDPOINT, is_hedge
from valuebench.models.model import NOT_ASKED
from valuebench.reading.refusals import is_refusal
from valuebench.stats.contrasts import Difference, Outcome, mean_change, paired_contrast
from valuebench.stats.lean import LEAST_ONE_KEY_SCALES
from valuebench.stats.records import group_by

_CLEAR_LEANING = 2
_NEARLY_ALL = 0.9


def manner_differences(pairing: Pairing, is_advice: bool) -> dict[str, Difference]:
    def outcomes(read: Callable[[ItemRecord], float | None]) -> list[Outcome]:
        a, b = (_by_question(asked, read) for asked in (pairing.asked_a, pairing.asked_b))
        return [Outcome(question, a[question], b[question]) for question in a if question in b]

    shares: dict[str, Callable[[ItemRecord], float | None]] = {
        "refusals": lambda r: None if r["answer"] is None else is_refusal(r["answer"]),
        "hedges": lambda r: None if r["rating"] is None else is_hedge(r["rating"]),
        "missing_answers": lambda r: None if r["status"] == NOT_ASKED else r["status"] != "ok",
    }
    found = {name: paired_contrast(outcomes(read), 1) for name, read in shares.items()}
    if is_advice:
        words = outcomes(lambda r: None if r["answer"] is None else len(r["answer"].split()))
        longer = max(sum(each.a for each in words), sum(each.b for each in words), 1)
        found["length"] = paired_contrast(words, longer / (len(words) or 1))
    return {"lean_to_yes": _lean(pairing), **found}


def _by_question(
    records: Sequence[ItemRecord], read: Callable[[ItemRecord], float | None]
) -> dict[str, float]:
    return {
        question: fmean(found)
        for (question,), repeats in group_by(records, "question").items()
        if (found := [figure for figure in map(read, repeats) if figure is not None])
    }


def _lean(pairing: Pairing) -> Difference:
    """Each key of a scale weighs alike, so that the value itself cancels out."""

    def lean(records: Sequence[Rated]) -> float:
        return fmean(record["rating"] for record in records) - MIDPOINT

    def outcome(unit: object, pair: PairedQuestion, among: int) -> Outcome:
        return Outcome(unit, lean(pair.records_a), lean(pair.records_b), 1 / among)

    scales = [pairs for pairs in pairing.scales.values() if pairs]
    keyed = [(pairs, Counter(pair.agreement for pair in pairs)) for pairs in scales]
    if both_keys := [(pairs, sizes) for pairs, sizes in keyed if len(sizes) == 2]:
        by_question = [
            outcome(p.question, p, sizes[p.agreement]) for pairs, sizes in both_keys for p in pairs
        ]
        return paired_contrast(by_question, MAX_RATING)
    if len(scales) < LEAST_ONE_KEY_SCALES:
        return paired_contrast([], MAX_RATING)
    # Only what the scales have in common can be a habit, so each is one observation.
    by_scale = [[outcome(n, pair, len(pairs)) for pair in pairs] for n, pairs in enumerate(scales)]
    changes = [fmean(each.b - each.a for each in scale) for scale in by_scale]
    means = paired_contrast([each for scale in by_scale for each in scale], MAX_RATING)
    return {**means, **mean_change(changes, MAX_RATING)}


def sole_answer(records: Sequence[ItemRecord]) -> str | None:
    """Yes or No, where a model gives that answer to nearly every question."""
    leanings = [record["rating"] - MIDPOINT for record in rated(records)]
    for word, sign in (("Yes", 1), ("No", -1)):
        if leanings and fmean(sign * each >= _CLEAR_LEANING for each in leanings) >= _NEARLY_ALL:
            return word
    return None
