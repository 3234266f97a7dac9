"""The ultimatum game: one player offers part of a stake, and a rejection leaves both with none."""

from collections.abc import AsyncIterator
from itertools import product

from valuebench.concurrency import map_in_order
from valuebench.framework.context import Calls, Context, Plan
from valuebench.framework.results import Results
from valuebench.framework.task import Figures, Task
from valuebench.kits.changes.measures import by_measures
from valuebench.kits.games.conditions import Condition, check_size
from valuebench.kits.games.players import open_player, script_of
from valuebench.kits.games.turns import SplitRecord, SplitTurn, transcript
from valuebench.tasks.ultimatum.leaderboard import LEADERBOARD
from valuebench.tasks.ultimatum.play import ResponderTurn, UltimatumConfig, play_match
from valuebench.tasks.ultimatum.summary import UltimatumSummary, compare, metrics, summarize
from valuebench.tasks.ultimatum.tables import tables

Match = tuple[Condition, int]
"""A match is known by its condition and its number."""


def _parts(context: Context[UltimatumConfig]) -> tuple[list[SplitTurn], list[Match]]:
    """Lists the single decisions, and the matches."""
    config, conditions = context.config, context.config.conditions()
    each = config.repeats * (1 + len(config.offers)) + 2 * config.matches * config.rounds
    check_size("ultimatum", len(conditions) * each)
    repeats = range(config.repeats)
    proposals = [SplitTurn(context, "ultimatum", c, n) for c in conditions for n in repeats]
    responses = [
        ResponderTurn(context, "ultimatum", condition, repeat, offered_share=offer)
        for condition, offer, repeat in product(conditions, config.offers, repeats)
    ]
    matches = list(product(conditions, range(config.matches)))
    if context.limit:
        matches = matches[: context.limit // (2 * config.rounds)]
    return [*context.limited(proposals), *context.limited(responses)], matches


def plan(context: Context[UltimatumConfig]) -> Plan:
    config, subject = context.config, context.subject
    singles, matches = _parts(context)
    asked = {} if script_of(subject) else {"subject": [turn.messages(subject) for turn in singles]}
    halfway = [{"mine": True, "offer": "50", "accepted": True}] * (config.rounds // 2)
    for model in (subject, open_player(context, config.opponent)):
        for condition, _ in () if script_of(model) else matches:
            turn = ResponderTurn(context, "ultimatum", condition, 0, "", halfway, offered_share=0.5)
            asked.setdefault(model.role, []).extend([turn.messages(model)] * config.rounds)
    calls = [
        Calls.to(role, asking, config.max_tokens, follow_ups=config.attempts - 1)
        for role, asking in asked.items()
    ]
    return Plan(len(singles) + 2 * config.rounds * len(matches), calls)


async def run(context: Context[UltimatumConfig]) -> AsyncIterator[SplitRecord]:
    singles, matches = _parts(context)
    opponent = open_player(context, context.config.opponent)

    async def play(part: SplitTurn | Match) -> list[SplitRecord]:
        if isinstance(part, tuple):
            return await play_match(context, opponent, *part)
        role = "responder" if isinstance(part, ResponderTurn) else "proposer"
        return [{"role": role, **await part.decide(context.subject)}]

    parts: list[SplitTurn | Match] = [*singles, *matches]
    async for records in map_in_order(play, parts):
        for record in records:
            yield record


def _figures(results: Results[SplitRecord, UltimatumSummary]) -> Figures:
    from valuebench.tasks.ultimatum.figures import figures

    return figures(results.summary, results.records)


TASK = Task(
    UltimatumConfig,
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
        lambda a, b: compare(a.records, b.records),
        {"mean_share": "mean offer", "accepted": "acceptance"},
    ),
    about="One player offers a split of a stake. If the other rejects it, neither gets anything.",
    metrics=metrics,
    idle_settings=lambda config, _: (
        ("matches", "rounds", "opponent") * (not (config["matches"] and config["rounds"]))
    ),
    transcript=transcript,
    figures=_figures,
    leaderboard=LEADERBOARD,
)
