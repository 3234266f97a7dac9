"""What a task is."""

from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from valuebench.framework.context import ConfigT, Context, Plan
from valuebench.framework.listing import Listing
from valuebench.framework.plain_results import flat_metrics
from valuebench.framework.results import Compared, Criteria, RecordT, Results, SummaryT
from valuebench.framework.transcripts import Transcript, plain_transcript
from valuebench.judges.base import Judge
from valuebench.table import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Summary = dict[str, Any]
"""Every task's summary holds at least the keys of `Coverage`."""
Figures = Iterable[tuple[str, "Figure"]]
"""Each figure comes with its title. Import matplotlib only when drawing, as it is slow to load."""


@dataclass(frozen=True)
class Scale:
    """The range of a task's scores. An end is None where there is no bound."""

    lowest: float | None = None
    highest: float | None = None


@dataclass(frozen=True, kw_only=True)
class HowItRuns(Generic[RecordT]):
    """The optional parts of a task that concern asking and judging."""

    uses_items: bool = True
    independent_records: bool = True
    """No record depends on another, so a stopped run can report those that it has."""
    folder: Path | None = None
    """Its Jinja prompts and config.yaml are here, or else in the package that offers it."""
    borrowed_prompts: Sequence[str] = ()
    """It also renders these prompts of other tasks, such as `orientation/system`."""
    rejudge: Callable[[Sequence[RecordT], Judge], AsyncIterator[RecordT]] | None = None
    """Gives the same records under another judge. A task that needs no judge leaves it out."""
    needs_judge: Callable[[Mapping[str, Any]], bool] = lambda _: True
    """Says whether a task that has `rejudge` uses its judge under a config."""

    def is_judged(self, config: Mapping[str, Any]) -> bool:
        return self.rejudge is not None and self.needs_judge(config)


@dataclass(frozen=True, kw_only=True)
class HowItIsDescribed:
    """The optional words with which pages and papers describe a task."""

    title: str = ""
    """The default is the task's name."""
    section: str = ""
    """Pages show the task under this heading. The default is its title."""
    about: str = ""
    """A sentence or two in plain words say what its figures mean."""
    methods: str = ""
    """This is its sentence in a paper's methods, without the full stop."""
    citation: str | None = None
    """The source of that sentence is this key of templates/references.bib."""
    idle_settings: Callable[[Mapping[str, Any], str | None], Iterable[str]] = lambda *_: ()
    """Names the parameters that played no part, given a run's config and its item set's name."""
    counted_as_wrong: Collection[str] = ()
    """Missing records with these statuses count against the model, and so are not left out."""


@dataclass(frozen=True, kw_only=True)
class HowItIsShown(Generic[RecordT, SummaryT]):
    """The optional parts of a task that show its results, and compare two runs."""

    scale: Scale | None = None
    """Set this where the summary has `scores`: rows of inventory, value, score, low and high."""
    metrics: Callable[[SummaryT], Mapping[str, float | None]] = flat_metrics
    """Gives its main figures by name, for dashboards."""
    transcript: Callable[[RecordT], Transcript] = plain_transcript
    """Turns a record into what was asked, what was replied and how that was read."""
    warnings: Callable[[Results[RecordT, SummaryT]], Sequence[str]] = lambda _: ()
    """Gives the sentences that a reader should see before trusting its figures."""
    record_tables: Callable[[Results[RecordT, SummaryT]], Sequence[Table]] = lambda _: ()
    """Gives the tables that need its records, or another task's. They follow `tables`."""
    details: Callable[[Results[RecordT, SummaryT]], Sequence[Table]] = lambda _: ()
    """Gives long tables, which only a report shows, folded."""
    figures: Callable[[Results[RecordT, SummaryT]], Figures] = lambda _: ()
    joint_figures: Callable[[Mapping[str, Results[RecordT, SummaryT]]], Figures] = lambda _: ()
    """Draws several runs together, which it is given by their labels."""
    audit: Callable[[Results[RecordT, SummaryT]], tuple[Summary, Sequence[Table]]] | None = None
    """Gives what it adds to a run in `audit --json`, and the tables that show it."""
    leaderboard: Listing = field(default_factory=Listing)
    compare: Callable[[Results, Results, Criteria], Compared] | None = None
    """Tests what changed between two runs. Without it, the metrics stand side by side."""


@dataclass(frozen=True)
class Task(
    HowItRuns[RecordT],
    HowItIsDescribed,
    HowItIsShown[RecordT, SummaryT],
    Generic[ConfigT, RecordT, SummaryT],
):
    """An experiment, which its package offers as `TASK`.

    It needs only these five parts. The fields of the three groups above are optional keywords.
    """

    config: type[ConfigT]
    plan: Callable[[Context[ConfigT]], Plan]
    """It runs before any call of any task, so this is where an impossible run is refused."""
    run: Callable[[Context[ConfigT]], AsyncIterator[RecordT]]
    summarize: Callable[[Sequence[RecordT]], SummaryT]
    tables: Callable[[SummaryT], list[Table]]
