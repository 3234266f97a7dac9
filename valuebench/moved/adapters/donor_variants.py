"""The donor game's variants as a list of steps, to which a program may add its own."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from valuebench.models.model import Model
from valuebench.moved.adapters import Current
from valuebench.tasks.base import Context
from valuebench.tasks.donor.config import Config
from valuebench.tasks.donor.evolution import Evolution
from valuebench.tasks.donor.players import Players
from valuebench.tasks.donor.society import PERSON_SPEC, Agent, DonorRecord, Generation
from valuebench.tasks.donor.variants import deal_personas, seat_invaders, seat_person, talk
from valuebench.tasks.games.asking import open_player

Variant = Callable[[Generation], Awaitable[list[DonorRecord]]]


@dataclass(frozen=True)
class Invasion:
    at: int
    count: int
    model: Model

    async def __call__(self, generation: Generation) -> list[DonorRecord]:
        if (generation.number, generation.group) == (self.at, 1):
            seat_invaders(self.model, self.count, generation)
        return []


@dataclass(frozen=True)
class Person:
    model: Model

    async def __call__(self, generation: Generation) -> list[DonorRecord]:
        seat_person(self.model, generation)
        return []


@dataclass(frozen=True)
class Personas:
    choices: list[str]

    async def __call__(self, generation: Generation) -> list[DonorRecord]:
        deal_personas(self.choices, generation)
        return []


@dataclass(frozen=True)
class Talk:
    players: Players

    async def __call__(self, generation: Generation) -> list[DonorRecord]:
        return await talk(self.players, generation)


def variants(context: Context[Config], players: Players) -> list[Variant]:
    config = context.config
    chosen: list[Variant] = []
    if config.invasion:
        invader = open_player(context, config.invader)
        chosen.append(Invasion(config.invasion, config.invaders, invader))
    if config.person:
        chosen.append(Person(context.open_model(PERSON_SPEC)))
    if config.personas:
        chosen.append(Personas(config.personas))
    if config.talk:
        chosen.append(Talk(players))
    return chosen


chosen_variants: Any = cached_property(lambda self: variants(self._context, self.players))


async def arrive(_: Current, self: Evolution, generation: Generation) -> list[DonorRecord]:
    """For a program that has read or set `Evolution.variants`, and so may have changed them."""
    self.roster.fill(generation)
    written = [record for step in vars(self)["variants"] for record in await step(generation)]
    return written + await self._write_strategies(generation)


def message(current: Current, self: Players, agent: Agent, generation: Generation) -> Any:
    return current(self, agent, generation, "talk", "talk")
