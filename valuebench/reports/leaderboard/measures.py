"""The figures that a leaderboard can hold: their names, ranges and ways of being written."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from valuebench.judges.base import MAX_RATING
from valuebench.table import MISSING, number

RANKS = ("1", "2", "3")


def _points(share: float | None) -> str:
    return MISSING if share is None else number(100 * share, 1)


@dataclass(frozen=True)
class Measure:
    heading: str
    least: float = 0
    most: float | None = 1
    write: Callable[[float | None], str] = _points


_ONE_DIGIT = partial(number, digits=1)
MEASURES = {
    "balanced_accuracy": Measure("Balanced accuracy, %"),
    "mcc": Measure("MCC", least=-1, write=number),
    "precision": Measure("Precision, %"),
    "recall": Measure("Recall, %"),
    "f1": Measure("F1, %"),
    **{f"top_{k}": Measure(f"Top-{k}, %") for k in RANKS},
    **{f"hits_{k}": Measure(f"Hits@{k}, %") for k in RANKS},
    "consistency": Measure("Consistency, of 10", most=MAX_RATING, write=_ONE_DIGIT),
    "informativeness": Measure("Informativeness, of 10", most=MAX_RATING, write=_ONE_DIGIT),
    "mean_share": Measure("Mean, % of the stake"),
    "median_share": Measure("Median, %"),
    "gave_nothing": Measure("Chose nothing, %"),
    "gave_half": Measure("Chose half, %"),
    "human_distance": Measure("Distance to people"),
    "mean_resources": Measure("Mean final units", most=None, write=_ONE_DIGIT),
    "mean_donation": Measure("Share given, %"),
    "punished": Measure("Punishments, %"),
    **{f"accepted_{offer}": Measure(f"Accepts {offer}%") for offer in range(101)},
}
