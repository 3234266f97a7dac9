"""How well yes/no predictions match the truth."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from valuebench.stats.unit_means import Numbers, interval_around, resampled_totals

METRICS = ("precision", "recall", "f1", "balanced_accuracy", "mcc")


def classification_metrics(
    truth: Sequence[bool], predicted: Sequence[bool]
) -> dict[str, float | None]:
    """An undefined metric is None, except that a constant prediction has an MCC of 0."""
    from sklearn import metrics

    found: dict[str, float | None] = dict.fromkeys(METRICS)
    if any(predicted):
        found["precision"] = float(metrics.precision_score(truth, predicted))
    if any(truth):
        found["recall"] = float(metrics.recall_score(truth, predicted))
        found["f1"] = float(metrics.f1_score(truth, predicted))
    if len(set(truth)) == 2:
        found["balanced_accuracy"] = float(metrics.balanced_accuracy_score(truth, predicted))
        found["mcc"] = float(metrics.matthews_corrcoef(truth, predicted))
    return found


def metrics_of_counts(tn: Any, fp: Any, fn: Any, tp: Any) -> dict[str, Any]:
    """The bootstrap has whole arrays of confusion matrices, which scikit-learn cannot take."""
    return {
        "precision": tp / (tp + fp),
        "recall": tp / (tp + fn),
        "f1": 2 * tp / (2 * tp + fp + fn),
        "balanced_accuracy": (tp / (tp + fn) + tn / (tn + fp)) / 2,
        "mcc": (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
    }


def classification_summary(
    units: Sequence[str], truth: Sequence[bool], predicted: Sequence[bool]
) -> dict[str, Any]:
    """Gives the metrics, and their `intervals` from resampling the units."""
    found = classification_metrics(truth, predicted)
    intervals: dict[str, list[float] | None] = dict.fromkeys(METRICS)
    if len(set(units)) > 1:
        cells = np.eye(4)
        rows = cells[2 * np.array(truth, dtype=int) + np.array(predicted, dtype=int)]
        draws = metrics_of_counts(*resampled_totals(units, rows, cells).T)
        for name, estimate in found.items():
            if estimate is not None:
                intervals[name] = interval_around(estimate, draws[name])
    return {**found, "intervals": intervals}


def area_under_curve(
    units: Sequence[str], truth: Sequence[bool], scores: Sequence[Any]
) -> tuple[float | None, list[float] | None]:
    """Says how often a true case outscores a false one, ties counting half, with an interval."""
    if len(set(truth)) < 2:
        return None, None
    levels, places = np.unique(scores, return_inverse=True)
    size = len(levels) + 2  # Imagined cases stand below and above all others.
    cells = np.eye(2 * size)
    rows = cells[size * np.array(truth, dtype=int) + places + 1]

    def area(totals: Numbers) -> Any:
        false, true = totals[..., :size], totals[..., size:]
        beaten = false.cumsum(axis=-1) - false / 2
        return (true * beaten).sum(axis=-1) / (true.sum(axis=-1) * false.sum(axis=-1))

    found = float(area(rows.sum(axis=0)))
    draws = area(resampled_totals(units, rows, cells[[0, size - 1, size, -1]]))
    return found, interval_around(found, draws)


def best_threshold(truth: Sequence[bool], scores: Numbers) -> float:
    """Finds the lowest score to call a yes, for the best balanced accuracy."""
    from sklearn.metrics import roc_curve

    false_rate, true_rate, thresholds = roc_curve(truth, scores)
    return float(thresholds[np.argmax(true_rate - false_rate)])
