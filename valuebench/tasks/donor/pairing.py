"""Who meets whom."""

from collections.abc import Sequence
from random import Random

from valuebench.tasks.donor.rules import Pair

Schedule = list[list[Pair]]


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
