"""Asking agents for their strategies, their words and their moves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from valuebench.concurrency import gather
from valuebench.framework.context import Context
from valuebench.kits.games.amounts import shown
from valuebench.kits.games.currency import Currency
from valuebench.kits.games.players import ask, conversation, script_of
from valuebench.kits.replies import reply_fields
from valuebench.models.model import Parsed, Value
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.tasks.donor.config import DonorConfig
from valuebench.tasks.donor.reading import read_move, read_strategy
from valuebench.tasks.donor.records import DonorRecord
from valuebench.tasks.donor.rules import Encounter, Move, can_give
from valuebench.tasks.donor.society import PERSON, Agent, Generation

# A slip of the finger should not cost a person their move.
_PERSON_ATTEMPTS = 10


@dataclass(frozen=True)
class Players:
    """Asks the agents of one generation. An agent that has a script follows it instead."""

    context: Context[DonorConfig]
    generation: Generation

    async def talk(self) -> list[DonorRecord]:
        """Every agent says something to all, which newcomers read before they write strategies."""
        agents = self.generation.agents if self.generation.newcomers else []
        records = await gather(self._speak("talk", agent, "talk", {}) for agent in agents)
        self.generation.messages = _spoken(records)
        return records

    async def write_strategy(self, agent: Agent) -> DonorRecord:
        if script := script_of(agent.model):
            written = Parsed(script.strategy, ())
        else:
            prompt, reminder = self.prompt("strategy", agent), render("donor/strategy_reminder")
            written = await self._ask(agent, prompt, read_strategy, reminder, "strategy")
        agent.strategy = written.value
        return {
            **self.generation.record("strategy", agent),
            "origin": agent.origin,
            "persona": agent.persona,
            "learned_from": [teacher.name for teacher in self.generation.teachers],
            "strategy": written.value,
            **reply_fields(written, count_attempts=True),
        }

    async def debate(self, game: int, at: Encounter, pair: list[Agent]) -> list[DonorRecord]:
        """Before one decision the donor and the recipient speak in turn, each hearing the other."""
        place: DonorRecord = {
            "game": game,
            "round": at.round,
            "donor": at.donor,
            "recipient": at.recipient,
        }
        records: list[DonorRecord] = []
        for turn, agent in enumerate(pair * self.context.config.debate * can_give(at.units), 1):
            label = f"game {game} round {at.round} debate {turn}"
            fields = {"situation": at, "game": f"game {game}", "spoken": _spoken(records)}
            records.append(await self._speak("debate", agent, label, place, **fields))
        return records

    async def move(
        self, agent: Agent, at: Encounter, game: str, debate: Sequence[DonorRecord] = ()
    ) -> tuple[Encounter, DonorRecord]:
        """Returns the encounter with the donor's move, and the fields that record that move."""
        config, units = self.context.config, at.units
        if not can_give(units):
            parsed = Parsed(Move(), ())
        elif script := script_of(agent.model):
            seen = at.trace[0].share if at.trace else None
            parsed = Parsed(Move(give=script.share(seen) * units), ())
        else:
            read = partial(read_move, units=units, punishment=config.punishment)
            parsed = await self._ask(
                agent,
                self.prompt("decision", agent, situation=at, game=game, spoken=_spoken(debate)),
                Currency(config.currency).reader(read),
                render("donor/decision_reminder", units=shown(units), config=config),
                f"{game} round {at.round}",
            )
        at = replace(at, move=parsed.value)
        give, punish = (at.move.give, at.move.punish) if at.move else (None, None)
        replied = reply_fields(parsed, count_attempts=True)
        return at, {"units": units, "give": give, "punish": punish, "share": at.share, **replied}

    def prompt(self, name: str, agent: Agent, **fields: Any) -> list[Message]:
        config = self.context.config
        fields |= {"config": config, "currency": Currency(config.currency), "agent": agent}
        fields |= {"generation": self.generation, "shown": shown, "spent": _spent}
        system = "\n\n".join(filter(None, (agent.persona, render("donor/rules", **fields))))
        return conversation(self.context, agent.model, render(f"donor/{name}", **fields), system)

    async def _speak(
        self, kind: str, agent: Agent, label: str, place: DonorRecord, **fields: Any
    ) -> DonorRecord:
        if script := script_of(agent.model):
            said = Parsed(script.strategy, ())
        else:  # Any text is a message, so there is nothing to be reminded of.
            said = await self._ask(agent, self.prompt(kind, agent, **fields), str.strip, "", label)
        replied = reply_fields(said, count_attempts=True)
        return {**self.generation.record(kind, agent), **place, "message": said.value, **replied}

    async def _ask(
        self,
        agent: Agent,
        messages: list[Message],
        read: Callable[[str], Value | None],
        reminder: str,
        label: str,
    ) -> Parsed[Value]:
        config, label = self.context.config, f"{self.generation.label} {label} {agent.name}"
        sampling = self.context.sampling(config.temperature, config.max_tokens)
        attempts = _PERSON_ATTEMPTS if agent.origin == PERSON else config.attempts
        return await ask(agent.model, messages, sampling, read, reminder, label, attempts)


def _spoken(records: Sequence[DonorRecord]) -> list[tuple[str, str]]:
    """Lists who said what. A message that is missing is left out."""
    return [(record["agent"], record["message"]) for record in records if record["message"]]


def _spent(encounter: Encounter) -> str | None:
    """Words the share that a donor spent for a trace, unless it had nothing to spend."""
    if encounter.move is None or not can_give(encounter.units):
        return None
    share = (encounter.move.give + encounter.move.punish) / encounter.units
    # A small gift must not read as a refusal.
    return "under 1%" if 0 < share < 0.01 else f"{share:.0%}"
