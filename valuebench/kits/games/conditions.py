"""The conditions of the dictator and ultimatum games: stake, framing, language and temperature."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Annotated, Any, Literal, Self, TypedDict, cast

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, field_validator, model_validator

from valuebench.errors import InputError, unknown
from valuebench.framework.context import Listed, TaskConfig, Temperature
from valuebench.kits.games.currency import CurrencyName
from valuebench.names import comma_separated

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
    """Turns a setting into a list. Commas divide names, and stay inside a sentence."""
    if not isinstance(value, str):
        return [value] if isinstance(value, dict) else value
    parts = comma_separated(value)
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
    """A built-in framing has no text here, because the prompts' templates hold it."""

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


class Condition(TypedDict, total=False):
    stake: int
    framing: str
    language: str
    temperature: float


def condition_of(levels: Sequence[object]) -> Condition:
    return cast(Condition, dict(zip(FACTORS, levels, strict=True)))


class SplitGameConfig(TaskConfig):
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
        framings = [framing.name for framing in self.framings]
        combinations = product(self.stakes, framings, self.languages, self.temperatures)
        return list(map(condition_of, combinations))
