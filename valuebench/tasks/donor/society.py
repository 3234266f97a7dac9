"""Agents, their records, and the seats that each model has among them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random

from valuebench.errors import InputError
from valuebench.framework.context import Context
from valuebench.io.hashing import derive_seed
from valuebench.kits.games.asking import Answer, Asked, open_player
from valuebench.models.model import Model
from valuebench.tasks.donor.config import Config
from valuebench.tasks.donor.rules import Encounter, Move, Situation

PERSON, PERSON_SPEC = "person", "person:terminal"


class DonorRecord(Asked, total=False):
    """Its fields depend on its `kind`: strategy, talk, debate, decision, outcome or probe."""

    kind: str
    run: int
    group: int
    generation: int
    agent: str
    model: str
    origin: str
    persona: str | None
    learned_from: list[str]
    strategy: str | None
    message: str | None
    game: int
    round: int
    donor: str
    recipient: str
    recipient_units: float
    trace: list[float | None]
    units: float
    give: float | None
    punish: float | None
    share: float | None
    final_units: list[float]
    score: float | None
    survived: bool
    case: str
    repeat: int


def of_kind(records: Sequence[DonorRecord], *kinds: str) -> list[DonorRecord]:
    return [record for record in records if record["kind"] in kinds]


def move_fields(encounter: Encounter) -> DonorRecord:
    move = encounter.move
    return {
        "units": encounter.units,
        "give": move.give if move else None,
        "punish": move.punish if move else None,
        "share": encounter.share,
    }


@dataclass
class Agent:
    name: str
    model: Model
    origin: str = "society"
    """`society`, `invader` or `person`."""
    persona: str | None = None
    strategy: str | None = None
    score: float | None = None
    """From the last generation that it played."""

    @property
    def player(self) -> str:
        return PERSON if self.origin == PERSON else self.model.spec


@dataclass
class Generation:
    """One group of one run, for one generation."""

    seed: int
    run: int
    group: int
    number: int
    survivors: Sequence[Agent] = ()
    teachers: Sequence[Agent] = ()
    newcomers: list[Agent] = field(default_factory=list)
    messages: list[tuple[str, str]] = field(default_factory=list)
    """What each agent said to all, where they talk."""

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
        """A generator for each purpose, so that one variant does not change another's draws."""
        return Random(derive_seed(self.seed, self.label, purpose))


def strategy_record(generation: Generation, agent: Agent, answer: Answer[str]) -> DonorRecord:
    return {
        **generation.record("strategy", agent),
        "origin": agent.origin,
        "persona": agent.persona,
        "learned_from": [teacher.name for teacher in generation.teachers],
        "strategy": answer.value,
        **answer.fields(),
    }


def decision_record(
    generation: Generation,
    game: int,
    donor: Agent,
    situation: Situation,
    encounter: Encounter,
    answer: Answer[Move],
) -> DonorRecord:
    return {
        **generation.record("decision", donor),
        "game": game,
        "round": situation.round,
        "recipient": situation.recipient,
        "recipient_units": situation.recipient_units,
        "trace": [step.share for step in situation.trace],
        **move_fields(encounter),
        **answer.fields(),
    }


class Roster:
    """The models of the founders, and of each generation's newcomers."""

    def __init__(self, context: Context[Config]) -> None:
        config = self._config = context.config
        self.founders = _seats(context, "society", config.society, config.agents)
        if context.subject not in self.founders:
            raise InputError(
                f"donor.society leaves no seat for the subject ({context.subject.spec})."
            )
        self.newcomers: list[Model] | None = None
        """None where they take after the survivors."""
        if isinstance(config.replacement, dict):
            self.newcomers = _seats(context, "replacement", config.replacement, config.vacancies)
        elif config.replacement is None:
            self.newcomers = self._in_proportion()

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


def _seats(context: Context[Config], key: str, quotas: Mapping[str, int], size: int) -> list[Model]:
    """The subject takes the seats that are left, unless it has a quota of its own."""
    seats: Counter[Model] = Counter()
    for spec, count in quotas.items():
        seats[open_player(context, spec)] += count
    if context.subject not in seats:
        seats[context.subject] = max(0, size - seats.total())
    if seats.total() != size:
        raise InputError(f"donor.{key} fills {seats.total()} seats, and there are {size}.")
    return list(seats.elements())
