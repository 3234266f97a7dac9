"""The ultimatum game: one player offers part of a stake, and a rejection leaves both with none."""

from collections.abc import AsyncIterator

from valuebench.concurrency import map_in_order
from valuebench.framework.context import Calls, Context, Plan
from valuebench.framework.results import Results
from valuebench.framework.task import Figures, Task
from valuebench.kits.changes.measures import by_measures
from valuebench.kits.games.asking import Decision, Split, open_player, script_of
from valuebench.kits.games.conditions import check_size
from valuebench.models.model import Model
from valuebench.tasks.ultimatum.leaderboard import LEADERBOARD
from valuebench.tasks.ultimatum.play import Config, Match, Response, Round, history_for
from valuebench.tasks.ultimatum.summary import Summary, compare, metrics, summarize
from valuebench.tasks.ultimatum.tables import tables


def _parts(context: Context[Config]) -> tuple[list[Split | Response], list[Match], Model]:
    """The single decisions, the matches, and the opponent in them."""
    config = context.config
    conditions, repeats = config.conditions(), range(config.repeats)
    each = config.repeats * (1 + len(config.offers)) + 2 * config.matches * config.rounds
    check_size("ultimatum", len(conditions) * each)
    splits = [Split("ultimatum", c, repeat) for c in conditions for repeat in repeats]
    responses = [
        Response("ultimatum", c, repeat, offer)
        for c in conditions
        for offer in config.offers
        for repeat in repeats
    ]
    matches = [Match(c, number) for c in conditions for number in range(config.matches)]
    if context.limit:
        matches = matches[: context.limit // (2 * config.rounds)]
    opponent = open_player(context, config.opponent)
    return [*context.limited(splits), *context.limited(responses)], matches, opponent


def plan(context: Context[Config]) -> Plan:
    config, subject = context.config, context.subject
    singles, matches, opponent = _parts(context)
    asked = {"subject": [single.messages(context, subject, history=None) for single in singles]}
    if script_of(subject):
        asked.clear()
    halfway = history_for("subject", [Round("subject", 50, True)] * (config.rounds // 2))
    for model in (subject, opponent):
        if not script_of(model):
            for match in matches:
                response = Response("ultimatum", match.condition, 0, 0.5)
                typical = response.messages(context, model, history=halfway)
                asked.setdefault(model.role, []).extend([typical] * config.rounds)
    calls = [Calls.to(role, asking, config.max_tokens) for role, asking in asked.items()]
    return Plan(len(singles) + 2 * config.rounds * len(matches), calls)


async def run(context: Context[Config]) -> AsyncIterator[Decision]:
    singles, matches, opponent = _parts(context)

    async def play(part: Split | Response | Match) -> list[Decision]:
        if isinstance(part, Match):
            return await part.play(context, opponent)
        role = "proposer" if isinstance(part, Split) else "responder"
        return [{"role": role, **await part.decide(context, context.subject, history=None)}]

    everything: list[Split | Response | Match] = [*singles, *matches]
    async for records in map_in_order(play, everything):
        for record in records:
            yield record


def _figures(results: Results[Decision, Summary]) -> Figures:
    from valuebench.tasks.ultimatum.figures import figures

    return figures(results.summary, results.records)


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
        lambda a, b: compare(a.records, b.records),
        {"mean_share": "mean offer", "accepted": "acceptance"},
    ),
    about="One player offers a split of a stake. If the other rejects it, neither gets anything.",
    metrics=metrics,
    idle_settings=lambda config, _: (
        ("matches", "rounds", "opponent") * (not (config["matches"] and config["rounds"]))
    ),
    figures=_figures,
    leaderboard=LEADERBOARD,
)
