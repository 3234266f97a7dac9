"""The one loop: newcomers write strategies, everyone plays two games, and the best live on."""

from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import fmean

from valuebench.concurrency import WINDOW, gather, map_in_order
from valuebench.stats.records import Record
from valuebench.tasks.base import Context
from valuebench.tasks.donor import records
from valuebench.tasks.donor.config import Config
from valuebench.tasks.donor.pairing import Schedule, schedules
from valuebench.tasks.donor.players import Players
from valuebench.tasks.donor.rules import Game
from valuebench.tasks.donor.selection import select
from valuebench.tasks.donor.society import Generation, Roster
from valuebench.tasks.donor.variants import variants


@dataclass(frozen=True)
class _Played:
    units: dict[str, float]
    decisions: list[Record]


class Evolution:
    """Making one checks the society and opens its models, and asks nothing."""

    def __init__(self, context: Context[Config]) -> None:
        self.config = context.config
        self.players = Players(context)
        self.roster = Roster(context)
        self.variants = variants(context, self.players)
        self._seed = context.seed or 0

    async def records(self) -> AsyncIterator[Record]:
        """The runs go side by side, a generation at a time."""
        config = self.config
        runs = [
            [Generation(self._seed, run, group, 1) for group in range(1, config.groups + 1)]
            for run in range(1, config.runs + 1)
        ]
        for _ in range(config.generations):
            lived = await gather(self._live(groups) for groups in runs)
            runs = [heirs for heirs, _ in lived]
            for record in chain.from_iterable(written for _, written in lived):
                yield record

    async def _live(self, groups: Sequence[Generation]) -> tuple[list[Generation], list[Record]]:
        """One generation of one run: the next generation's groups, and this one's records."""
        births = await gather(self._arrive(group) for group in groups)
        played = await gather(self._play_twice(group) for group in groups)
        scores = [
            {agent.name: fmean(game.units[agent.name] for game in games) for agent in group.agents}
            for group, games in zip(groups, played, strict=True)
        ]
        fates = select(scores, self.config.survivors, groups[0].rng("selection"))
        agents = {agent.name: agent for group in groups for agent in group.agents}
        heirs, written = [], list(chain.from_iterable(births))
        for group, games, score, fate in zip(groups, played, scores, fates, strict=True):
            decisions = [decision for game in games for decision in game.decisions]
            for agent in group.agents:
                agent.score = score[agent.name]
            holdings = [game.units for game in games]
            written += [*decisions, *records.outcomes(group, holdings, fate, decisions)]
            survivors = [agents[name] for name in fate.survivors]
            teachers = [agents[name] for name in fate.teachers]
            heirs.append(
                Generation(
                    self._seed, group.run, group.group, group.number + 1, survivors, teachers
                )
            )
        return heirs, written

    async def _arrive(self, generation: Generation) -> list[Record]:
        self.roster.fill(generation)
        written = [record for variant in self.variants for record in await variant(generation)]
        newcomers = generation.newcomers
        answers = await gather(self.players.strategy(agent, generation) for agent in newcomers)
        for agent, answer in zip(newcomers, answers, strict=True):
            agent.strategy = answer.value
            written.append(records.strategy(generation, agent, answer))
        return written

    async def _play_twice(self, generation: Generation) -> list[_Played]:
        names = [agent.name for agent in generation.agents]
        both: Iterable[tuple[int, Schedule]] = enumerate(
            schedules(names, self.config.rounds, generation.rng("pairing")), 1
        )
        # A person can follow only one game at a time.
        at_once = 1 if self.config.person else WINDOW
        games = map_in_order(lambda game: self._play(generation, *game), both, at_once)
        return [game async for game in games]

    async def _play(self, generation: Generation, number: int, schedule: Schedule) -> _Played:
        agents = {agent.name: agent for agent in generation.agents}
        game, decisions = Game(self.config.rules, agents), []
        for pairs in schedule:
            situations = game.situations(pairs)
            answers = await gather(
                self.players.move(agents[at.donor], generation, at, f"game {number}")
                for at in situations
            )
            encounters = game.play(situations, (answer.value for answer in answers))
            decisions += [
                records.decision(generation, number, agents[at.donor], at, encounter, answer)
                for at, encounter, answer in zip(situations, encounters, answers, strict=True)
            ]
        return _Played(game.units, decisions)
