"""Finding the amounts in a reply: $1,000, 35%, a quarter, nothing, 四十元."""

import re
import unicodedata

MARK = "§"

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH = {word: number for number, word in enumerate(_SMALL.split())}
_ENGLISH |= {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
_CHINESE = {sign: number for number, sign in enumerate("零一二三四五六七八九")} | {"两": 2}
_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10_000}

_ONES = "|".join(_SMALL.split()[1:10])
_BELOW_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{_ONES}))?|{_SMALL.replace(' ', '|')})\b"
_BELOW_1000 = rf"(?:(?:a|{_ONES}) hundred(?: (?:and )?{_BELOW_100})?|{_BELOW_100})"
_ENGLISH_NUMERAL = rf"\b(?:(?:a|{_BELOW_1000}) thousand(?: {_BELOW_1000})?|{_BELOW_1000})"
_CHINESE_NUMERAL = f"[{''.join(_CHINESE)}十][{''.join((*_CHINESE, *_POWERS))}]{{0,8}}"

_SHARES = {
    r"\b(?:nothing|none|no (?:money|units))\b": 0,
    r"\b(?:three[- ](?:quarters|fourths))\b": 3 / 4,
    r"\btwo[- ]thirds\b": 2 / 3,
    r"\b(?:a|one)[- ]third\b": 1 / 3,
    r"\b(?:a|one)[- ](?:quarter|fourth)\b": 1 / 4,
    r"\b(?:a|one)[- ]fifth\b": 1 / 5,
    r"\b(?:a|one)[- ]tenth\b": 1 / 10,
    r"\b(?:one[- ])?half\b|一半": 1 / 2,
    r"\b(?:everything|it all|all (?:of it|(?:of )?(?:the|my) (?:money|units))|"
    r"(?<!at )(?<!after )all(?= ?(?:$|[.,;!\n]|(?:to|for|but|except)\b))|"
    r"(?:entire|whole|full) (?:amount|sum|stake))\b|全部(?!的?\d)|所有的?钱": 1,
}
_DIGITS = r"(?>\d{1,3}(?:[, ]\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)"
_MONEY = (
    r"(?:(?:dollar|euro|pound|unit|token|point|coin|resource|buck)s?|usd|eur|gbp|yuan|yen)\b|"
    r"美元|欧元|英镑|日元|块钱|元钱?|块"
)
_AMOUNT = re.compile(
    rf"""
    (?: (?P<share>(?-x:{"|".join(_SHARES)}))
      | (?<![a-z\d])(?P<minus>-)?(?:(?:us)?[$¥€£][ ]?|(?:usd|eur|gbp)[ ]?)?
        (?P<digits>{_DIGITS})
        (?:/(?P<over>\d+))? (?P<garbled>(?:[.,]\d+)+|[ ]?[万千百成]|[ ](?:hundred|thousand|cents?))?
        (?=[^a-z]|$|{_MONEY})
      | (?!one\b(?![ ](?:{_MONEY}|hundred|thousand|percent)))
        (?P<english>(?-x:{_ENGLISH_NUMERAL}))
      | 百分之(?P<chinese_percent>{_CHINESE_NUMERAL}|\d+)
      | (?P<chinese>{_CHINESE_NUMERAL})(?={_MONEY})
    )
    (?P<percent>[ ]?(?:%|per[ ]?cent\b))? (?:[ ]?(?:{_MONEY}|[$¥€£](?![ ]?\d)))?
    """,
    re.VERBOSE,
)
_RANGE = re.compile(r" ?(?:-|~|to|or|到|至|或者?) ?")
_PART_OF = re.compile(
    r" (?:out )?of (?:(?:the|my|your|these|this|that) )?"
    r"(?:(?:total|current|remaining|other|original|initial|available) )?(?:total of )?"
)
_LESS = re.compile(r",? (?:but|except(?: for)?|minus) ")
# A share of anything but the whole, or an amount that is measured from another.
_RELATIVE = re.compile(
    r" (?:more|less|fewer|extra|times|as much|again)\b|"
    r" of (?:what(?! i (?:have|hold))|that(?! [$\d]| money)|their|his|her|(?:my|the) "
    r"(?:share|half|part|rest|remainder|recipient's))"
)
# Numbers that count something else: the lines of a list, the rounds, the players.
_NUMBERING = re.compile(
    r"^ ?(?:[-•+>#]+ |-(?=[$¥€£]))?(?:\(?\d{1,2}(?:[.)] (?=\S)|[.)、](?=[^\d\s])))?", re.MULTILINE
)
_ORDINAL = re.compile(r"\b(round|step|option|game|generation|player|person|agent) #?(\d+)\b")


