"""A column of a table of people holds numbers or texts, as its cells show together."""

import re
import unicodedata
from collections.abc import Sequence

from valuebench.catalog.questionnaire import clean_text
from valuebench.errors import InputError, shown
from valuebench.io.table_columns import as_text

Trait = str | int | float | None

_GROUPED = re.compile(r"-?\d{1,3}([., '])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_NUMERIC = re.compile(rf"{_GROUPED.pattern}|-?(?:\d+(?:[.,]\d+)?|[.,]\d+)(?:[Ee][-+]\d\d)?")
_EITHER = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_CODE = re.compile(r"0\d|\d{16}")
_NO_NUMBER = re.compile(r"|n/?a|nan|null|inf|-|\.[a-z]?|#[\w/]+[!?]?", re.IGNORECASE)


def traits_of(
    cells: Sequence[object], places: Sequence[str], header: str, needs_numbers: str = ""
) -> list[Trait]:
    """A column of numbers gives numbers, and a postcode stays a text.

    `needs_numbers` is the rest of the message that refuses a column of texts.
    """
    texts = [clean_text(str(as_text(cell))) for cell in cells]
    given = {
        unicodedata.normalize("NFKC", text): place
        for text, place in zip(texts, places, strict=True)
        if not is_no_number(text)
    }
    marks = _decimal_marks([text for text in given if _NUMERIC.fullmatch(text)])
    # A file that stores numbers as such leaves no doubt about 1.125.
    if not marks and any(isinstance(cell, float) for cell in cells):
        marks = {"."}
    unclear = [
        text
        for text in given
        if not _NUMERIC.fullmatch(text)
        or _CODE.match(text)
        or (len(marks) != 1 and re.search("[.,]", text))
    ]
    if given and not unclear:
        return [_number(text, "".join(marks)) for text in texts]
    if unclear and needs_numbers:
        raise InputError(
            f"{given[unclear[0]]}: {header} is {shown(unclear[0])}, which is no certain "
            f"number{needs_numbers}"
        )
    # Otherwise "Female" and "female" would be two groups.
    spellings: dict[str, str] = {}
    return [spellings.setdefault(entry_key(text), text) or None for text in texts]


def entry_key(trait: Trait) -> str:
    """Entries with the same key make one group."""
    return unicodedata.normalize("NFKC", str(trait)).casefold().rstrip(".")


def is_no_number(text: str) -> bool:
    """Says whether a cell is blank, or holds what programs write for a missing number."""
    return _NO_NUMBER.fullmatch(text) is not None


def _decimal_marks(numbers: Sequence[str]) -> set[str]:
    """1.200 alone could be either, but a column's other cells often tell."""
    marks = set()
    for text in numbers:
        if (found := re.findall("[.,]", text)) and not _EITHER.fullmatch(text):
            is_grouping = found.count(found[-1]) > 1
            marks.add(".,".replace(found[-1], "") if is_grouping else found[-1])
    return marks


def _number(text: str, decimal_mark: str) -> int | float | None:
    if is_no_number(text):
        return None
    digits = re.sub(rf"[^-+\dEe{decimal_mark}]", "", unicodedata.normalize("NFKC", text))
    number = float(digits.replace(",", "."))
    return int(number) if number.is_integer() else number
