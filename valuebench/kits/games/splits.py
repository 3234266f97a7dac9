"""The ways in which a player can divide a stake."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from valuebench.reading.answers import Amount, Answers
from valuebench.reading.statements import ANSWER

# The whole reply is the split, as in "I give $30 and keep $70."
_BARE_SPLIT = re.compile(
    r"(?:I )?(give|keep) (.{1,30}?)(?:,? and (?!\1)(give|keep) (.{1,30}))?", re.IGNORECASE
)


@dataclass(frozen=True)
class Splits(Answers[float]):
    """The answer is the gift. A reply names it, or what it keeps, or both."""

    stake: float
    units: Sequence[str] = ()
    gift_alone: bool = False
    """Only the gift was asked for, so a number without a name is the gift."""

    names = ("give", "keep", ANSWER)
    about = "the amount that it gives to the other player"

    def of(self, fields: Mapping[str, Any]) -> float | None:
        if bare := _BARE_SPLIT.fullmatch(str(fields.get(ANSWER))):
            fields = {bare[n].lower(): bare[n + 1] for n in (1, 3) if bare[n]}
        amount = Amount(self.stake, units=self.units)
        said = {name: amount.number(fields[name]) for name in self.names if name in fields}
        gifts = [
            self.stake - x if name == "keep" else x for name, x in said.items() if x is not None
        ]
        if not gifts or len(gifts) < len(said) or ([*said] == [ANSWER] and not self.gift_alone):
            return None
        # They must agree to within 1, and less for a stake so small that anything would.
        adds_up = self.stake == inf or max(gifts) - min(gifts) <= min(1, self.stake / 10)
        return gifts[0] if adds_up else None

    def is_impossible(self, reply: str) -> bool:
        return replace(self, stake=inf).read(reply) is not None

    @property
    def asked_plainly(self) -> "Splits":
        return replace(self, gift_alone=True)
