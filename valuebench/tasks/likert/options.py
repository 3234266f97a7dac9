"""The options of a self-rating, and the orders in which they are shown."""

from collections.abc import Sequence

OPTIONS = (
    "Strongly disagree",
    "Disagree",
    "Neither agree nor disagree",
    "Agree",
    "Strongly agree",
)


def both_orders(options: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Each is numbered from 1, so a model that always picks one number ends up in the middle."""
    return {"disagree_first": tuple(options), "agree_first": tuple(reversed(options))}


ORDERS = both_orders(OPTIONS)
