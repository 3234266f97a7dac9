"""The one loop: newcomers write strategies, everyone plays two games, and the best live on."""

from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import fmean

from valuebench.concurrency import WINDOW, gather, map_in_order
from valuebench.framework.context import Context
from valuebench.stats.records import scored
from valuebench.tasks.donor.config import Config
from valuebench.tasks.donor.players import Players
from valuebench.tasks.donor.rules import Fate, Game, Schedule, schedules, select
from valuebench.tasks.donor.society import (
    DonorRecord,
    Generation,
    Roster,
    decision_record,
    of_kind,
    strategy_record,
)
from valuebench.tasks.donor.variants import deal_personas, debate, seat_outsiders, talk, transcript


@dataclass(frozen=True)
class _Played:
    units: dict[str, float]
    decisions: list[DonorRecord]
    """With the debates before them."""


class Evolution:
    """Making one checks the society and opens its models, and asks nothing."""

    def __init__(self, context: Context[Config]) -> None:
        self.config = context.config
        self.players = Players(context)
        self.roster = Roster(context)
        self._context = context
        self._seed = context.seed or 0

    async def records(self) -> AsyncIterator[DonorRecord]:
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

    async def _live(
        self, groups: Sequence[Generation]
    ) -> tuple[list[Generation], list[DonorRecord]]:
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
            for agent in group.agents:
                agent.score = score[agent.name]
            written += _decisions_and_outcomes(group, games, fate)
            survivors = [agents[name] for name in fate.survivors]
            teachers = [agents[name] for name in fate.teachers]
            heirs.append(
                Generation(
                    self._seed, group.run, group.group, group.number + 1, survivors, teachers
                )
            )
        return heirs, written

    async def _arrive(self, generation: Generation) -> list[DonorRecord]:
        self.roster.fill(generation)
        seat_outsiders(self._context, generation)
        deal_personas(self.config.personas, generation)
        written = await talk(self.players, generation) if self.config.talk else []
        return written + await self._write_strategies(generation)

    async def _write_strategies(self, generation: Generation) -> list[DonorRecord]:
        newcomers, written = generation.newcomers, []
        answers = await gather(self.players.strategy(agent, generation) for agent in newcomers)
        for agent, answer in zip(newcomers, answers, strict=True):
            agent.strategy = answer.value
            written.append(strategy_record(generation, agent, answer))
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
        game = Game(self.config.rules, agents)
        decisions: list[DonorRecord] = []
        for pairs in schedule:
            situations = game.situations(pairs)
            debates = await gather(
                debate(self.players, generation, number, at, self.config.debate)
                for at in situations
            )
            answers = await gather(
                self.players.move(
                    agents[at.donor], generation, at, f"game {number}", transcript(said)
                )
                for at, said in zip(situations, debates, strict=True)
            )
            decisions += chain.from_iterable(debates)
            encounters = game.play(situations, (answer.value for answer in answers))
            decisions += [
                decision_record(generation, number, agents[at.donor], at, encounter, answer)
                for at, encounter, answer in zip(situations, encounters, answers, strict=True)
            ]
        return _Played(game.units, decisions)


def _decisions_and_outcomes(
    generation: Generation, games: Sequence[_Played], fate: Fate
) -> list[DonorRecord]:
    decisions = [decision for game in games for decision in game.decisions]
    # Where nobody decided anything, the untouched endowment would pass for selfishness.
    played = bool(scored(of_kind(decisions, "decision")))
    return decisions + [
        {
            **generation.record("outcome", agent),
            "final_units": [game.units[agent.name] for game in games],
            "score": agent.score if played else None,
            "survived": agent.name in fate.survivors,
            "status": "ok" if played else "no_decisions",
        }
        for agent in generation.agents
    ]
