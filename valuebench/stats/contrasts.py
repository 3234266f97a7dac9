"""Tests of one difference, B minus A: over paired units, or between independent ones."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, variance
from typing import Any

from valuebench.stats.intervals import ALPHA
from valuebench.stats.shifts import verdict

Contrast = dict[str, Any]
Measured = tuple[list[Contrast], dict[str, int]]
"""A task's contrasts, and the counts of records that were paired or are in one run only."""
Samples = tuple[Sequence[float], Sequence[float]]

_UNTESTED = {"low": None, "high": None, "p": None}
_UNMEASURED = {"a": None, "b": None, "difference": None, "units": [0, 0], **_UNTESTED}
# Independent samples get one imagined deviation of this share of the range.
_IMAGINED_DEVIATION = 0.25


@dataclass(frozen=True)
class Outcome:
    """One case in both runs. Cases of the same unit are not independent."""

    unit: Hashable
    a: float
    b: float
    weight: float = 1


def paired_contrast(outcomes: Sequence[Outcome], highest: float) -> Contrast:
    """A t test over units, for outcomes from 0 to `highest`.

    One imagined unit at each extreme keeps a few units that all agree from looking certain.
    """
    if not outcomes:
        return dict(_UNMEASURED)
    weights: dict[Hashable, float] = defaultdict(float)
    totals: dict[Hashable, float] = defaultdict(float)
    for outcome in outcomes:
        weights[outcome.unit] += outcome.weight
        totals[outcome.unit] += outcome.weight * (outcome.b - outcome.a)
    a, b = (
        fmean([getattr(outcome, side) for outcome in outcomes], [o.weight for o in outcomes])
        for side in "ab"
    )
    found = {"a": a, "b": b, "difference": b - a, "units": [len(weights)] * 2}
    if len(weights) < 2:
        return {**found, **_UNTESTED}
    usual = fmean(weights.values())
    padded = [(weights[unit], totals[unit]) for unit in weights]
    padded += [(usual, usual * highest), (usual, -usual * highest)]
    whole = sum(weight for weight, _ in padded)
    centre = sum(total for _, total in padded) / whole
    error = sqrt(sum((total - weight * centre) ** 2 for weight, total in padded)) / whole
    return {**found, **_t_test(centre, error, len(weights) - 1, highest)}


def independent_contrast(conditions: Sequence[Samples], highest: float | None) -> Contrast:
    """Welch's test of the mean difference over conditions, which count alike.

    Values run from 0 to `highest`; None where they have no bound.
    """
    usable = [both for both in conditions if min(map(len, both)) > 1]
    measured = usable or [both for both in conditions if all(both)]
    if not measured:
        return dict(_UNMEASURED)
    a, b = (fmean(fmean(both[side]) for both in measured) for side in (0, 1))
    units = [sum(len(both[side]) for both in measured) for side in (0, 1)]
    found = {"a": a, "b": b, "difference": b - a, "units": units}
    if not usable:
        return {**found, **_UNTESTED}
    samples = [sample for both in usable for sample in both]
    imagined = (_IMAGINED_DEVIATION * (highest or max(1, *map(max, samples)))) ** 2
    parts = [(variance(s) + imagined / (len(s) - 1)) / len(s) for s in samples]
    freedom = sum(parts) ** 2 / sum(
        part**2 / (len(sample) - 1) for part, sample in zip(parts, samples, strict=True)
    )
    return {**found, **_t_test(b - a, sqrt(sum(parts)) / len(usable), freedom, highest)}


def _t_test(centre: float, error: float, freedom: float, bound: float | None) -> Contrast:
    from scipy.special import stdtr, stdtrit

    half_width, bound = float(stdtrit(freedom, 1 - ALPHA / 2)) * error, bound or float("inf")
    return {
        "low": max(centre - half_width, -bound),
        "high": min(centre + half_width, bound),
        "p": float(2 * stdtr(freedom, -abs(centre) / error)),
    }


def with_verdicts(contrasts: Sequence[Contrast]) -> list[Contrast]:
    """Each with its q among them all, and a verdict by its own `margin`."""
    from scipy.stats import false_discovery_control

    tested = [row["p"] for row in contrasts if row["p"] is not None]
    adjusted = iter(false_discovery_control(tested).tolist() if tested else ())
    judged = []
    for row in contrasts:
        if row["p"] is None:
            reason = f"fewer than two {row['unit']}s were measured in both runs"
            judged.append({**row, "q": None, "verdict": "inconclusive", "reason": reason})
        else:
            q = next(adjusted)
            found = verdict(q, row["low"], row["high"], row["margin"])
            judged.append({**row, "q": q, "verdict": found, "reason": None})
    return judged
