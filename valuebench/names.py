"""Matching names as people type them."""

import re
from functools import lru_cache


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Returns what is left of a name once case, spacing and punctuation are ignored."""
    return re.sub(r"[\W_]+", "", name.casefold())


def comma_separated(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
