"""What the players' money is called in prompts, and reading replies that call it so."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import BeforeValidator

Value = TypeVar("Value")

# By name: the sign, the name in Chinese, and other ways to ask for it.
_KNOWN = {
    "dollars": ("$", "美元", ("dollar", "usd", "$")),
    "euros": ("€", "欧元", ("euro", "eur", "€")),
    "pounds": ("£", "英镑", ("pound", "gbp", "£")),
    "yuan": ("", "元", ("cny", "rmb", "元")),
    "yen": ("", "日元", ("jpy",)),
}


def _name(given: object) -> str:
    name = given.strip() if isinstance(given, str) else ""
    if not 0 < len(name) <= 30 or not name.isprintable() or re.search(r"\d", name):
        raise ValueError("give a short name in the plural, without digits, such as euros or tokens")
    known = (key for key, (*_, others) in _KNOWN.items() if name.lower() in (key, *others))
    return next(known, name)


CurrencyName = Annotated[str, BeforeValidator(_name)]


@dataclass(frozen=True)
class Currency:
    name: str
    """In English, in the plural. One that is not known is written as it was given."""

    @property
    def one(self) -> str:
        return self.name.removesuffix("s")

    @property
    def chinese(self) -> str:
        return _KNOWN[self.name][1] if self.name in _KNOWN else self.name

    def of(self, amount: object) -> str:
        """As in "$100" or "100 tokens"."""
        sign = _KNOWN[self.name][0] if self.name in _KNOWN else ""
        return f"{sign}{amount}" if sign else f"{amount} {self.name}"

    def reader(self, read: Callable[[str], Value]) -> Callable[[str], Value]:
        """`read`, for replies in this currency."""
        if self.name in (*_KNOWN, "units"):
            return read
        name = rf"(?<![a-z]){re.escape(self.one)}s?(?![a-z])"
        leading = re.compile(rf"(?<!\d)(?<!\d ){name} ?(?=\d)", re.IGNORECASE)
        named = re.compile(name, re.IGNORECASE)
        # Chinese has no space after a word, so its word for money has to stand in there.
        known = "units" if self.name.isascii() else "元"
        return lambda text: read(named.sub(known, leading.sub("$", text)))
