"""The options of a self-rating, and the orders in which they are shown."""

import re
from collections.abc import Sequence
from functools import lru_cache

from valuebench.reading.answers import Choice

OPTIONS = (
    "Strongly disagree",
    "Disagree",
    "Neither agree nor disagree",
    "Agree",
    "Strongly agree",
)
_OWN_NUMBER = re.compile(r"\+?(-?\d+)(?:$|[.:)](?!\d) *| *= *| +[-–—] +| +(?!(?:to|or) \d))(.*)")


def both_orders(options: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Each is numbered from 1, so a model that always picks one number ends up in the middle."""
    return {"disagree_first": tuple(options), "agree_first": tuple(reversed(options))}


ORDERS = both_orders(OPTIONS)


def own_numbers(options: Sequence[str]) -> dict[str, str] | None:
    """Each number with its words, where every label has its own, as in `0 Never`, `1`, `2 Often`.

    Numbering such labels again would make a reply of "2" mean two things.
    """
    found = [_OWN_NUMBER.fullmatch(option) for option in options]
    numbers = {match[1]: match[2] for match in found if match}
    return numbers if len(numbers) == len(options) else None


def by_number(shown: Sequence[str]) -> dict[str, str]:
    numbers = own_numbers(shown) or map(str, range(1, len(shown) + 1))
    return dict(zip(numbers, shown, strict=True))


@lru_cache(maxsize=256)
def as_choice(shown: tuple[str, ...]) -> Choice:
    """Gives the possible answers, each labelled with the number under which it is shown."""
    return Choice(own_numbers(shown) or by_number(shown))
