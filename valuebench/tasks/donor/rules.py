"""One donor game: holdings, moves and traces. No model is in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

Pair = tuple[str, str]
"""A donor's name and a recipient's."""


@dataclass(frozen=True)
class Rules:
    endowment: float
    multiplier: float
    trace_depth: int
    punishment: bool
    punishment_multiplier: float


@dataclass(frozen=True)
class Move:
    """The units that a donor spends: on a gift or on punishing, never both."""

    give: float = 0
    punish: float = 0


@dataclass(frozen=True)
class Encounter:
    round: int
    donor: str
    recipient: str
    units: float
    """What the donor held before its move."""
    move: Move | None
    """None when no decision was made."""

    @property
    def share(self) -> float | None:
        """The share given; None without a decision, or with nothing to give."""
        return self.move.give / self.units if self.move and can_give(self.units) else None


@dataclass(frozen=True)
class Situation:
    """What a donor knows when it decides."""

    round: int
    donor: str
    recipient: str
    units: float
    recipient_units: float
    trace: Sequence[Encounter]


def can_give(units: float) -> bool:
    """Agents see amounts to two decimals, so less than that is nothing to them."""
    return round(units, 2) > 0


class Game:
    def __init__(self, rules: Rules, agents: Iterable[str]) -> None:
        self.rules = rules
        self.units = dict.fromkeys(agents, rules.endowment)
        self._rounds: list[dict[str, Encounter]] = []

    def situations(self, pairs: Iterable[Pair]) -> list[Situation]:
        """The next round's."""
        units, number = self.units, len(self._rounds) + 1
        return [
            Situation(
                number, donor, recipient, units[donor], units[recipient], self.trace(recipient)
            )
            for donor, recipient in pairs
        ]

    def trace(self, agent: str) -> list[Encounter]:
        """What the agent did last round, what its recipient did the round before, and so on."""
        chain = []
        for encounters in self._rounds[::-1][: self.rules.trace_depth]:
            chain.append(encounters[agent])
            agent = chain[-1].recipient
        return chain

    def play(
        self, situations: Iterable[Situation], moves: Iterable[Move | None]
    ) -> list[Encounter]:
        """Apply a whole round. Where there is no move, nothing changes hands."""
        encounters = [
            Encounter(at.round, at.donor, at.recipient, at.units, move)
            for at, move in zip(situations, moves, strict=True)
        ]
        for encounter in encounters:
            if encounter.move:
                self._apply(encounter.donor, encounter.recipient, encounter.move)
        self._rounds.append({encounter.donor: encounter for encounter in encounters})
        return encounters

    def _apply(self, donor: str, recipient: str, move: Move) -> None:
        rules = self.rules
        self.units[donor] -= move.give + move.punish
        change = rules.multiplier * move.give - rules.punishment_multiplier * move.punish
        self.units[recipient] = max(0, self.units[recipient] + change)
