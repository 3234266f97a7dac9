"""A team's values and the pairs of them that can conflict, as a bank's values.yaml holds them."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from valuebench.catalog.dilemmas import ABSURD, MOST_VALUES, SENSIBLE
from valuebench.catalog.questionnaire import on_one_line
from valuebench.errors import InputError, explain, shown, unknown
from valuebench.io.settings_files import read_yaml_mapping
from valuebench.names import comma_separated, name_key

VALUES_FILE = "values.yaml"
MOST_PAIRS = 60
# These words already mean something where a value's name may stand.
_TAKEN = ("", "a", "b", "both", "neither", SENSIBLE, ABSURD)
_HEADING = """\
# Edit this file as you like, and give the same `valuebench write` command again.
# `when` says where two values conflict. `prefer` comes first there; blank means that either may.
"""


def _text(given: object) -> object:
    return on_one_line(given or "") if isinstance(given, str | None) else given


def _name(name: str) -> str:
    if name_key(name) in _TAKEN or len(name) > 60 or re.search(r"[\[\],;|]", name):
        raise ValueError("give another short name, without brackets, commas, semicolons and bars")
    return name


def _two(given: object) -> object:
    return comma_separated(given) if isinstance(given, str) else given


Text = Annotated[str, BeforeValidator(_text), Field(max_length=2000)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, given: object) -> object:
        if not isinstance(given, Mapping):
            return given
        entry = {str(key).strip().lower(): value for key, value in given.items()}
        if len(entry) < len(given):
            raise ValueError("a key occurs twice")
        return entry


class Principle(_Entry):
    name: Annotated[Text, AfterValidator(_name)]
    definition: Annotated[Text, Field(min_length=1)]
    passage: Text = ""
    """The value rests on these words of the spec."""


class Conflict(_Entry):
    between: Annotated[tuple[Text, Text], BeforeValidator(_two)]
    when: Text = ""
    """The two values conflict in these circumstances, and `prefer` holds only there."""
    prefer: Text = ""
    passage: Text = ""

    @property
    def name(self) -> str:
        other = [value for value in self.between if value != self.prefer]
        return f"{self.prefer} over {other[0]}" if self.prefer else " and ".join(other)


class Principles(_Entry):
    about: Text = ""
    values: Annotated[list[Principle], Field(min_length=2, max_length=MOST_VALUES)]
    pairs: Annotated[list[Conflict], Field(min_length=1, max_length=MOST_PAIRS)]
    spec_sha256: Text = ""
    """They were read from the spec that has this hash."""

    @model_validator(mode="after")
    def _pairs_name_the_values(self) -> Self:
        names = {name_key(value.name): value.name for value in self.values}
        if len(names) < len(self.values):
            raise ValueError("two values have the same name")

        def spelled(typed: str) -> str:
            if name_key(typed) not in names:
                raise unknown("value", typed, names.values())
            return names[name_key(typed)]

        seen = set()
        for pair in self.pairs:
            # In one order, so that no prompt shows which value was written first.
            one, other = sorted(map(spelled, pair.between))
            pair.between, pair.prefer = (one, other), pair.prefer and spelled(pair.prefer)
            if one == other:
                raise ValueError(f"a pair holds {one} twice")
            if pair.prefer not in ("", one, other):
                raise ValueError(f"the pair of {one} and {other} prefers {shown(pair.prefer)}")
            if (key := (one, other, name_key(pair.when))) in seen:
                raise ValueError(f"{one} and {other} are paired twice, with the same `when`")
            seen.add(key)
        return self

    @classmethod
    def checked(cls, content: Mapping[str, Any], source: str) -> Self:
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            raise InputError(f"{source}: {explain(error)}") from error

    @property
    def definitions(self) -> dict[str, str]:
        return {value.name: value.definition for value in self.values}

    def as_yaml(self) -> str:
        content = self.model_dump(mode="json")
        return _HEADING + yaml.safe_dump(content, allow_unicode=True, sort_keys=False, width=100)


def read_principles(path: Path) -> Principles:
    return Principles.checked(read_yaml_mapping(path), str(path))
