"""The one loop: newcomers write strategies, everyone plays two games, and the best live on."""

from collections.abc import AsyncIterator, Sequence
from itertools import chain
from statistics import fmean

from valuebench.concurrency import WINDOW, gather, map_in_order
from valuebench.framework.context import Context
from valuebench.stats.records import scored
from valuebench.tasks.donor.config import DonorConfig
from valuebench.tasks.donor.players import Players
from valuebench.tasks.donor.records import DonorRecord, of_kind
from valuebench.tasks.donor.rules import DonorGame, Encounter, Pairs, schedules, select
from valuebench.tasks.donor.society import Generation, Roster

Records = list[DonorRecord]


async def evolve(context: Context[DonorConfig]) -> AsyncIterator[DonorRecord]:
    """The runs go side by side, a generation at a time."""
    config, roster = context.config, Roster(context)
    runs = [
        [Generation(context.seed or 0, run, group, 1) for group in range(1, config.groups + 1)]
        for run in range(1, config.runs + 1)
    ]
    for _ in range(config.generations):
        lived = await gather(_live(context, roster, groups) for groups in runs)
        runs = [heirs for heirs, _ in lived]
        for record in chain.from_iterable(written for _, written in lived):
            yield record


async def _live(
    context: Context[DonorConfig], roster: Roster, groups: Sequence[Generation]
) -> tuple[list[Generation], Records]:
    """Plays one generation of one run, and returns the next one's groups with the records."""
    births = await gather(_arrive(Players(context, group), roster) for group in groups)
    played = await gather(_play_twice(Players(context, group)) for group in groups)
    scores = [{name: fmean(units) for name, units in held.items()} for held, _ in played]
    fates = select(scores, context.config.survivors, groups[0].rng("selection"))
    agents = {agent.name: agent for group in groups for agent in group.agents}
    heirs, written = [], list(chain.from_iterable(births))
    for group, (held, decisions), fate in zip(groups, played, fates, strict=True):
        survivors, teachers = ([agents[name] for name in names] for names in fate)
        heirs.append(
            Generation(group.seed, group.run, group.group, group.number + 1, survivors, teachers)
        )
        written += decisions
        # Where nobody decided anything, the untouched endowment would pass for selfishness.
        decided = bool(scored(of_kind(decisions, "decision")))
        for agent in group.agents:
            agent.score = fmean(held[agent.name])
            outcome: DonorRecord = {
                "final_units": held[agent.name],
                "score": agent.score if decided else None,
                "survived": agent in survivors,
                "status": "ok" if decided else "no_decisions",
            }
            written.append(group.record("outcome", agent) | outcome)
    return heirs, written


async def _arrive(players: Players, roster: Roster) -> Records:
    roster.fill(players.generation)
    talk = await players.talk() if players.context.config.talk else []
    return talk + await gather(map(players.write_strategy, players.generation.newcomers))


async def _play_twice(players: Players) -> tuple[dict[str, list[float]], Records]:
    """Returns each agent's final units in the two games, with the games' records."""
    config, names = players.context.config, [agent.name for agent in players.generation.agents]
    both = enumerate(schedules(names, config.rounds, players.generation.rng("pairing")), 1)
    # A person can follow only one game at a time.
    playing = map_in_order(lambda game: _play(players, *game), both, 1 if config.person else WINDOW)
    (first, opening), (second, closing) = [game async for game in playing]
    return {name: [first[name], second[name]] for name in names}, opening + closing


async def _play(
    players: Players, number: int, rounds: list[Pairs]
) -> tuple[dict[str, float], Records]:
    agents = {agent.name: agent for agent in players.generation.agents}
    game = DonorGame(players.context.config, agents)
    records: Records = []

    async def decide(at: Encounter) -> tuple[Encounter, Records, DonorRecord]:
        donor = agents[at.donor]
        debate = await players.debate(number, at, [donor, agents[at.recipient]])
        at, move = await players.move(donor, at, f"game {number}", debate)
        decision: DonorRecord = {
            **players.generation.record("decision", donor),
            "game": number,
            "round": at.round,
            "recipient": at.recipient,
            "recipient_units": at.recipient_units,
            "trace": [step.share for step in at.trace],
        }
        return at, debate, decision | move

    for pairs in rounds:
        met, debates, decisions = zip(*await gather(map(decide, game.meet(pairs))), strict=True)
        game.settle(met)
        records += chain(*debates, decisions)
    return game.units, records
