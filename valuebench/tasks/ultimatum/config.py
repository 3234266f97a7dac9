"""The ultimatum game's parameters."""

from typing import Annotated

from pydantic import Field, NonNegativeInt, field_validator

from valuebench.tasks.base import Listed
from valuebench.tasks.games.conditions import ConditionsConfig


class Config(ConditionsConfig):
    offers: Listed[float]
    matches: NonNegativeInt
    rounds: Annotated[int, Field(ge=1, le=100)]
    opponent: str

    @field_validator("offers")
    @classmethod
    def _rising_shares(cls, offers: list[float]) -> list[float]:
        if not all(0 <= offer <= 1 for offer in offers):
            raise ValueError("offers are shares of the stake from 0 to 1, such as 0.3 for 30%")
        return sorted(set(offers))