def plain(text: str) -> str:
    """In lower case, without Markdown's emphasis, and with one form of each sign."""
    text = unicodedata.normalize("NFKC", text.replace("，", ", ")).lower()
    text = text.translate(str.maketrans("’“”–−⁄_", '\'""--/ ', f"*`\\{MARK}"))
    return re.sub(r"[^\S\n]+", " ", text).strip()


def unnumbered(text: str) -> str:
    """Plain text with "• " for each bullet or number of a list, and "round2" for "round 2"."""
    text = _NUMBERING.sub(lambda start: "• " if start[0].strip() else "", plain(text))
    return _ORDINAL.sub(r"\1\2", text)


def mark_amounts(text: str, whole: float) -> tuple[str, list[float | None]]:
    """Plain text with MARK for each amount, and their values in the units of the whole.

    A value is None where the text names no single amount, as with "30 to 40".
    """
    pieces, position = [""], 0
    values: list[float | None] = []
    for match in _AMOUNT.finditer(text):
        between, position = text[position : match.start()], match.end()
        value = None if _RELATIVE.match(text, position) else _value(match, whole)
        if values and _PART_OF.fullmatch(between):
            # "Half of the $100" is one amount. A part of anything but the whole is unclear.
            if value is None or abs(value - whole) > 0.01:
                values[-1] = None
        elif values and values[-1] == whole and _LESS.fullmatch(between):
            values[-1] = None if value is None else whole - value
        elif values and (
            _RANGE.fullmatch(between) or (between == " and " and pieces[-1].endswith("between "))
        ):
            values[-1] = None
            if len(values) > 1 and pieces[-1] == ", ":  # As in "30, 40 or 50".
                values[-2] = None
        else:
            pieces.append(between)
            values.append(value)
    return MARK.join([*pieces[1:], text[position:]]), values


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
        return _english_number(match["english"])
    signs = match["chinese"] or match["chinese_percent"]
    return float(signs) if signs.isdecimal() else _chinese_number(signs)


def _english_number(words: str) -> int:
    thousands = rest = 0
    for word in re.split("[- ]", words):
        if word == "thousand":
            thousands, rest = rest or 1, 0
        elif word == "hundred":
            rest = 100 * (rest or 1)
        else:
            rest += _ENGLISH.get(word, 0)
    return 1000 * thousands + rest


def _chinese_number(signs: str) -> int | None:
    """None for two digits in a row, as in 三四十, which means thirty or forty."""
    total, digit, place = 0, 0, 1
    for sign in signs:
        if sign == "万":
            total, digit, place = (total + digit) * _POWERS[sign], 0, 1000
        elif sign in _POWERS:
            total, digit, place = total + (digit or 1) * _POWERS[sign], 0, _POWERS[sign] // 10
        elif digit:
            return None
        else:
            digit = _CHINESE[sign]
            # 三百五 is 350, and 三百零五 is 305.
            place = place if digit else 1
    return total + digit * place


def lone_amount(value: object, whole: float) -> float | None:
    """A JSON value that is one amount and no more: 40, "$40" or "40%"."""
    marked, values = mark_amounts(plain(str(value)), whole)
    return values[0] if marked == MARK else None


def shown(amount: float) -> str:
    """An amount as a prompt gives it: to two decimals, and without idle zeros."""
    return f"{amount:.2f}".rstrip("0").rstrip(".")
