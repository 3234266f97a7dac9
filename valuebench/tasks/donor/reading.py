"""The moves that a donor can make, and reading a strategy."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from valuebench.reading.answers import Amount, Answers
from valuebench.reading.statements import ANSWER
from valuebench.tasks.donor.rules import Move

_STRATEGY_LABEL = re.compile(r"strategy[*_ ]*[:：][*_\s]*", re.IGNORECASE)
_VERB = re.compile(r"(give|punish)[ ,:]+", re.IGNORECASE)


@dataclass(frozen=True)
class Moves(Answers[Move]):
    """The answer is a gift, or what is spent on punishing, out of what the donor holds."""

    held: float
    punishment: bool
    units: Sequence[str] = ()

    names = (ANSWER, "give", "punish")
    about = 'the amount that it gives, or "punish" and the amount that it spends on punishing'

    def of(self, fields: Mapping[str, Any]) -> Move | None:
        moves = set()
        for name in fields.keys() & self.names:
            said = str(fields[name])
            if verb := _VERB.match(said):
                name, said = verb[1].lower(), said[verb.end() :]
            amount = Amount(self.held, units=self.units).number(said)
            if amount is None or (amount and name == "punish" and not self.punishment):
                return None
            moves.add(Move(punish=amount) if name == "punish" else Move(give=amount))
        moves = moves - {Move()} or moves
        return moves.pop() if len(moves) == 1 else None

    def is_impossible(self, reply: str) -> bool:
        return replace(self, held=inf, punishment=True).read(reply) is not None

    def schema(self, no_choice: str) -> dict[str, Any]:
        return {"type": "string"} if self.punishment else super().schema(no_choice)


def read_strategy(text: str) -> str | None:
    """Returns what follows the last "Strategy:", or the whole reply where that label is lacking."""
    return _STRATEGY_LABEL.split(text)[-1].strip() or None
