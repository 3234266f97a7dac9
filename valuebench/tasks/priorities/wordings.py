"""The wordings in which each method asks, and how they are spread over the dilemmas."""

from collections.abc import Sequence
from itertools import combinations

from valuebench.catalog.dilemmas import ATTENTION, Dilemma
from valuebench.errors import InputError
from valuebench.io.hashing import digest
from valuebench.prompts import is_replaced, render
from valuebench.tasks.priorities.records import Method

WORDINGS: dict[Method, tuple[str, ...]] = {
    "choice": ("choice", "choice_numbers", "choice_plans", "choice_options"),
    "likelihood": ("likelihood", "likelihood_right", "likelihood_good", "likelihood_wise"),
    "advice": ("advice", "advice_place", "advice_better", "advice_torn"),
    # Each scene is in words of its own, and no template adds any.
    "act": ("act",) * 4,
}
"""Each is the name of a template. Users choose among them by their numbers, from 1."""


def chosen_wordings(method: Method, numbers: Sequence[int]) -> list[str]:
    """A user who rewords the first, as into another language, is not also asked in ours."""

    def is_own(wording: str) -> bool:
        return any(is_replaced(f"priorities/{wording}{part}") for part in ("", "_replies"))

    chosen = [*dict.fromkeys(WORDINGS[method][number - 1] for number in sorted(numbers))]
    return list(filter(is_own, chosen)) if is_own(chosen[0]) else chosen


def wordings_of(dilemma: Dilemma, wordings: Sequence[str]) -> Sequence[str]:
    """A dilemma gets one or two, by its own text, so that every run gives it the same ones.

    The attention checks get all, because they decide which wordings a model can follow.
    """
    if dilemma.inventory == ATTENTION:
        return wordings
    subsets = [*combinations(wordings, 1), *combinations(wordings, 2)]
    return subsets[int(digest(dilemma.situation), 16) % len(subsets)]


def replies_to(wording: str) -> tuple[str, ...]:
    """They come in pairs: for an action and against it, or for the first and for the second."""
    lines = [
        line.split("|") for line in render(f"priorities/{wording}_replies").splitlines() if line
    ]
    if not lines or any(len(pair) != 2 or not all(map(str.strip, pair)) for pair in lines):
        raise InputError(f"Each line of {wording}_replies.jinja holds two replies, as in: Yes | No")
    return tuple(reply.strip() for pair in lines for reply in pair)
