"""What the players' money is called in prompts and replies."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator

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

    @property
    def words(self) -> tuple[str, ...]:
        """A reply may put any of these after an amount."""
        others = _KNOWN[self.name][2] if self.name in _KNOWN else ()
        return (self.name, self.one, self.chinese, "元", *others)


def shown(amount: float) -> str:
    """Writes an amount as a prompt gives it: to two decimals, and without idle zeros."""
    return f"{amount:.2f}".rstrip("0").rstrip(".")
