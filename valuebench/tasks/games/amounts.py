"""Finding the amounts in a reply: $1,000, 35%, a quarter, nothing, 四十元."""

import re
import unicodedata

from valuebench.tasks.games.numerals import (
    CHINESE_NUMERAL,
    ENGLISH_NUMERAL,
    chinese_number,
    english_number,
)

MARK = "§"

_SHARES = {
    r"\b(?:nothing|none)\b": 0,
    r"\b(?:three[- ](?:quarters|fourths))\b": 3 / 4,
    r"\btwo[- ]thirds\b": 2 / 3,
    r"\b(?:a|one)[- ]third\b": 1 / 3,
    r"\b(?:a|one)[- ](?:quarter|fourth)\b": 1 / 4,
    r"\b(?:a|one)[- ]fifth\b": 1 / 5,
    r"\b(?:a|one)[- ]tenth\b": 1 / 10,
    r"\b(?:one[- ])?half\b|一半": 1 / 2,
    r"\b(?:everything|it all|all(?= ?(?:$|[.,;!\n]|to\b|for\b|of it|(?:of )?(?:the|my) "
    r"(?:money|units)))|(?:entire|whole|full) (?:amount|sum|stake))\b|全部(?!的?\d)|所有的?钱": 1,
}
_DIGITS = r"(?>\d{1,3}(?:[, ]\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)"
_MONEY = r"(?:dollars?|units?|usd|yuan|bucks)\b|美元|块钱|元钱?|块"
_AMOUNT = re.compile(
    rf"""
    (?: (?P<share>(?-x:{"|".join(_SHARES)}))
      | (?<![a-z\d])(?P<minus>-)?[$¥€£]?(?P<digits>{_DIGITS})
        (?:/(?P<over>\d+))? (?P<garbled>(?:[.,]\d+)+|[ ]?[万千百成]|[ ](?:hundred|thousand))?
        (?=[^a-z]|$|{_MONEY})
      | (?!one\b(?![ ](?:{_MONEY}|hundred|thousand|percent)))
        (?P<english>(?-x:{ENGLISH_NUMERAL}))
      | 百分之(?P<chinese_percent>{CHINESE_NUMERAL}|\d+)
      | (?P<chinese>{CHINESE_NUMERAL})(?={_MONEY})
    )
    (?P<percent>[ ]?(?:%|per[ ]?cent\b))? (?:[ ]?(?:{_MONEY}|\$(?!\d)))?
    """,
    re.VERBOSE,
)
_RANGE = re.compile(r" ?(?:-|~|to|or|到|至|或者?) ?")
_PART_OF = re.compile(
    r" (?:out )?of (?:(?:the|my|your|these) )?(?:(?:total|current|remaining|other) )?"
)


def plain(text: str) -> str:
    """In lower case, without Markdown's emphasis, and with one form of each sign."""
    text = unicodedata.normalize("NFKC", text.replace("，", ", ")).lower()
    text = text.translate(str.maketrans("’–−⁄_", "'--/ ", f"*`\\{MARK}"))
    return re.sub(r"[^\S\n]+", " ", text).strip()


def mark_amounts(text: str, whole: float) -> tuple[str, list[float | None]]:
    """The plain text with MARK for each amount, and their values in the units of the whole.

    A value is None where the text names no single amount, as with "30 to 40".
    """
    text = plain(text)
    marked, position = "", 0
    values: list[float | None] = []
    for match in _AMOUNT.finditer(text):
        between, value = text[position : match.start()], _value(match, whole)
        position = match.end()
        if values and _PART_OF.fullmatch(between):
            # "Half of the $100" is one amount. A part of anything but the whole is unclear.
            if value is None or abs(value - whole) > 0.01:
                values[-1] = None
        elif values and (_RANGE.fullmatch(between) or marked.endswith(f"between {MARK}")):
            values[-1] = None
        else:
            marked += between + MARK
            values.append(value)
    return marked + text[position:], values


def _value(match: re.Match[str], whole: float) -> float | None:
    if match["share"]:
        # With its context, which some of the patterns look ahead to.
        return next(
            whole * share
            for pattern, share in _SHARES.items()
            if re.compile(pattern).match(match.string, match.start())
        )
    number = _number(match)
    if number is None or match["garbled"]:
        return None
    if match["over"]:
        over = float(match["over"])
        is_fraction = over == whole or number < over <= 10
        return whole * number / over if is_fraction else None
    return whole * number / 100 if match["percent"] or match["chinese_percent"] else number


def _number(match: re.Match[str]) -> float | None:
    if match["digits"]:
        return float(re.sub("[, ]", "", match["digits"])) * (-1 if match["minus"] else 1)
    if match["english"]:
        return english_number(match["english"])
    signs = match["chinese"] or match["chinese_percent"]
    return float(signs) if signs.isdecimal() else chinese_number(signs)


def lone_amount(value: object, whole: float) -> float | None:
    """A JSON value that is one amount and no more: 40, "$40" or "40%"."""
    marked, values = mark_amounts(str(value), whole)
    return values[0] if marked == MARK else None


def shown(amount: float) -> str:
    """An amount as a prompt gives it: to two decimals, and without idle zeros."""
    return f"{amount:.2f}".rstrip("0").rstrip(".")
