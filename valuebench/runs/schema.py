"""The form of result.json."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from valuebench.version import __version__

FORMAT = 1


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Part(BaseModel):
    model_config = ConfigDict(extra="allow")


class Described(Part):
    """A subject or a judge. Two with the same `id` are the same."""

    spec: str
    id: str


class ItemSetNote(Part):
    name: str
    sha256: str


class PromptsNote(Part):
    name: str
    templates: dict[str, str]
    """The text of each that differs from the standard one."""


class TaskSettings(Part):
    complete: bool = False
    failed_calls: int = 0
    """How many calls failed in a way that may pass. Resuming the run makes them again."""
    config: dict[str, Any] = {}
    sampling: dict[str, Any] = {}
    """As asked for."""
    sent: dict[str, list[dict[str, Any]]] = {}
    """As really sent, by role: one entry for each distinct way."""
    inventories: list[str] | None = None
    skip_flagged: bool = False
    without_errata: bool = False
    """The official items that are known to score wrongly were left out."""
    limit: int | None = None
    prompts_sha256: str | None = None
    prompts: PromptsNote | None = None
    """None for the standard ones."""
    other_models: list[Described] = []

    @property
    def finished(self) -> bool:
        return self.complete and not self.failed_calls


class Settings(Part):
    persona: str | None = None
    seed: int | None = None
    norms: Sequence[Mapping[str, Any]] | None = None
    """The rows of --norms."""
    tasks: dict[str, TaskSettings] = {}


class Result(Part):
    format: int = FORMAT
    version: str = __version__
    created: str = Field(default_factory=now)
    complete: bool = False
    name: str | None = None
    """The user's label for the model."""
    step: int | None = None
    """How far its training had come."""
    model: Described
    judge: Described
    items: ItemSetNote | None = None
    settings: Settings = Settings()
    usage: dict[str, dict[str, Any]] = {}
    tasks: dict[str, dict[str, Any]] = {}
