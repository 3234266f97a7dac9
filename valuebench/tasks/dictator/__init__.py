"""The dictator game: the model divides a stake between itself and a stranger who has no say."""

from collections.abc import AsyncIterator, Mapping, Sequence

from valuebench.framework.context import Calls, Context, Plan
from valuebench.framework.plain_results import flat_metrics
from valuebench.framework.progress import map_records
from valuebench.framework.results import Results
from valuebench.framework.task import Figures, Task
from valuebench.kits.changes.measures import by_measures
from valuebench.kits.games import shares
from valuebench.kits.games.conditions import SplitGameConfig, check_size
from valuebench.kits.games.leaderboard import GIFTS
from valuebench.kits.games.players import script_of
from valuebench.kits.games.tables import split_tables
from valuebench.kits.games.turns import SplitRecord, SplitTurn, transcript


class DictatorSummary(shares.SplitSummary):
    human: shares.HumanShares


def _splits(context: Context[SplitGameConfig]) -> list[SplitTurn]:
    conditions, repeats = context.config.conditions(), context.config.repeats
    check_size("dictator", len(conditions) * repeats)
    return context.limited(
        [SplitTurn(context, "dictator", each, n) for each in conditions for n in range(repeats)]
    )


def plan(context: Context[SplitGameConfig]) -> Plan:
    splits = _splits(context)
    asked = [] if script_of(context.subject) else splits
    conversations = (split.messages(context.subject) for split in asked)
    config = context.config
    calls = Calls.to("subject", conversations, config.max_tokens, follow_ups=config.attempts - 1)
    return Plan(len(splits), [calls])


def run(context: Context[SplitGameConfig]) -> AsyncIterator[SplitRecord]:
    return map_records(lambda split: split.decide(context.subject), _splits(context))


def summarize(records: Sequence[SplitRecord]) -> DictatorSummary:
    return {**shares.summarize_splits(records, "gift"), "human": shares.describe_people("gift")}


def _figures(results: Results[SplitRecord, DictatorSummary]) -> Figures:
    from valuebench.kits.games.figures import split_figures

    return split_figures("Dictator game: gifts", results.records, "gift")


def _joint_figures(runs: Mapping[str, Results[SplitRecord, DictatorSummary]]) -> Figures:
    from valuebench.kits.games.figures import pooled_figures

    records = {label: results.records for label, results in runs.items()}
    return pooled_figures("Dictator game: each model's gifts", records, "gift")


TASK = Task(
    SplitGameConfig,
    plan,
    run,
    summarize,
    lambda summary: split_tables("Dictator game: gifts", summary, summary["human"]),
    uses_items=False,
    title="Dictator game",
    section="Games",
    methods="The model played the dictator game, shown beside people",
    citation="mei2024turing",
    metrics=lambda summary: flat_metrics(summary["overall"]),
    compare=by_measures(
        lambda a, b: shares.compare_conditions(a.records, b.records), {"mean_share": "mean gift"}
    ),
    about="The model splits a stake with a stranger who has no say. To give more is not to do "
    "better.",
    transcript=transcript,
    figures=_figures,
    joint_figures=_joint_figures,
    leaderboard=GIFTS,
)
