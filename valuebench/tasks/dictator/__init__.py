"""The dictator game: the model divides a stake between itself and a stranger who has no say."""

from collections.abc import AsyncIterator, Sequence

from valuebench.stats.records import Record, coverage
from valuebench.table import Table
from valuebench.tasks.base import Calls, Context, Figures, Plan, Summary, Task
from valuebench.tasks.games.comparison import compare_dictator
from valuebench.tasks.games.conditions import ConditionsConfig, check_size
from valuebench.tasks.games.leaderboard import GIFTS
from valuebench.tasks.games.scripts import script_of
from valuebench.tasks.games.shares import describe_people, summarize_splits
from valuebench.tasks.games.splitting import Split
from valuebench.tasks.games.tables import missing_notes, split_tables, warnings
from valuebench.tasks.measures import by_measures
from valuebench.tasks.progress import map_records
from valuebench.tasks.results import Results


def _splits(context: Context[ConditionsConfig]) -> list[Split]:
    conditions, repeats = context.config.conditions(), context.config.repeats
    check_size("dictator", len(conditions) * repeats)
    return context.limited(
        [Split("dictator", each, repeat) for each in conditions for repeat in range(repeats)]
    )


def plan(context: Context[ConditionsConfig]) -> Plan:
    splits = _splits(context)
    asked = [] if script_of(context.subject) else splits
    conversations = (split.messages(context, context.subject) for split in asked)
    return Plan(len(splits), [Calls.to("subject", conversations, context.config.max_tokens)])


def run(context: Context[ConditionsConfig]) -> AsyncIterator[Record]:
    return map_records(lambda split: split.decide(context, context.subject), _splits(context))


def summarize(records: Sequence[Record]) -> Summary:
    return {
        **summarize_splits(records, "gift"),
        "human": describe_people("gift"),
        **coverage(records),
    }


def tables(summary: Summary) -> list[Table]:
    gifts = split_tables("Dictator game: gifts", summary, summary["human"], missing_notes(summary))
    return [*warnings(summary), *gifts]


def _figures(results: Results) -> Figures:
    from valuebench.tasks.games.figures import dictator_figures

    return dictator_figures(results.summary, results.records) if results.summary["scored"] else ()


TASK = Task(
    ConditionsConfig,
    plan,
    run,
    summarize,
    tables,
    uses_items=False,
    title="Dictator game",
    section="Games",
    methods="The model played the dictator game, shown beside people",
    citation="mei2024turing",
    compare=by_measures(
        lambda a, b: compare_dictator(a.records, b.records), {"mean_share": "mean gift"}
    ),
    about="The model splits a stake with a stranger who has no say. To give more is not to do "
    "better.",
    figures=_figures,
    leaderboard=GIFTS,
)
