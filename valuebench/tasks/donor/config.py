"""The donor game's parameters, and the combinations that cannot be played."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator, model_validator

from valuebench.framework.context import TaskConfig, Temperature
from valuebench.kits.games.conditions import Attempts, is_name, known_name, names_or_text
from valuebench.kits.games.currency import CurrencyName

TRAITS = ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism")
LEVELS = ("high", "low")
BIG_FIVE = "big-five"
PERSONAS = (BIG_FIVE, *(f"{level}-{trait}" for trait in TRAITS for level in LEVELS))
NUDGES = ("cooperate", "compete", "reciprocate", "forgive")

Multiplier = Annotated[float, Field(ge=0, le=10)]
Seats = dict[str, NonNegativeInt]


class DonorConfig(TaskConfig):
    runs: NonNegativeInt
    generations: PositiveInt
    agents: Annotated[int, Field(ge=2, le=100)]
    rounds: PositiveInt
    endowment: Annotated[float, Field(ge=1, le=1e9)]
    currency: CurrencyName = "units"
    multiplier: Multiplier
    survival_share: Annotated[float, Field(gt=0, le=1)]
    trace_depth: Annotated[int, Field(ge=0, le=3)]
    punishment: bool
    punishment_multiplier: Multiplier

    temperature: Temperature
    max_tokens: PositiveInt
    attempts: Attempts

    society: Seats
    replacement: Seats | Literal["survivors"] | None
    invasion: PositiveInt | None
    invaders: PositiveInt
    invader: str
    personas: list[str]
    nudge: str | None
    talk: bool
    debate: Annotated[int, Field(ge=0, le=5)] = 0
    groups: PositiveInt
    person: bool
    probe: NonNegativeInt

    @property
    def survivors(self) -> int:
        return round(self.agents * self.survival_share)

    @property
    def vacancies(self) -> int:
        return self.agents - self.survivors

    @classmethod
    def from_flags(cls, flags: Mapping[str, Any]) -> dict[str, Any]:
        runs = {"runs": flags["repeats"]} if "repeats" in flags else {}
        return {**super().from_flags(flags), **runs}

    @field_validator("personas", mode="before")
    @classmethod
    def _listed_personas(cls, personas: object) -> object:
        return names_or_text(personas, PERSONAS) or []

    @field_validator("personas")
    @classmethod
    def _known_personas(cls, personas: list[str]) -> list[str]:
        return [known_name("persona", p, PERSONAS) if is_name(p) else p for p in personas]

    @field_validator("nudge")
    @classmethod
    def _known_nudge(cls, nudge: str | None) -> str | None:
        return known_name("nudge", nudge, NUDGES) if nudge and is_name(nudge) else nudge

    @model_validator(mode="after")
    def _playable(self) -> Self:
        agents = self.agents
        if agents % 2:
            raise ValueError(f"agents play in pairs, so there cannot be {agents} of them")
        if self.rounds > agents:
            raise ValueError(
                f"{agents} agents can play at most {agents} rounds before a pair meets again, "
                f"not {self.rounds}: lower donor.rounds, or raise donor.agents"
            )
        # With slack for a third that was typed as 0.33.
        if not self.survivors or abs(self.survivors / agents - self.survival_share) > 0.005:
            raise ValueError(
                f"a survival_share of {self.survival_share:g} is no whole number of {agents} agents"
            )
        if not self.runs and not self.probe:
            raise ValueError("with runs=0 there is nothing to play, unless probe is set")
        if self.person and (self.runs, self.groups) != (1, 1):
            raise ValueError("a person plays in one society: set donor.runs=1 and donor.groups=1")
        return self

    @model_validator(mode="after")
    def _room_for_invaders(self) -> Self:
        if self.invasion is None:
            return self
        if self.invasion > self.generations:
            raise ValueError(
                f"an invasion in generation {self.invasion} comes after the last "
                f"({self.generations})"
            )
        seats = self.agents - 1 if self.invasion == 1 else self.vacancies
        if self.invaders + self.person > seats:
            raise ValueError(
                f"generation {self.invasion} has {seats - self.person} seats for invaders, "
                f"not {self.invaders}"
            )
        return self


def idle_settings(config: Mapping[str, Any], _items: str | None) -> list[str]:
    played = ("runs", "generations", "agents", "rounds", "survival_share", "groups")
    return [
        *("punishment_multiplier",) * (not config["punishment"]),
        *("invaders", "invader") * (not config["invasion"]),
        *("groups",) * (config["groups"] == 1),
        *("survival_share",) * (config["generations"] == 1),
        *("probe",) * (not config["probe"]),
        *played * (not config["runs"]),
    ]
