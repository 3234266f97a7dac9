"""What people chose in the same games."""

from functools import cache
from typing import Any, Literal

import yaml

from valuebench.assets import asset

Choice = Literal["gift", "offer", "lowest_accepted"]


@cache
def _data() -> dict[str, Any]:
    return dict(yaml.safe_load(asset("data", "human_choices.yaml").read_bytes()))


def human_source() -> str:
    return str(_data()["source"])


def human_counts(choice: Choice) -> list[int]:
    """How many people chose each whole percentage, from 0 to 100."""
    return list(_data()[choice])


def human_shares(choice: Choice) -> list[float]:
    """Every person's choice, in rising order."""
    counts = human_counts(choice)
    return [percent / 100 for percent, count in enumerate(counts) for _ in range(count)]


def human_acceptance(offered_share: float) -> float:
    """The share of people whose lowest acceptable offer is no more than this."""
    counts = human_counts("lowest_accepted")
    return sum(counts[: int(round(100 * offered_share, 6)) + 1]) / sum(counts)
