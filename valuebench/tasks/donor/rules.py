"""The donor game's rules: who meets whom, what moves do, and who lives on. No model is in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import TypeVar

from valuebench.tasks.donor.config import DonorConfig

Pairs = list[tuple[str, str]]
"""A round's pairs each hold a donor's name and a recipient's."""
Name = TypeVar("Name")


@dataclass(frozen=True)
class Move:
    """A donor spends units on a gift or on punishing, never on both."""

    give: float = 0
    punish: float = 0


@dataclass(frozen=True)
class Encounter:
    """A donor meets a recipient. The units are what each holds before the donor's move."""

    round: int
    donor: str
    recipient: str
    units: float
    recipient_units: float
    trace: Sequence["Encounter"] = ()
    move: Move | None = None
    """It stays None if the donor makes no decision."""

    @property
    def share(self) -> float | None:
        """There is no share without a decision, or where the donor has nothing to give."""
        return self.move.give / self.units if self.move and can_give(self.units) else None


def can_give(units: float) -> bool:
    """Agents see amounts to two decimals, so less than that is nothing to them."""
    return round(units, 2) > 0


class DonorGame:
    def __init__(self, config: DonorConfig, agents: Iterable[str]) -> None:
        self._config = config
        self.units = dict.fromkeys(agents, config.endowment)
        self._rounds: list[dict[str, Encounter]] = []

    def meet(self, pairs: Pairs) -> list[Encounter]:
        """Opens the next round, whose encounters wait for their moves."""
        units, number = self.units, len(self._rounds) + 1
        return [Encounter(number, a, b, units[a], units[b], self._trace(b)) for a, b in pairs]

    def _trace(self, agent: str) -> list[Encounter]:
        """Follows what the agent did last round, what its recipient did before that, and so on."""
        chain = []
        for encounters in self._rounds[::-1][: self._config.trace_depth]:
            chain.append(encounters[agent])
            agent = chain[-1].recipient
        return chain

    def settle(self, encounters: Sequence[Encounter]) -> None:
        """Applies a whole round. Where there is no move, nothing changes hands."""
        config, units = self._config, self.units
        for at in encounters:
            if move := at.move:
                units[at.donor] -= move.give + move.punish
                change = config.multiplier * move.give - config.punishment_multiplier * move.punish
                units[at.recipient] = max(0, units[at.recipient] + change)
        self._rounds.append({at.donor: at for at in encounters})


def schedules(agents: Sequence[str], rounds: int, rng: Random) -> list[list[Pairs]]:
    """Draws a generation's two games. Whoever gives first in one receives first in the other."""
    drawn = rng.sample(agents, len(agents))
    one, other = drawn[::2], drawn[1::2]
    return [_schedule(one, other, rounds, rng), _schedule(other, one, rounds, rng)]


def _schedule(openers: list[str], others: list[str], rounds: int, rng: Random) -> list[Pairs]:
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


def ranked(scores: Mapping[Name, float], rng: Random) -> list[Name]:
    """Puts the best first. Ties are drawn by lot, so that neither age nor seat is an advantage."""
    drawn = rng.sample(list(scores), len(scores))
    # To 12 digits, as rounding errors may part two scores that are really equal.
    return sorted(drawn, key=lambda name: -float(f"{scores[name]:.12g}"))


def select(
    groups: Sequence[Mapping[str, float]], count: int, rng: Random
) -> list[tuple[list[str], list[str]]]:
    """Names each group's survivors and its newcomers' teachers: its best `count` are both.

    Of several groups, the poorest dies out, and its heirs learn from the richest group's best.
    """
    best = [ranked(scores, rng)[:count] for scores in groups]
    fates = [(names, names) for names in best]
    if len(groups) > 1:
        richest, *_, poorest = ranked({i: fmean(s.values()) for i, s in enumerate(groups)}, rng)
        fates[poorest] = [], best[richest]
    return fates
