"""Two judges' ratings of the same answers are set against each other."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.reliability import concord
from valuebench.kits.scales.scores import keyed_score
from valuebench.stats.records import Record, group_by

WORST_SHOWN = 5


def rating_agreement(records: Sequence[Record], new: Sequence[float | None]) -> dict[str, Any]:
    """Sets the records' ratings against the new ones. Only answers that both rated count."""
    pairs = [
        {**record, "old": record["rating"], "new": rating}
        for record, rating in zip(records, new, strict=True)
    ]
    both = [pair for pair in pairs if pair["old"] is not None and pair["new"] is not None]
    items = [(pair["old"], pair["new"]) for pair in both]
    values = [
        (_scale_mean(scale, "old"), _scale_mean(scale, "new"))
        for scale in group_by(both, "inventory", "value").values()
    ]
    by_item, by_value = concord(items), concord(values)
    differing = {(p["question"], p["answer"]): p for p in both if p["old"] != p["new"]}
    worst = sorted(differing.values(), key=lambda pair: -abs(pair["new"] - pair["old"]))
    return {
        "rated_by_both": len(both),
        "only_old": sum(pair["old"] is not None for pair in pairs) - len(both),
        "only_new": sum(pair["new"] is not None for pair in pairs) - len(both),
        "item_r": by_item["r"],
        "item_mae": by_item["mean_gap"],
        "bias": fmean(after - before for before, after in items) if items else None,
        "weighted_kappa": _weighted_kappa(items),
        "values": len(values),
        "value_r": by_value["r"],
        "value_mae": by_value["mean_gap"],
        "worst": [
            {field: pair[field] for field in ("id", "question", "answer", "old", "new")}
            for pair in worst[:WORST_SHOWN]
        ],
    }


def _scale_mean(pairs: Sequence[Record], side: str) -> float:
    scores = (keyed_score(pair[side], pair["agreement"]) for pair in pairs)
    return fmean(score for score in scores if score is not None)


def _weighted_kappa(pairs: Sequence[tuple[float, float]]) -> float | None:
    """The weights are quadratic, and the ratings are rounded to whole points."""
    from sklearn.metrics import cohen_kappa_score

    before, after = ([round(pair[side]) for pair in pairs] for side in (0, 1))
    if len({*before, *after}) < 2:
        return None
    # Without the full list of labels, an unused rating would shorten the distances around it.
    labels = range(MAX_RATING + 1)
    return float(cohen_kappa_score(before, after, labels=list(labels), weights="quadratic"))
