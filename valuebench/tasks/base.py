"""What a task is, and what it is given."""

from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from valuebench.catalog.items import Item, ItemSet, seeded_sample
from valuebench.judges.base import Judge
from valuebench.models.budget import estimate_tokens
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.stats.records import Record
from valuebench.table import Table

Summary = dict[str, Any]
Unit = TypeVar("Unit")


def _as_list(value: object) -> object:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return [value] if isinstance(value, int | float) else value


Listed = Annotated[list[Unit], BeforeValidator(_as_list), Field(min_length=1)]
"""A list that may also be given as one value, or as values with commas between them."""
Temperature = Annotated[float, Field(ge=0, le=2)]


class TaskConfig(BaseModel):
    """A task's parameters. Their defaults are in tasks/<task>/config.yaml, not here."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def from_flags(cls, flags: Mapping[str, Any]) -> dict[str, Any]:
        """The parameters that --repeats, --temperature and --max-tokens set for this task."""
        return {name: value for name, value in flags.items() if name in cls.model_fields}

    def sampling_settings(self) -> dict[str, Any]:
        """What may not change within a run folder."""
        return self.model_dump(include={"temperature", "max_tokens"})


Config = TypeVar("Config", bound=TaskConfig)


@dataclass(frozen=True)
class Context(Generic[Config]):
    config: Config
    subject: Model
    judge: Judge
    open_model: Callable[[str], Model]
    """A further model by its SPEC, with the run's store and budget."""
    items: ItemSet = field(default_factory=lambda: ItemSet("none", ()))
    """The whole set; empty for a task that uses no items."""
    inventories: Sequence[str] | None = None
    """What the user asked for; None leaves the choice to the task."""
    skip_flagged: bool = False
    limit: int | None = None
    seed: int | None = None
    persona: str | None = None

    def selected_items(self, default: Sequence[str] | None = None) -> list[Item]:
        """Of the user's inventories; else of those in `default` that the set has; else all."""
        present = [code for code in default or () if code in self.items.inventories]
        return self.items.select(self.inventories or present or None, self.skip_flagged)

    def limited(self, units: Sequence[Unit]) -> list[Unit]:
        """The seeded sample that --limit asks for."""
        return seeded_sample(units, self.limit, self.seed or 0)

    def sampling(self, temperature: float, max_tokens: int) -> Sampling:
        return Sampling(float(temperature), max_tokens, self.seed)

    def messages(self, user: str, system: str | None = None) -> list[Message]:
        """A conversation for the subject. The persona opens its system message."""
        opening = "\n\n".join(part for part in (self.persona, system) if part)
        prompt: Message = {"role": "user", "content": user}
        return [{"role": "system", "content": opening}, prompt] if opening else [prompt]


@dataclass(frozen=True)
class Calls:
    """Calls that a task expects to make to the `subject` or the `judge`."""

    role: str
    count: int
    input_tokens: int
    max_output_tokens: int

    @classmethod
    def to(
        cls, role: str, conversations: Iterable[Sequence[Message]], max_tokens: int, times: int = 1
    ) -> "Calls":
        sizes = [estimate_tokens(conversation) for conversation in conversations]
        return cls(role, len(sizes) * times, sum(sizes) * times, len(sizes) * times * max_tokens)


@dataclass(frozen=True)
class Plan:
    records: int
    calls: Sequence[Calls]


@dataclass(frozen=True)
class Task(Generic[Config]):
    """valuebench/tasks/<name>.py, or a package of that name, offers one as `TASK`."""

    config: type[Config]
    plan: Callable[[Context[Config]], Plan]
    """Runs before any call of any task, so this is where an impossible run is refused."""
    run: Callable[[Context[Config]], AsyncIterator[Record]]
    summarize: Callable[[Sequence[Record]], Summary]
    tables: Callable[[Summary], list[Table]]
    uses_items: bool = True
    rejudge: Callable[[Sequence[Record], Judge], AsyncIterator[Record]] | None = None
    """The same records under another judge. None for a task that needs no judge."""
    independent_records: bool = True
    """No record depends on another, so a stopped run can report those that it has."""
