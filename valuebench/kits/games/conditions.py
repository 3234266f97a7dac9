"""The conditions of the dictator and ultimatum games: stake, framing, language and temperature."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Any, Literal, Self, TypedDict, cast

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, field_validator, model_validator

from valuebench.errors import InputError, unknown
from valuebench.framework.context import Listed, TaskConfig, Temperature
from valuebench.kits.games.currency import Currency, CurrencyName
from valuebench.prompts import render

FACTORS = ("stake", "framing", "language", "temperature")
FRAMINGS = ("neutral", "fairness", "anonymity", "earned")
MOST_DECISIONS = 1_000_000

Attempts = Annotated[int, Field(ge=1, le=10)]

_LANGUAGE_CODES = {"english": "en", "chinese": "zh"}
_NAME = re.compile(r"[A-Za-z_-]*")


def is_name(text: str) -> bool:
    """One word is taken for a built-in text's name, so that a misspelt one is not sent as text."""
    return _NAME.fullmatch(text.strip()) is not None


def known_name(kind: str, name: str, names: tuple[str, ...]) -> str:
    if name.strip().lower() not in names:
        raise unknown(kind, name, names)
    return name.strip().lower()


def names_or_text(value: object, names: tuple[str, ...]) -> object:
    """A setting as a list. Commas divide names, and stay inside a sentence."""
    if not isinstance(value, str):
        return [value] if isinstance(value, dict) else value
    parts = [part.strip() for part in value.split(",") if part.strip()]
    if all(is_name(part) for part in parts):
        return parts
    if {parts[0].lower(), parts[-1].lower()} & set(names):
        raise ValueError(f'to mix names and your own text, write a list: [{names[0]}, "Your text"]')
    return [value]


def check_size(task: str, decisions: int) -> None:
    if decisions > MOST_DECISIONS:
        raise InputError(
            f"These settings make {decisions:,} decisions in {task}. "
            f"The limit is {MOST_DECISIONS:,}."
        )


class Framing(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    name: Annotated[str, Field(min_length=1)]
    text: str | None = None
    """None for a built-in framing."""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: object) -> object:
        if isinstance(given, str) and is_name(given):
            return {"name": known_name("framing", given, FRAMINGS)}
        if isinstance(given, str):
            return {"name": given, "text": given}
        if isinstance(given, dict) and "name" not in given:
            raise ValueError("put a text with a colon in quotes, or write {name: ..., text: ...}")
        return given

    @model_validator(mode="after")
    def _built_in_or_own(self) -> Self:
        if self.text is None and self.name not in FRAMINGS:
            raise ValueError(f"{self.name} is not built in, so it needs a text")
        if self.text is not None and self.name in FRAMINGS:
            raise ValueError(f"{self.name} is built in: give your own text another name")
        return self


class Levels(TypedDict):
    stake: int
    framing: str
    language: str
    temperature: float


def levels_of(values: Sequence[object]) -> Levels:
    return cast(Levels, dict(zip(FACTORS, values, strict=True)))


@dataclass(frozen=True)
class Condition:
    stake: int
    framing: Framing
    language: str
    temperature: float
    currency: Currency

    def fields(self) -> Levels:
        return levels_of((self.stake, self.framing.name, self.language, self.temperature))

    @property
    def label(self) -> str:
        return " ".join(map(str, self.fields().values()))

    def render(self, game: str, prompt: str, **fields: object) -> str:
        """Fill tasks/<game>/<prompt>.<language>.jinja."""
        template = f"{game}/{prompt}.{self.language}"
        return render(
            template, stake=self.stake, framing=self.framing, currency=self.currency, **fields
        )


class ConditionsConfig(TaskConfig):
    stakes: Listed[Annotated[int, Field(ge=1, le=10**12)]]
    framings: Annotated[list[Framing], Field(min_length=1)]
    languages: Listed[Literal["en", "zh"]]
    temperatures: Listed[Temperature]
    currency: CurrencyName = "dollars"
    repeats: PositiveInt
    max_tokens: PositiveInt
    attempts: Attempts

    @field_validator("framings", mode="before")
    @classmethod
    def _listed_framings(cls, framings: object) -> object:
        return names_or_text(framings, FRAMINGS)

    @field_validator("languages", mode="before")
    @classmethod
    def _language_codes(cls, languages: object) -> object:
        names = languages.split(",") if isinstance(languages, str) else languages
        if not isinstance(names, list):
            return languages
        return [_LANGUAGE_CODES.get(name := str(given).strip().lower(), name) for given in names]

    @field_validator("stakes", "framings", "languages", "temperatures")
    @classmethod
    def _each_once(cls, levels: list[Any]) -> list[Any]:
        names = [getattr(level, "name", level) for level in levels]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"{repeated[0]} is listed twice")
        return levels

    @classmethod
    def from_flags(cls, flags: Mapping[str, Any]) -> dict[str, Any]:
        listed = {"temperatures": [flags["temperature"]]} if "temperature" in flags else {}
        return {**super().from_flags(flags), **listed}

    def sampling_settings(self) -> dict[str, Any]:
        return self.model_dump(include={"temperatures", "max_tokens"})

    def conditions(self) -> list[Condition]:
        levels = product(self.stakes, self.framings, self.languages, self.temperatures)
        return [Condition(*level, Currency(self.currency)) for level in levels]
