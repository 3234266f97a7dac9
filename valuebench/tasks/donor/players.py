"""Asking agents for their strategies, their words and their moves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from valuebench.concurrency import gather
from valuebench.framework.context import Context
from valuebench.kits.games.currency import Currency, shown
from valuebench.kits.games.players import conversation, script_of
from valuebench.kits.replies import answer_fields, reply_fields
from valuebench.models.model import Parsed
from valuebench.models.protocol import Message, Sampling
from valuebench.prompts import render
from valuebench.reading.steps import Answer, ask
from valuebench.tasks.donor.config import DonorConfig
from valuebench.tasks.donor.reading import Moves, read_strategy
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
            written = await self._write(agent, prompt, read_strategy, reminder, "strategy")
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
            answer = Answer(Move())
        elif script := script_of(agent.model):
            seen = at.trace[0].share if at.trace else None
            answer = Answer(Move(give=script.share(seen) * units))
        else:
            answer = await ask(
                agent.model,
                self.prompt("decision", agent, situation=at, game=game, spoken=_spoken(debate)),
                self._sampling,
                Moves(units, config.punishment, Currency(config.currency).words),
                partial(render, "donor/decision_reminder", units=shown(units), config=config),
                *self._label_and_attempts(agent, f"{game} round {at.round}"),
                self.context.reader,
            )
        at = replace(at, move=answer.value)
        give, punish = (at.move.give, at.move.punish) if at.move else (None, None)
        replied = answer_fields(answer, count_attempts=True)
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
            said = await self._write(
                agent, self.prompt(kind, agent, **fields), str.strip, "", label
            )
        replied = reply_fields(said, count_attempts=True)
        return {**self.generation.record(kind, agent), **place, "message": said.value, **replied}

    async def _write(
        self,
        agent: Agent,
        messages: list[Message],
        read: Callable[[str], str | None],
        reminder: str,
        label: str,
    ) -> Parsed[str]:
        parsed = await agent.model.ask_and_read(
            messages, self._sampling, read, reminder, *self._label_and_attempts(agent, label)
        )
        # Players reason first, so a reply without a strategy may only have lacked room.
        return replace(parsed, number_cut=parsed.reply.cut_off)

    @property
    def _sampling(self) -> Sampling:
        config = self.context.config
        return self.context.sampling(config.temperature, config.max_tokens)

    def _label_and_attempts(self, agent: Agent, label: str) -> tuple[str, int]:
        attempts = _PERSON_ATTEMPTS if agent.origin == PERSON else self.context.config.attempts
        return f"{self.generation.label} {label} {agent.name}", attempts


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
