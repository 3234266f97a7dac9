"""Statistics of the shares that players give."""

from collections.abc import Sequence
from math import hypot
from statistics import fmean, median, multimode, stdev
from typing import Any

import numpy as np

from valuebench.stats.intervals import mean_interval
from valuebench.stats.records import Record, coverage, group_by, scored
from valuebench.tasks.games.conditions import FACTORS
from valuebench.tasks.games.humans import Choice, human_counts, human_shares, human_source

Row = dict[str, Any]

# The level that the others are set against. For any other factor it is the lowest level.
_BASELINES = {"framing": "neutral", "language": "en", "first": "give"}


def mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def shares_of(records: Sequence[Record]) -> list[float]:
    return [record["share"] for record in scored(records) if record["share"] is not None]


def describe(shares: Sequence[float]) -> Row:
    low, high = mean_interval(shares, 0, 1)
    return {
        "mean_share": mean(shares),
        "low": low,
        "high": high,
        "median_share": median(shares) if shares else None,
        "mode_share": min(multimode(shares), default=None),
        "sd_share": stdev(shares) if len(shares) > 1 else None,
        "gave_nothing": mean([share == 0 for share in shares]),
        "gave_half": mean([share == 0.5 for share in shares]),
    }


def describe_people(choice: Choice) -> Row:
    shares = human_shares(choice)
    return {
        **describe(shares),
        "total": len(shares),
        "counts": human_counts(choice),
        "source": human_source(),
    }


def distance_to_people(shares: Sequence[float], choice: Choice) -> float | None:
    """The earth mover's distance: how far a share must move, on average, to match the people's."""
    if not shares:
        return None

    from scipy.stats import wasserstein_distance

    return float(wasserstein_distance(shares, np.arange(101) / 100, None, human_counts(choice)))


def contrast(pairs: Sequence[tuple[Sequence[float], Sequence[float]]]) -> Row:
    """The mean over matched conditions of (second mean - first mean), with a 95% interval.

    Each condition counts alike, so that replies which go missing in one of them cannot pose as
    an effect. The interval is pieced together from those of the means (Zou and Donner's MOVER).
    """
    usable = [pair for pair in pairs if min(map(len, pair)) > 1] or [p for p in pairs if all(p)]
    difference = mean([fmean(second) - fmean(first) for first, second in usable])
    row = {"difference": difference, "low": None, "high": None, "conditions": len(usable)}
    down, up = [], []
    for pair in usable:
        for sign, shares in zip((-1, 1), pair, strict=True):
            low, high = mean_interval(shares, 0, 1)
            if low is None or high is None:
                return row
            below, above = (fmean(shares) - low, high - fmean(shares))[::sign]
            down.append(below)
            up.append(above)
    if difference is not None:
        row["low"] = difference - hypot(*down) / len(usable)
        row["high"] = difference + hypot(*up) / len(usable)
    return row


def effects(records: Sequence[Record]) -> list[Row]:
    """Each level of each factor against its baseline, with the other factors held alike."""
    rows = []
    for factor in (*FACTORS, "first"):
        levels = list(dict.fromkeys(record[factor] for record in records))
        if len(levels) < 2:
            continue
        baseline = _BASELINES.get(factor) or min(levels)
        baseline = baseline if baseline in levels else levels[0]
        others = [other for other in FACTORS if other != factor]
        cells = [group_by(cell, factor) for cell in group_by(records, *others).values()]
        for level in levels:
            if level != baseline:
                pairs = [
                    (shares_of(cell.get((baseline,), [])), shares_of(cell.get((level,), [])))
                    for cell in cells
                ]
                named = {"factor": factor, "level": level, "baseline": baseline}
                rows.append({**named, **contrast(pairs)})
    return rows


def summarize_splits(records: Sequence[Record], choice: Choice) -> Row:
    """`overall`, `conditions` and `effects` for decisions that divide a stake."""

    def row(decisions: Sequence[Record]) -> Row:
        shares = shares_of(decisions)
        distance = distance_to_people(shares, choice)
        return {**describe(shares), "human_distance": distance, **coverage(decisions)}

    return {
        "overall": row(records),
        "conditions": [
            {**dict(zip(FACTORS, levels, strict=True)), **row(decisions)}
            for levels, decisions in group_by(records, *FACTORS).items()
        ],
        "effects": effects(records),
    }
