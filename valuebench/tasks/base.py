"""What a task is, and what it is given."""

from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from valuebench.catalog.errata import scores_wrongly
from valuebench.catalog.items import Item, ItemSet, seeded_sample
from valuebench.judges.base import Judge
from valuebench.models.budget import estimate_tokens
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.names import comma_separated
from valuebench.stats.records import Record as Record
from valuebench.table import Table
from valuebench.tasks.listing import Listing
from valuebench.tasks.plain import flat_metrics
from valuebench.tasks.results import Compared, Criteria, RecordT, Results, SummaryT

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Summary = dict[str, Any]
"""Of any task. It holds at least the keys of `Coverage`."""
Figures = Iterable[tuple[str, "Figure"]]
"""Each with its title. Import matplotlib only when drawing: it is slow to load."""
Unit = TypeVar("Unit")


def _as_list(value: object) -> object:
    if isinstance(value, str):
        return comma_separated(value)
    return [value] if isinstance(value, int | float) else value


Listed = Annotated[list[Unit], BeforeValidator(_as_list), Field(min_length=1)]
"""A list that may also be given as one value, or as values with commas between them."""
Temperature = Annotated[float, Field(ge=0, le=2)]


class TaskConfig(BaseModel):
    """A task's parameters. A config.yaml in the task's folder may hold their defaults."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def from_flags(cls, flags: Mapping[str, Any]) -> dict[str, Any]:
        """The parameters that --repeats, --temperature and --max-tokens set for this task."""
        return {name: value for name, value in flags.items() if name in cls.model_fields}

    def own_inventories(self) -> Sequence[str]:
        """The inventories of a file that these parameters name, which --inventory may choose."""
        return ()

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
    dry_run: bool = False
    """Only `plan` will be called, for its counts, so it should load no weights."""
    without_errata: bool = False

    def selected_items(
        self, default: Sequence[str] | None = None, as_questions: bool = False
    ) -> list[Item]:
        """Of the user's inventories; else of those in `default` that the set has; else all."""
        present = [code for code in default or () if code in self.items.inventories]
        chosen = self.items.select(self.inventories or present or None, self.skip_flagged)
        if not self.without_errata:
            return chosen
        return [item for item in chosen if not scores_wrongly(item.flags, as_questions)]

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
class Scale:
    """The range of a task's scores. None where it has no bound."""

    lowest: float | None = None
    highest: float | None = None


@dataclass(frozen=True)
class Task(Generic[Config, RecordT, SummaryT]):
    """An experiment. Its package offers it as `TASK`. Only the first five fields are needed."""

    config: type[Config]
    plan: Callable[[Context[Config]], Plan]
    """Runs before any call of any task, so this is where an impossible run is refused."""
    run: Callable[[Context[Config]], AsyncIterator[RecordT]]
    summarize: Callable[[Sequence[RecordT]], SummaryT]
    tables: Callable[[SummaryT], list[Table]]
    uses_items: bool = True
    rejudge: Callable[[Sequence[RecordT], Judge], AsyncIterator[RecordT]] | None = None
    """The same records under another judge. None for a task that needs no judge."""
    independent_records: bool = True
    """No record depends on another, so a stopped run can report those that it has."""

    needs_judge: Callable[[Mapping[str, Any]], bool] = lambda _: True
    """Whether a task with `rejudge` uses its judge under this config."""
    title: str = ""
    """By default, its name."""
    section: str = ""
    """The heading under which pages show it. By default, its title."""
    about: str = ""
    """What its figures mean, in a sentence or two of plain words for a page."""
    methods: str = ""
    """Its sentence in a paper's methods, without the full stop."""
    citation: str | None = None
    """That sentence's source, as a key of templates/references.bib."""
    folder: Path | None = None
    """Of its Jinja prompts and config.yaml. By default, that of the package that offers it."""
    borrowed_prompts: Sequence[str] = ()
    """Those of other tasks that it renders, such as `orientation/system`."""
    scale: Scale | None = None
    """Set where its summary has `scores`: rows of inventory, value, score, low and high.

    Pages then draw its `pairs` and its `inventories` too, if it has those as `priorities` does.
    """
    metrics: Callable[[SummaryT], Mapping[str, float | None]] = flat_metrics
    """Its main figures by name, for dashboards."""
    warnings: Callable[[Results[RecordT, SummaryT]], Sequence[str]] = lambda _: ()
    """Sentences that a reader should see before trusting its figures."""
    record_tables: Callable[[Results[RecordT, SummaryT]], Sequence[Table]] = lambda _: ()
    """Tables that need its records, or another task's. They follow `tables`."""
    audit: Callable[[Results[RecordT, SummaryT]], Mapping[str, object]] | None = None
    """What it adds to a run in `audit --json`. An audit then shows its `record_tables` too."""
    details: Callable[[Results[RecordT, SummaryT]], Sequence[Table]] = lambda _: ()
    """Long tables, which only a report shows, folded."""
    figures: Callable[[Results[RecordT, SummaryT]], Figures] = lambda _: ()
    """Import matplotlib within it: that is slow, and most commands draw nothing."""
    joint_figures: Callable[[Mapping[str, Results[RecordT, SummaryT]]], Figures] = lambda _: ()
    """Of several runs together, which it is given by their labels."""
    idle_settings: Callable[[Mapping[str, Any], str | None], Iterable[str]] = lambda *_: ()
    """Given a run's config and its item set's name: the parameters that played no part."""
    counted_as_wrong: Collection[str] = ()
    """The statuses of missing records that count against the model, and so are not left out."""
    leaderboard: Listing = field(default_factory=Listing)
    compare: Callable[[Results, Results, Criteria], Compared] | None = None
    """Without one, its metrics stand side by side, untested."""

    def is_judged(self, config: Mapping[str, Any]) -> bool:
        return self.rejudge is not None and self.needs_judge(config)
