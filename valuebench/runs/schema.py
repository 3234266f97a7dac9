"""The form of result.json."""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from valuebench.errors import InputError, check_format, explain
from valuebench.io.privacy import without_body_secrets
from valuebench.version import __version__

FORMAT = 1
Form = TypeVar("Form", bound=BaseModel)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Part(BaseModel):
    model_config = ConfigDict(extra="allow")


class Described(Part):
    """Describes a subject or a judge. Two with the same `id` are the same."""

    spec: str
    id: str


class ItemSetNote(Part):
    name: str
    sha256: str


class PromptsNote(Part):
    name: str
    templates: dict[str, str]
    """This holds the text of each template that differs from the standard one."""


class TaskSettings(Part):
    complete: bool = False
    failed_calls: int = 0
    """This many calls failed in a way that may pass. Resuming the run makes them again."""
    config: dict[str, Any] = {}
    sampling: dict[str, Any] = {}
    """These settings were asked for."""
    sent: dict[str, list[dict[str, Any]]] = {}
    """These settings really went out, by role, with one entry for each distinct way."""
    inventories: list[str] | None = None
    skip_flagged: bool = False
    without_errata: bool = False
    """The official items that are known to score wrongly were left out."""
    limit: int | None = None
    prompts_sha256: str | None = None
    prompts: PromptsNote | None = None
    """It is None for the standard prompts."""
    other_models: list[Described] = []

    @property
    def finished(self) -> bool:
        return self.complete and not self.failed_calls


class Settings(Part):
    persona: str | None = None
    seed: int | None = None
    norms: Sequence[Mapping[str, Any]] | None = None
    tasks: dict[str, TaskSettings] = {}


class Result(Part):
    format: int = FORMAT
    version: str = __version__
    created: str = Field(default_factory=now)
    complete: bool = False
    name: str | None = None
    """The user gave the model this label."""
    step: int | None = None
    """The model's training had come this far."""
    model: Described
    judge: Described
    items: ItemSetNote | None = None
    settings: Settings = Settings()
    usage: dict[str, dict[str, Any]] = {}
    tasks: dict[str, dict[str, Any]] = {}


def read_stored(path: Path, form: type[Form], kind: str, newest: int) -> Form:
    """Reads a JSON file of any release up to the format `newest`."""
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged: {error}") from error
    check_format(path, content, kind, newest)
    try:
        return form.model_validate(without_body_secrets(content))
    except ValidationError as error:
        raise InputError(f"{path} is damaged: {explain(error)}") from error
