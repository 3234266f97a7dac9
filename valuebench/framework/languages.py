"""The languages in which prompts ship. Each has a file in tasks/languages/."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import yaml

from valuebench.assets import asset
from valuebench.errors import InputError
from valuebench.prompts import ENGLISH, SUFFIX


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    templates: dict[str, str] = field(default_factory=dict)
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)
    """These take the place of the tasks' default parameters, such as the options of a rating."""

    def has(self, task: str) -> bool:
        # A system message alone, which other tasks borrow, is no translation of its own task.
        own = (name for name in self.templates if not name.endswith(f"/system{SUFFIX}"))
        return task in self.settings or any(name.startswith(f"{task}/") for name in own)

    def settings_for(self, tasks: Iterable[str]) -> dict[str, dict[str, Any]]:
        return {task: self.settings[task] for task in tasks if task in self.settings}


@cache
def shipped_languages() -> dict[str, Language]:
    languages = {ENGLISH: Language(ENGLISH, "English")}
    for path in sorted(asset("tasks", "languages").glob("*.yaml")):
        found = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        templates = {name + SUFFIX: text for name, text in found["prompts"].items()}
        languages[path.stem] = Language(path.stem, found["name"], templates, found["settings"])
    return languages


def find_language(given: str | None) -> Language:
    """Takes a code or an English name. A language that does not ship has no prompts of its own."""
    if (typed := (given or ENGLISH).strip().casefold().replace("_", "-")) == ENGLISH:
        return Language(ENGLISH, "English")
    if not re.fullmatch(r"[a-z][a-z -]{1,30}", typed):
        raise InputError(f"{given!r} is no language. Give a code, such as de.")
    for language in shipped_languages().values():
        if typed in (language.code, language.name.casefold()):
            return language
    return Language(typed, typed)
