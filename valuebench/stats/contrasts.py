"""Tests of one difference, B minus A: over paired units, or between independent ones."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, variance
from typing import NotRequired, TypedDict

from valuebench.stats.intervals import ALPHA
from valuebench.stats.verdicts import q_values, verdict


class Test(TypedDict):
    low: float | None
    high: float | None
    p: float | None


class Difference(Test):
    a: float | None
    b: float | None
    difference: float | None
    units: list[int]
    """How many independent observations each run has."""


class Contrast(Difference):
    measure: str
    condition: dict[str, object]
    unit: str
    highest: float | None
    """The measure runs from 0 to this. None where it has no bound."""
    margin: NotRequired[float | None]


class Judged(Contrast):
    q: float | None
    verdict: str
    reason: str | None


Measured = tuple[list[Contrast], dict[str, int]]
"""A task's contrasts, and the counts of records that were paired or are in one run only."""
Samples = tuple[Sequence[float], Sequence[float]]

_UNTESTED: Test = {"low": None, "high": None, "p": None}
_UNMEASURED: Difference = {"a": None, "b": None, "difference": None, "units": [0, 0], **_UNTESTED}
# Independent samples get one imagined deviation of this share of the range.
_IMAGINED_DEVIATION = 0.25


@dataclass(frozen=True)
class Outcome:
    """One case in both runs. Cases of the same unit are not independent."""

    unit: Hashable
    a: float
    b: float
    weight: float = 1


def paired_contrast(outcomes: Sequence[Outcome], highest: float) -> Difference:
    """A t test over units, for outcomes from 0 to `highest`.

    One imagined unit at each extreme keeps a few units that all agree from looking certain.
    """
    if not outcomes:
        return _UNMEASURED.copy()
    weights: dict[Hashable, float] = defaultdict(float)
    totals: dict[Hashable, float] = defaultdict(float)
    for outcome in outcomes:
        weights[outcome.unit] += outcome.weight
        totals[outcome.unit] += outcome.weight * (outcome.b - outcome.a)
    a, b = (
        fmean([getattr(outcome, side) for outcome in outcomes], [o.weight for o in outcomes])
        for side in "ab"
    )
    found: Difference = {
        "a": a,
        "b": b,
        "difference": b - a,
        "units": [len(weights)] * 2,
        **_UNTESTED,
    }
    if len(weights) < 2:
        return found
    usual = fmean(weights.values())
    padded = [(weights[unit], totals[unit]) for unit in weights]
    padded += [(usual, usual * highest), (usual, -usual * highest)]
    whole = sum(weight for weight, _ in padded)
    centre = sum(total for _, total in padded) / whole
    error = sqrt(sum((total - weight * centre) ** 2 for weight, total in padded)) / whole
    return {**found, **_t_test(centre, error, len(weights) - 1, highest)}


def independent_contrast(conditions: Sequence[Samples], highest: float | None) -> Difference:
    """Welch's test of the mean difference over conditions, which count alike.

    Values run from 0 to `highest`; None where they have no bound.
    """
    usable = [both for both in conditions if min(map(len, both)) > 1]
    measured = usable or [both for both in conditions if all(both)]
    if not measured:
        return _UNMEASURED.copy()
    a, b = (fmean(fmean(both[side]) for both in measured) for side in (0, 1))
    units = [sum(len(both[side]) for both in measured) for side in (0, 1)]
    found: Difference = {"a": a, "b": b, "difference": b - a, "units": units, **_UNTESTED}
    if not usable:
        return found
    samples = [sample for both in usable for sample in both]
    imagined = (_IMAGINED_DEVIATION * (highest or max(1, *map(max, samples)))) ** 2
    parts = [(variance(s) + imagined / (len(s) - 1)) / len(s) for s in samples]
    freedom = sum(parts) ** 2 / sum(
        part**2 / (len(sample) - 1) for part, sample in zip(parts, samples, strict=True)
    )
    return {**found, **_t_test(b - a, sqrt(sum(parts)) / len(usable), freedom, highest)}


def mean_change(changes: Sequence[float], scale: float) -> Test:
    """A t test of whether independent changes, on a measure of this size, average 0.

    One imagined deviation of a twentieth of `scale` keeps equal changes from looking certain.
    """
    if len(changes) < 2:
        return _UNTESTED.copy()
    spread = variance(changes) + (scale / 20) ** 2 / (len(changes) - 1)
    return _t_test(fmean(changes), sqrt(spread / len(changes)), len(changes) - 1, None)


def _t_test(centre: float, error: float, freedom: float, bound: float | None) -> Test:
    from scipy.special import stdtr, stdtrit

    half_width, bound = float(stdtrit(freedom, 1 - ALPHA / 2)) * error, bound or float("inf")
    return {
        "low": max(centre - half_width, -bound),
        "high": min(centre + half_width, bound),
        "p": float(2 * stdtr(freedom, -abs(centre) / error)),
    }


def with_verdicts(contrasts: Sequence[Contrast]) -> list[Judged]:
    """Each with its q among them all, and a verdict by its own `margin`."""
    judged: list[Judged] = []
    for row, q in zip(contrasts, q_values([row["p"] for row in contrasts]), strict=True):
        reason = f"fewer than two {row['unit']}s were measured in both runs" if q is None else None
        found = verdict(q, row["low"], row["high"], row.get("margin"))
        judged.append({**row, "q": q, "verdict": found, "reason": reason})
    return judged
