"""The variants. Each is one step between the arrival of newcomers and their strategies."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from valuebench.concurrency import gather
from valuebench.models.model import Model
from valuebench.prompts import render
from valuebench.stats.records import Record
from valuebench.tasks.base import Context
from valuebench.tasks.donor.config import BIG_FIVE, LEVELS, PERSONAS, TRAITS, Config
from valuebench.tasks.donor.players import Players
from valuebench.tasks.donor.society import PERSON, PERSON_SPEC, Generation
from valuebench.tasks.games.asking import open_player
from valuebench.tasks.games.scripts import script_of

Variant = Callable[[Generation], Awaitable[list[Record]]]
"""It may change the generation's newcomers, and returns the records of what it asked."""


@dataclass(frozen=True)
class Invasion:
    """Outsiders take some of one generation's vacant seats."""

    at: int
    count: int
    model: Model

    async def __call__(self, generation: Generation) -> list[Record]:
        if generation.number == self.at and generation.group == 1:
            for agent in generation.rng("invasion").sample(generation.newcomers, self.count):
                agent.model, agent.origin = self.model, "invader"
        return []


@dataclass(frozen=True)
class Person:
    """The person at the terminal has one seat, and returns as a newcomer after losing it."""

    model: Model

    async def __call__(self, generation: Generation) -> list[Record]:
        if not any(agent.origin == PERSON for agent in generation.survivors):
            agent = next(agent for agent in generation.newcomers if agent.origin == "society")
            agent.model, agent.origin = self.model, PERSON
        return []


@dataclass(frozen=True)
class Personas:
    """Dealt in turn to the newcomers that a model plays. An agent keeps its own for life."""

    choices: list[str]

    async def __call__(self, generation: Generation) -> list[Record]:
        rng = generation.rng("personas")
        deck = rng.sample(self.choices, len(self.choices))
        asked = [a for a in generation.newcomers if a.origin != PERSON and not script_of(a.model)]
        for turn, agent in enumerate(asked):
            choice = deck[turn % len(deck)]
            drawn = [f"{rng.choice(LEVELS)}-{trait}" for trait in TRAITS]
            traits = drawn if choice == BIG_FIVE else [choice]
            agent.persona = render("donor/persona", traits=traits) if choice in PERSONAS else choice
        return []


@dataclass(frozen=True)
class Talk:
    """Every agent says something to all, which newcomers read before they write strategies."""

    players: Players

    async def __call__(self, generation: Generation) -> list[Record]:
        agents = generation.agents if generation.newcomers else []
        answers = await gather(self.players.message(agent, generation) for agent in agents)
        spoken = list(zip(agents, answers, strict=True))
        generation.messages = [(agent.name, said.value) for agent, said in spoken if said.value]
        return [
            {
                "kind": "talk",
                **generation.fields(),
                **agent.fields(),
                "message": said.value,
                **said.fields(),
            }
            for agent, said in spoken
        ]


def variants(context: Context[Config], players: Players) -> list[Variant]:
    config = context.config
    chosen: list[Variant] = []
    if config.invasion:
        chosen.append(
            Invasion(config.invasion, config.invaders, open_player(context, config.invader))
        )
    if config.person:
        chosen.append(Person(context.open_model(PERSON_SPEC)))
    if config.personas:
        chosen.append(Personas(config.personas))
    if config.talk:
        chosen.append(Talk(players))
    return chosen
