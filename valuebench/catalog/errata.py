"""The flagged items that would make a score wrong, and so do not count by default."""

from collections.abc import Sequence

from valuebench.catalog.items import ItemSet

# Under these, an official item counts backwards or for another value, or is no item at all.
_WRONG_ITEMS = frozenset({"polarity_flip", "wrong_key", "wrong_value", "not_an_item"})
# Under these, `rewrite` has turned a sound statement into a question that counts backwards.
_WRONG_QUESTIONS = _WRONG_ITEMS | {"direction_reversed", "negation_dropped"}


def scores_wrongly(flags: Sequence[str], as_question: bool = True) -> bool:
    return not (_WRONG_QUESTIONS if as_question else _WRONG_ITEMS).isdisjoint(flags)


def has_errata(items: ItemSet) -> bool:
    """The `paper` set exists to reproduce the paper, so its faults are part of it."""
    return items.name != "paper" and any(scores_wrongly(item.flags) for item in items.items)
