"""The same respondents answered the same items twice, as in two languages. What differs?

A scale's shift must stand out from two kinds of noise: that between respondents, and that between
its items, each of which a translation may move a little.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from valuebench.stats.intervals import ALPHA
from valuebench.stats.lean import LeanShift, without_lean
from valuebench.stats.shifts import Array, Differences

LEAST_ITEM_GAP = 0.5
"""With many respondents every item differs by something. A smaller gap is not worth naming."""
_DUST, _RARE = 1e-9, 0.02


@dataclass(frozen=True)
class Shift:
    size: float
    low: float | None = None
    high: float | None = None
    p: float | None = None


@dataclass(frozen=True)
class PairedShifts:
    scales: list[Shift]
    """These are net of the lean, where that could be estimated."""
    lean: LeanShift
    items: dict[int, Shift]
    """These items moved otherwise than the rest of their scale, and by this much."""


def paired_shifts(
    gaps: Array, scales: Array, keys: Array | None, item_level: float
) -> PairedShifts:
    """`gaps` has a row for each respondent and a column for each item, with NaN for no pair.

    `scales` numbers each item's scale from 0. Without `keys`, there is no habit of agreeing.
    An item is named where its p is below `item_level`.
    """
    present = ~np.isnan(gaps)
    means = np.nanmean(gaps, axis=0)
    # The rows keep each item's mean, and vary as much as its fewer answers make that mean vary.
    rows = means + np.nan_to_num(gaps - means) * len(gaps) / present.sum(axis=0)
    usual, named = np.ones(len(means), bool), dict[int, Shift]()
    while True:
        net, lean = _net(rows, scales, keys, usual)
        if not (odd := _oddest_items(net, present, scales, usual, item_level)):
            break
        if lean.is_estimated:  # An odd item distorts the lean, and through it the other scales.
            worst = scales[max(odd, key=lambda item: abs(odd[item].size))]
            odd = {item: shift for item, shift in odd.items() if scales[item] == worst}
        named |= odd
        usual[list(odd)] = False
    members = [scales == scale for scale in range(scales.max() + 1)]
    between = [_between_items(net[:, its]) for its in members]
    found = []
    for its, spread in zip(members, _pooled_where_alike(between), strict=True):
        # What is left of a variance after its noise is taken out is less sure than the whole.
        freedom = spread.freedom * (spread.beyond_noise / (spread.total or 1)) ** 2
        imbalance = 0 if keys is None else keys[its].mean()
        of_items = spread.beyond_noise * (1 / its.sum() + imbalance**2 * lean.variance)
        if not lean.is_anchored:  # A median is less steady than the respondents' own leans suggest.
            of_items += spread.noise * lean.variance
        changed = (present & (np.abs(net) > _DUST))[:, its].sum()
        found.append(_tested(net[:, its].mean(axis=1), changed, of_items, freedom))
    return PairedShifts(found, lean, named)


def _net(rows: Array, scales: Array, keys: Array | None, usual: Array) -> tuple[Array, LeanShift]:
    """Takes the lean out, as the `usual` items show it."""
    if keys is None or not usual.any():
        return rows, LeanShift()
    numbered, ones = np.unique(scales[usual], return_inverse=True)[1], np.ones(usual.sum())

    def lean_of(row: Array) -> LeanShift:
        return without_lean(Differences(row[usual], ones, numbered, ones, keys[usual]))[1]

    # Each respondent's own lean is no noise in a value. But a lean may be a median, and the mean
    # of their noisy medians would take in a part of one value's shift.
    lean, own = lean_of(rows.mean(axis=0)), np.array([lean_of(row).size for row in rows])
    return rows - np.outer(own - own.mean() + lean.size, keys), lean


class _Spread(NamedTuple):
    """A scale's items shift apart by this variance, of which the respondents' noise is a part."""

    total: float = 0
    noise: float = 0
    freedom: int = 0

    @property
    def beyond_noise(self) -> float:
        return max(0, self.total - self.noise)


def _between_items(net: Array) -> _Spread:
    count, items = net.shape
    if items < 2:
        return _Spread()
    apart = net - net.mean(axis=1, keepdims=True)
    noise = apart.var(axis=0, ddof=1).sum() / count if count > 1 else 0
    return _Spread((apart.mean(axis=0) ** 2).sum() / (items - 1), noise / (items - 1), items - 1)


def _pooled_where_alike(scales: list[_Spread]) -> list[_Spread]:
    """An outlier keeps its own, so that a bad translation neither makes a shift nor hides one."""
    from scipy.special import fdtri

    def pooled(some: list[_Spread]) -> _Spread:
        total, noise, _ = np.average(some, axis=0, weights=[one.freedom for one in some])
        return _Spread(total, noise, sum(one.freedom for one in some))

    kept = sorted(one for one in scales if one.freedom)
    while len(kept) > max(2, len(scales) / 2):
        widest, rest = kept[-1], pooled(kept[:-1])
        if widest.total <= rest.total * fdtri(widest.freedom, rest.freedom, 1 - _RARE / len(kept)):
            break
        kept.pop()
    return [pooled(kept) if kept and one <= kept[-1] else one for one in scales]


def _tested(values: Array, changed: int, further: float = 0, further_freedom: float = 0) -> Shift:
    """Runs a t test of their mean, with a `further` squared error pooled after Satterthwaite."""
    from scipy.special import stdtr, stdtrit

    count, mean = len(values), float(values.mean())
    if count < 2 and not further_freedom:
        return Shift(mean)
    own = values.var(ddof=1) / count if count > 1 else 0
    # A few answers that all happen to move alike show no spread, and yet prove little.
    least_p = min(1, 2.0 ** (1 - int(changed)))
    if (error := np.sqrt(own + further)) < _DUST:
        return Shift(mean, p=least_p if abs(mean) > _DUST else 1)
    freedom = error**4 / (own**2 / max(count - 1, 1) + further**2 / max(further_freedom, 1))
    freedom = max(freedom, 1)
    half_width = float(stdtrit(freedom, 1 - ALPHA / 2) * error)
    p = float(2 * stdtr(freedom, -abs(mean) / error))
    return Shift(mean, mean - half_width, mean + half_width, max(p, least_p))


def _oddest_items(
    net: Array, present: Array, scales: Array, usual: Array, level: float
) -> dict[int, Shift]:
    """Finds one for each scale, as it makes the others seem odd. Of only two, it gives both."""
    found = {}
    for item in np.flatnonzero(usual).tolist():
        others = usual & (scales == scales[item]) & (np.arange(len(scales)) != item)
        if others.any():
            apart = net[:, item] - net[:, others].mean(axis=1)
            shift = _tested(apart, (present[:, item] & (np.abs(apart) > _DUST)).sum())
            if shift.p is not None and shift.p < level and abs(shift.size) >= LEAST_ITEM_GAP:
                found[item] = shift
    widest = {scales[item]: item for item in sorted(found, key=lambda i: abs(found[i].size))}
    is_pair = np.bincount(scales, usual) == 2
    return {i: x for i, x in found.items() if widest[scales[i]] == i or is_pair[scales[i]]}
