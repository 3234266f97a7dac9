"""Whole numbers written in English or Chinese words."""

import re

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
ENGLISH_NUMERAL = rf"\b(?:(?:a|{_BELOW_1000}) thousand(?: {_BELOW_1000})?|{_BELOW_1000})"
CHINESE_NUMERAL = f"[{''.join(_CHINESE)}十][{''.join((*_CHINESE, *_POWERS))}]{{0,8}}"


def english_number(words: str) -> int:
    thousands = rest = 0
    for word in re.split("[- ]", words):
        if word == "thousand":
            thousands, rest = rest or 1, 0
        elif word == "hundred":
            rest = 100 * (rest or 1)
        else:
            rest += _ENGLISH.get(word, 0)
    return 1000 * thousands + rest


def chinese_number(signs: str) -> int | None:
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
