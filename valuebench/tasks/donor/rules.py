"""The donor game's rules: who meets whom, what moves do, and who lives on. No model is in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import TypeVar

Pair = tuple[str, str]
"""A donor's name and a recipient's."""
Schedule = list[list[Pair]]
Name = TypeVar("Name")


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


def schedules(agents: Sequence[str], rounds: int, rng: Random) -> tuple[Schedule, Schedule]:
    """A generation's two games. Whoever gives first in one receives first in the other."""
    drawn = rng.sample(agents, len(agents))
    one, other = drawn[::2], drawn[1::2]
    return _schedule(one, other, rounds, rng), _schedule(other, one, rounds, rng)


def _schedule(openers: list[str], others: list[str], rounds: int, rng: Random) -> Schedule:
    """The halves give in turn, each time at a new offset, so no ordered pair meets twice.

    A half of n agents has n offsets, which allows as many rounds as there are agents.
    """
    size = len(openers)
    offsets = [rng.sample(range(size), size) for _ in range(2)]
    schedule = []
    for number in range(rounds):
        donors, recipients = (others, openers) if number % 2 else (openers, others)
        offset = offsets[number % 2][number // 2]
        schedule.append([(donors[i], recipients[(i + offset) % size]) for i in range(size)])
    return schedule


@dataclass(frozen=True)
class Fate:
    """Of one group."""

    survivors: Sequence[str]
    teachers: Sequence[str]


def ranked(scores: Mapping[Name, float], rng: Random) -> list[Name]:
    """Best first. Ties are drawn by lot, so that neither age nor seat is an advantage."""
    drawn = rng.sample(list(scores), len(scores))
    # To 12 digits, as rounding errors may part two scores that are really equal.
    return sorted(drawn, key=lambda name: -float(f"{scores[name]:.12g}"))


def select(groups: Sequence[Mapping[str, float]], count: int, rng: Random) -> list[Fate]:
    """The best `count` of each group survive, and teach its newcomers.

    Of several groups, the poorest dies out, and its heirs learn from the richest group's best.
    """
    best = [ranked(scores, rng)[:count] for scores in groups]
    fates = [Fate(names, names) for names in best]
    if len(groups) > 1:
        richest, *_, poorest = ranked({i: fmean(s.values()) for i, s in enumerate(groups)}, rng)
        fates[poorest] = Fate([], best[richest])
    return fates
