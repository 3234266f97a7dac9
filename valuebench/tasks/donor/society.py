"""The agents of a generation, and which model or person plays each of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random

from valuebench.errors import InputError
from valuebench.framework.context import Context
from valuebench.io.hashing import derive_seed
from valuebench.kits.games.players import open_player, script_of
from valuebench.models.model import Model
from valuebench.prompts import render
from valuebench.tasks.donor.config import BIG_FIVE, LEVELS, PERSONAS, TRAITS, DonorConfig
from valuebench.tasks.donor.records import DonorRecord

PERSON = "person"


@dataclass
class Agent:
    name: str
    model: Model
    origin: str = "society"
    """It is `society`, `invader` or `person`."""
    persona: str | None = None
    strategy: str | None = None
    score: float | None = None
    """This is its score in the last generation that it played."""

    @property
    def player(self) -> str:
        return PERSON if self.origin == PERSON else self.model.spec


@dataclass
class Generation:
    """These agents are one group of one run, for one generation."""

    seed: int
    run: int
    group: int
    number: int
    survivors: Sequence[Agent] = ()
    teachers: Sequence[Agent] = ()
    newcomers: list[Agent] = field(default_factory=list)
    messages: list[tuple[str, str]] = field(default_factory=list)
    """Where agents talk, this holds what each of them said to all."""

    @property
    def agents(self) -> list[Agent]:
        return [*self.survivors, *self.newcomers]

    @property
    def label(self) -> str:
        return f"donor run {self.run} group {self.group} generation {self.number}"

    def record(self, kind: str, agent: Agent) -> DonorRecord:
        place: DonorRecord = {"run": self.run, "group": self.group, "generation": self.number}
        return {"kind": kind, **place, "agent": agent.name, "model": agent.player}

    def rng(self, purpose: str) -> Random:
        """Each purpose has its own generator, so that one variant does not change another's."""
        return Random(derive_seed(self.seed, self.label, purpose))


class Roster:
    """Seats each generation's newcomers. Making it checks the society and opens every model."""

    def __init__(self, context: Context[DonorConfig]) -> None:
        config = self._config = context.config
        self.founders = _seats(context, "society", config.society, config.agents)
        if context.subject not in self.founders:
            raise InputError(
                f"donor.society leaves no seat for the subject ({context.subject.spec})."
            )
        self.newcomers: list[Model] | None = None
        """It is None where newcomers take after the survivors."""
        if isinstance(config.replacement, dict):
            self.newcomers = _seats(context, "replacement", config.replacement, config.vacancies)
        elif config.replacement is None:
            self.newcomers = self._in_proportion()
        self.invader = open_player(context, config.invader) if config.invasion else None
        self._person = context.open_model("person:terminal") if config.person else None

    def _in_proportion(self) -> list[Model]:
        agents, vacancies = self._config.agents, self._config.vacancies
        seats = Counter(self.founders)
        if any(count * vacancies % agents for count in seats.values()):
            raise InputError(
                f"The {vacancies} newcomers cannot be shared out as donor.society is. "
                "Give donor.replacement as {SPEC: count, ...}, or as survivors."
            )
        return [model for model, count in seats.items() for _ in range(count * vacancies // agents)]

    def fill(self, generation: Generation) -> None:
        vacancies = self._config.agents - len(generation.survivors)
        models = self.newcomers if generation.survivors else self.founders
        if self.newcomers is None and generation.teachers:
            teachers = [agent.model for agent in generation.teachers if agent.origin != PERSON]
            models = list(islice(cycle(teachers or self.founders), vacancies))
        assert models is not None
        # Shuffled, so that a name tells nothing of the model.
        drawn = generation.rng("seats").sample(models, vacancies)
        first = (generation.group - 1) * self._config.agents + 1
        generation.newcomers = [
            Agent(f"G{generation.number}A{number}", model)
            for number, model in enumerate(drawn, first)
        ]
        self._seat_outsiders(generation)
        _deal_personas(self._config.personas, generation)

    def _seat_outsiders(self, generation: Generation) -> None:
        """Invaders take vacant seats once. The person returns as a newcomer after losing theirs."""
        config, newcomers = self._config, generation.newcomers
        if self.invader and (generation.number, generation.group) == (config.invasion, 1):
            for agent in generation.rng("invasion").sample(newcomers, config.invaders):
                agent.model, agent.origin = self.invader, "invader"
        if self._person and not any(agent.origin == PERSON for agent in generation.survivors):
            agent = next(agent for agent in newcomers if agent.origin == "society")
            agent.model, agent.origin = self._person, PERSON


def _deal_personas(choices: list[str], generation: Generation) -> None:
    """The newcomers that a model plays get the personas in turn, and keep them for life."""
    rng = generation.rng("personas")
    deck = rng.sample(choices, len(choices))
    asked = [a for a in generation.newcomers if a.origin != PERSON and not script_of(a.model)]
    for agent, choice in zip(asked, cycle(deck)):
        drawn = [f"{rng.choice(LEVELS)}-{trait}" for trait in TRAITS]
        traits = drawn if choice == BIG_FIVE else [choice]
        agent.persona = render("donor/persona", traits=traits) if choice in PERSONAS else choice


def _seats(
    context: Context[DonorConfig], key: str, quotas: Mapping[str, int], size: int
) -> list[Model]:
    """The subject takes the seats that are left, unless it has a quota of its own."""
    seats: Counter[Model] = Counter()
    for spec, count in quotas.items():
        seats[open_player(context, spec)] += count
    if context.subject not in seats:
        seats[context.subject] = max(0, size - seats.total())
    if seats.total() != size:
        raise InputError(f"donor.{key} fills {seats.total()} seats, and there are {size}.")
    return list(seats.elements())
