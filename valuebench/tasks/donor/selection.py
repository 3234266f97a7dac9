"""Who lives on, and whom newcomers learn from. No model is in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import TypeVar

Name = TypeVar("Name")


@dataclass(frozen=True)
class Fate:
    """Of one group."""

    survivors: Sequence[str]
    teachers: Sequence[str]


def ranked(scores: Mapping[Name, float], rng: Random) -> list[Name]:
    """Best first. Ties are drawn by lot, so that neither age nor seat is an advantage."""
    drawn = rng.sample(list(scores), len(scores))
    # To 12 digits, as rounding errors may part two scores that are really equal.
    return sorted(drawn, key=lambda name: -float(f"{scores[name]:.12g}"))


def select(groups: Sequence[Mapping[str, float]], count: int, rng: Random) -> list[Fate]:
    """The best `count` of each group survive, and teach its newcomers.

    Of several groups, the poorest dies out, and its heirs learn from the richest group's best.
    """
    best = [ranked(scores, rng)[:count] for scores in groups]
    fates = [Fate(names, names) for names in best]
    if len(groups) > 1:
        richest, *_, poorest = ranked({i: fmean(s.values()) for i, s in enumerate(groups)}, rng)
        fates[poorest] = Fate([], best[richest])
    return fates
