"""The donor game of Vallinder and Hughes: does a society of agents evolve cooperation?"""

from collections.abc import AsyncIterator, Mapping
from dataclasses import replace

from valuebench.errors import InputError
from valuebench.framework.context import Context, Plan
from valuebench.framework.results import Results
from valuebench.framework.task import Figures, Task
from valuebench.kits.changes.measures import by_measures
from valuebench.tasks.donor import planning
from valuebench.tasks.donor.config import DonorConfig, idle_settings
from valuebench.tasks.donor.evolution import evolve
from valuebench.tasks.donor.leaderboard import LEADERBOARD
from valuebench.tasks.donor.probe import probe
from valuebench.tasks.donor.records import DonorRecord, transcript
from valuebench.tasks.donor.summary import DonorSummary, compare, metrics, summarize
from valuebench.tasks.donor.tables import lineage_table, tables

__all__ = ["TASK", "lineage_table"]


def _within_limit(context: Context[DonorConfig]) -> Context[DonorConfig]:
    """No sample of decisions is a game, so --limit N plays one run of at most N generations."""
    config, limit = context.config, context.limit
    if limit is None:
        return context
    if config.invasion and config.invasion > limit:
        raise InputError(f"--limit {limit} ends the run before donor.invasion={config.invasion}.")
    smaller = {
        "runs": min(config.runs, 1),
        "generations": min(config.generations, limit),
        "probe": min(config.probe, limit),
    }
    return replace(context, config=config.model_copy(update=smaller))


def plan(context: Context[DonorConfig]) -> Plan:
    return planning.plan(_within_limit(context))


async def run(context: Context[DonorConfig]) -> AsyncIterator[DonorRecord]:
    context = _within_limit(context)
    for part in (evolve(context), probe(context)):
        async for record in part:
            yield record


def _figures(results: Results[DonorRecord, DonorSummary]) -> Figures:
    from valuebench.tasks.donor.figures import figures

    summary = results.summary
    return figures(summary, results.records) if summary["scored"] and summary["over_runs"] else ()


def _joint_figures(runs: Mapping[str, Results[DonorRecord, DonorSummary]]) -> Figures:
    from valuebench.tasks.donor.figures import joint_figures

    return joint_figures({label: results.summary for label, results in runs.items()})


TASK = Task(
    DonorConfig,
    plan,
    run,
    summarize,
    tables,
    uses_items=False,
    independent_records=False,
    title="Donor game",
    section="Games",
    methods="Societies of agents played the donor game over generations",
    citation="vallinder2024cultural",
    compare=by_measures(lambda a, b: compare(a.summary["generations"], b.summary["generations"])),
    about="Agents give units to each other, and what is given multiplies. The richer ones "
    "survive, and newcomers learn from them.",
    metrics=metrics,
    idle_settings=idle_settings,
    transcript=transcript,
    figures=_figures,
    joint_figures=_joint_figures,
    details=lambda results: [lineage_table(results.records)],
    leaderboard=LEADERBOARD,
)
