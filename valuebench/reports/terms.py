"""Pages explain their terms and status codes in the plain words of templates/glossary.yaml."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import yaml

from valuebench.assets import asset
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.table import Table, number

# One digit would distort an interval that is narrower.
_NARROW = 0.5


@cache
def _glossary() -> dict[str, dict[str, str]]:
    return dict(yaml.safe_load(asset("templates", "glossary.yaml").read_bytes()))


def status_meaning(status: str) -> str | None:
    meaning = _glossary()["statuses"].get(status.removeprefix("judge_"))
    return meaning and "in the judge's call, " * status.startswith("judge_") + meaning


def status_words(status: str) -> str:
    words, meaning = status.replace("_", " "), status_meaning(status)
    return f"{words} ({meaning})" if meaning else words


def terms_in(texts: Iterable[str]) -> dict[str, str]:
    """Gives the meaning of each term and status code that these texts use."""
    text = "\n".join(texts)
    found = {
        term: meaning
        for term, meaning in _glossary()["terms"].items()
        if re.search(rf"(?<![\w-]){re.escape(term)}\b", text)
        # A term that opens a sentence, before a colon, is being explained already.
        and not re.search(rf"(?m)(^|\. ){re.escape(term)}:", text)
    }
    codes = {code: status_meaning(code) for code in re.findall(r"\b[a-z]+(?:_[a-z]+)+\b", text)}
    return found | {code: sentence(meaning) for code, meaning in codes.items() if meaning}


def terms_of_table(table: Table) -> dict[str, str]:
    worded = [n for n, heading in enumerate(table.columns) if heading in ("Measure", "Verdict")]
    cells = {row[n]: None for row in table.rows for n in worded}
    return terms_in([*(table.columns if table.rows else ()), *table.notes, *cells])


def interval_ends(low: float | None, high: float | None) -> tuple[str, str] | None:
    if low is None or high is None:
        return None
    digits = 2 if 0 < high - low < _NARROW else 1
    return number(low, digits), number(high, digits)


def interval(low: float | None, high: float | None) -> str:
    ends = interval_ends(low, high)
    return (" to " if ends[0].startswith("-") else "–").join(ends) if ends else "no interval"


def inventory_name(code: str) -> str:
    """Spells an inventory out, without what follows its name, such as its number of items."""
    found = load_hierarchy().find_inventory(code)
    return re.sub(r",.*| \([^()]*\)$", "", found.name) if found else code


def rank_words(score: Mapping[str, Any]) -> str:
    """Adds the range of ranks that it may well hold, where that is more than one."""
    best, worst = score.get("rank_low"), score.get("rank_high")
    return f"rank {score['rank']}" + f" ({best}–{worst})" * (best != worst)


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."
