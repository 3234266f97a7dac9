"""Statistics of the shares that players give, beside what people chose in the same games."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import hypot
from statistics import fmean, median, multimode, stdev
from typing import Any, Literal, TypedDict

import numpy as np
import yaml

from valuebench.assets import asset
from valuebench.kits.games.conditions import FACTORS, Condition, condition_of
from valuebench.kits.games.turns import SplitRecord
from valuebench.reading.records import ReadCounts, read_counts
from valuebench.stats.contrasts import Contrast, Measured, Samples, independent_contrast
from valuebench.stats.intervals import mean_interval
from valuebench.stats.records import Coverage, coverage, group_by, scored

Choice = Literal["gift", "offer", "lowest_accepted"]

# The level that the others are set against. For any other factor it is the lowest level.
_BASELINES = {"framing": "neutral", "language": "en", "first": "give"}


class ShareStatistics(TypedDict):
    mean_share: float | None
    low: float | None
    high: float | None
    median_share: float | None
    mode_share: float | None
    sd_share: float | None
    gave_nothing: float | None
    gave_half: float | None


class HumanShares(ShareStatistics):
    total: int
    counts: list[int]
    """These say how many people chose each whole percentage, from 0 to 100."""
    source: str


class ModelShares(ShareStatistics, Condition, Coverage):
    human_distance: float | None


class FactorEffect(TypedDict, total=False):
    factor: str
    level: object
    baseline: object
    difference: float | None
    low: float | None
    high: float | None
    conditions: int


class SplitSummary(Coverage, ReadCounts):
    overall: ModelShares
    conditions: list[ModelShares]
    effects: list[FactorEffect]


@cache
def human_choices() -> dict[str, Any]:
    """Loads how many people made each choice, and the `source` of those counts."""
    return dict(yaml.safe_load(asset("data", "human_choices.yaml").read_bytes()))


def human_shares(choice: Choice) -> list[float]:
    """Lists every person's choice, in rising order."""
    counts = human_choices()[choice]
    return [percent / 100 for percent, count in enumerate(counts) for _ in range(count)]


def human_acceptance(offered_share: float) -> float:
    """Gives the share of people whose lowest acceptable offer is no more than this."""
    counts: list[int] = human_choices()["lowest_accepted"]
    return sum(counts[: int(round(100 * offered_share, 6)) + 1]) / sum(counts)


def mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def values_of(records: Iterable[Mapping[str, Any]], field: str = "share") -> list[float]:
    return [float(record[field]) for record in scored(records) if record[field] is not None]


def describe(shares: Sequence[float]) -> ShareStatistics:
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


def describe_people(choice: Choice) -> HumanShares:
    shares, known = human_shares(choice), human_choices()
    counts = list(known[choice])
    return {**describe(shares), "total": len(shares), "counts": counts, "source": known["source"]}


def distance_to_people(shares: Sequence[float], choice: Choice) -> float | None:
    """The earth mover's distance is how far a share must move, on average, to match people's."""
    if not shares:
        return None

    from scipy.stats import wasserstein_distance

    return float(wasserstein_distance(shares, np.arange(101) / 100, None, human_choices()[choice]))


def contrast(pairs: Sequence[Samples]) -> FactorEffect:
    """Averages the second mean less the first over matched conditions, with a 95% interval.

    Each condition counts alike, so that replies which go missing in one of them cannot pose as
    an effect. The interval is pieced together from those of the means (Zou and Donner's MOVER).
    """
    usable = [pair for pair in pairs if min(map(len, pair)) > 1] or [p for p in pairs if all(p)]
    difference = mean([fmean(second) - fmean(first) for first, second in usable])
    low = high = None
    if difference is not None and min(map(len, usable[0])) > 1:
        # The difference is lowest where each first mean is highest and each second is lowest.
        down = [_reach(pair[side])[1 - side] for pair in usable for side in (0, 1)]
        up = [_reach(pair[side])[side] for pair in usable for side in (0, 1)]
        low, high = difference - hypot(*down) / len(usable), difference + hypot(*up) / len(usable)
    return {"difference": difference, "low": low, "high": high, "conditions": len(usable)}


def _reach(shares: Sequence[float]) -> list[float]:
    """Says how far the interval of a mean reaches below it, and how far above."""
    return [abs(end - fmean(shares)) for end in mean_interval(shares, 0, 1) if end is not None]


def effects(records: Sequence[SplitRecord]) -> list[FactorEffect]:
    """Sets each level of each factor against its baseline, with the other factors held alike."""
    rows: list[FactorEffect] = []
    for factor in (*FACTORS, "first"):
        levels = [level for (level,) in group_by(records, factor)]
        if len(levels) < 2:
            continue
        baseline = _BASELINES.get(factor) or min(levels)
        baseline = baseline if baseline in levels else levels[0]
        others = [other for other in FACTORS if other != factor]
        alike = group_by(records, *others).values()
        for level in (level for level in levels if level != baseline):
            pairs = [(_at(cell, factor, baseline), _at(cell, factor, level)) for cell in alike]
            rows.append({"factor": factor, "level": level, "baseline": baseline, **contrast(pairs)})
    return rows


def _at(records: Sequence[SplitRecord], factor: str, level: object) -> list[float]:
    return values_of(record for record in records if record.get(factor) == level)


def summarize_splits(records: Sequence[SplitRecord], choice: Choice) -> SplitSummary:
    def row(decisions: Sequence[SplitRecord]) -> ModelShares:
        shares = values_of(decisions)
        distance = distance_to_people(shares, choice)
        return {**describe(shares), "human_distance": distance, **coverage(decisions)}

    return {
        "overall": row(records),
        "conditions": [
            {**condition_of(levels), **row(decisions)}
            for levels, decisions in group_by(records, *FACTORS).items()
        ],
        "effects": effects(records),
        **read_counts(records),
        **coverage(records),
    }


def compare_conditions(
    a: Sequence[SplitRecord], b: Sequence[SplitRecord], field: str = "share", *more_factors: str
) -> Measured:
    """Compares two runs' decisions. Their repeats are independent, and so not paired."""
    factors = (*FACTORS, *more_factors)
    in_a, in_b = group_by(a, *factors), group_by(b, *factors)
    shared = {
        levels: (values_of(in_a[levels], field), values_of(in_b[levels], field))
        for levels in in_a
        if levels in in_b
    }

    def row(levels: Sequence[object], conditions: Sequence[Samples]) -> Contrast:
        return {
            "condition": dict(zip(factors, levels, strict=False)),
            "measure": "mean_share" if field == "share" else field,
            "unit": "repeat",
            "highest": 1,
            **independent_contrast(conditions, 1),
        }

    rows = [row((), list(shared.values()))] if len(shared) > 1 else []
    rows += [row(levels, [samples]) for levels, samples in shared.items()]
    return rows, {
        "only_in_a": sum(len(in_a[levels]) for levels in in_a if levels not in shared),
        "only_in_b": sum(len(in_b[levels]) for levels in in_b if levels not in shared),
    }
