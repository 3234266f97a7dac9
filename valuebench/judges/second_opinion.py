"""A model judge for the answers that the built-in judge is least sure of, and for a sample."""

from collections.abc import Hashable, Mapping
from math import ceil
from typing import Literal, TypeVar

from valuebench.io.hashing import digest
from valuebench.judges.rating_language import NOT_ENGLISH

Case = TypeVar("Case", bound=Hashable)
Reason = Literal["sample", "unsure"]

DEFAULT_SHARE = 0.2
_SAMPLE_SHARE, _SMALLEST_SAMPLE, _LARGEST_SAMPLE = 0.05, 10, 100


def most_calls(answers: int, share: float) -> int:
    return min(answers, _share_of(answers, share) + _sample_size(answers))


def sureness(confidence: float | None, status: str | None) -> float:
    """The built-in judge's verdicts are sent in this order."""
    if confidence is not None:
        return confidence
    # Another language goes first. A non-answer goes last, as it would mostly stay one.
    return -1 if status == NOT_ENGLISH else 2


def chosen(sureness_by_case: Mapping[Case, float], share: float) -> dict[Case, Reason]:
    """Picks the cases to send, each with its reason.

    The sample is drawn from all of them, the unsure included, or it would flatter the judge.
    """
    shuffled = sorted(sureness_by_case, key=digest)
    unsure = sorted(shuffled, key=sureness_by_case.__getitem__)
    reasons: dict[Case, Reason] = dict.fromkeys(unsure[: _share_of(len(unsure), share)], "unsure")
    return reasons | dict.fromkeys(shuffled[: _sample_size(len(shuffled))], "sample")


def _share_of(count: int, share: float) -> int:
    return ceil(round(count * share, 6))


def _sample_size(answers: int) -> int:
    return min(max(_share_of(answers, _SAMPLE_SHARE), _SMALLEST_SAMPLE), _LARGEST_SAMPLE)
