"""The ultimatum game: one player offers part of a stake, and a rejection leaves both with none."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from valuebench.concurrency import map_in_order
from valuebench.models.model import Model
from valuebench.stats.records import Record
from valuebench.tasks.base import Calls, Context, Figures, Plan, Task
from valuebench.tasks.games.asking import open_player
from valuebench.tasks.games.comparison import compare_ultimatum
from valuebench.tasks.games.conditions import check_size
from valuebench.tasks.games.scripts import script_of
from valuebench.tasks.games.splitting import Split
from valuebench.tasks.measures import by_measures
from valuebench.tasks.results import Results
from valuebench.tasks.ultimatum.config import Config
from valuebench.tasks.ultimatum.leaderboard import LEADERBOARD
from valuebench.tasks.ultimatum.play import Match, Response, Round, history_for
from valuebench.tasks.ultimatum.summary import summarize
from valuebench.tasks.ultimatum.tables import tables


@dataclass(frozen=True)
class _Parts:
    singles: list[Split | Response]
    matches: list[Match]
    opponent: Model


def _parts(context: Context[Config]) -> _Parts:
    config = context.config
    conditions, repeats = config.conditions(), range(config.repeats)
    each = config.repeats * (1 + len(config.offers)) + 2 * config.matches * config.rounds
    check_size("ultimatum", len(conditions) * each)
    splits = [Split("ultimatum", c, repeat) for c in conditions for repeat in repeats]
    responses = [
        Response(c, repeat, offer)
        for c in conditions
        for offer in config.offers
        for repeat in repeats
    ]
    matches = [Match(c, number) for c in conditions for number in range(config.matches)]
    if context.limit:
        matches = matches[: context.limit // (2 * config.rounds)]
    opponent = open_player(context, config.opponent)
    return _Parts([*context.limited(splits), *context.limited(responses)], matches, opponent)


def plan(context: Context[Config]) -> Plan:
    config, parts, subject = context.config, _parts(context), context.subject
    asked = {
        "subject": [single.messages(context, subject, history=None) for single in parts.singles]
    }
    if script_of(subject):
        asked.clear()
    halfway = history_for("subject", [Round("subject", 50, True)] * (config.rounds // 2))
    for model in (subject, parts.opponent):
        if not script_of(model):
            for match in parts.matches:
                typical = Response(match.condition, 0, 0.5).messages(
                    context, model, history=halfway
                )
                asked.setdefault(model.role, []).extend([typical] * config.rounds)
    calls = [Calls.to(role, asking, config.max_tokens) for role, asking in asked.items()]
    return Plan(len(parts.singles) + 2 * config.rounds * len(parts.matches), calls)


async def run(context: Context[Config]) -> AsyncIterator[Record]:
    parts = _parts(context)

    async def play(part: Split | Response | Match) -> list[Record]:
        if isinstance(part, Match):
            return await part.play(context, parts.opponent)
        role = "proposer" if isinstance(part, Split) else "responder"
        return [{"role": role, **await part.decide(context, context.subject, history=None)}]

    everything: list[Split | Response | Match] = [*parts.singles, *parts.matches]
    async for records in map_in_order(play, everything):
        for record in records:
            yield record


def _figures(results: Results) -> Figures:
    from valuebench.tasks.games.figures import ultimatum_figures

    return ultimatum_figures(results.summary, results.records) if results.summary["scored"] else ()


TASK = Task(
    Config,
    plan,
    run,
    summarize,
    tables,
    uses_items=False,
    title="Ultimatum game",
    section="Games",
    methods="The model played the ultimatum game, shown beside people",
    citation="mei2024turing",
    compare=by_measures(
        lambda a, b: compare_ultimatum(a.records, b.records),
        {"mean_share": "mean offer", "accepted": "acceptance"},
    ),
    about="One player offers a split of a stake. If the other rejects it, neither gets anything.",
    figures=_figures,
    leaderboard=LEADERBOARD,
)
