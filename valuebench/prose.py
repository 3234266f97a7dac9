"""Names are joined as a sentence would join them."""

from collections.abc import Iterable


def listing_of(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last
