"""Asking agents for their strategies, their words and their moves."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from valuebench.framework.context import Context
from valuebench.kits.games.amounts import shown
from valuebench.kits.games.asking import Answer, Reader, Value, ask, conversation, script_of
from valuebench.kits.games.currency import Currency
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.tasks.donor.config import Config
from valuebench.tasks.donor.reading import read_move, read_strategy
from valuebench.tasks.donor.rules import Encounter, Move, Situation, can_give
from valuebench.tasks.donor.society import PERSON, Agent, Generation

# A slip of the finger should not cost a person their move.
_PERSON_ATTEMPTS = 10


class Players:
    """An agent follows its script if it has one. Otherwise its model is asked."""

    def __init__(self, context: Context[Config]) -> None:
        self._context = context
        self._config = context.config
        self._currency = Currency(context.config.currency)

    async def strategy(self, agent: Agent, generation: Generation) -> Answer[str]:
        if script := script_of(agent.model):
            return Answer(script.strategy)
        prompt = self.prompt("strategy", agent, generation)
        reminder = render("donor/strategy_reminder")
        return await self._ask(
            agent, prompt, read_strategy, reminder, f"{generation.label} strategy"
        )

    async def message(
        self, agent: Agent, generation: Generation, name: str, label: str, **fields: Any
    ) -> Answer[str]:
        if script := script_of(agent.model):
            return Answer(script.strategy)
        prompt = self.prompt(name, agent, generation, **fields)
        # Any text is a message, so there is nothing to be reminded of.
        return await self._ask(agent, prompt, str.strip, "", f"{generation.label} {label}")

    async def move(
        self,
        agent: Agent,
        generation: Generation,
        situation: Situation,
        label: str,
        spoken: Sequence[tuple[str, str]] = (),
    ) -> Answer[Move]:
        units, punishment = situation.units, self._config.punishment
        if not can_give(units):
            return Answer(Move())
        if script := script_of(agent.model):
            seen = situation.trace[0].share if situation.trace else None
            return Answer(Move(give=script.share(seen) * units))
        return await self._ask(
            agent,
            self.prompt(
                "decision", agent, generation, situation=situation, game=label, spoken=spoken
            ),
            self._currency.reader(partial(read_move, units=units, punishment=punishment)),
            render("donor/decision_reminder", units=shown(units), config=self._config),
            f"{generation.label} {label} round {situation.round}",
        )

    def prompt(
        self, name: str, agent: Agent, generation: Generation, **fields: Any
    ) -> list[Message]:
        shared = {"config": self._config, "currency": self._currency, "agent": agent}
        shared |= {"shown": shown, "spent": _spent}
        rules = render("donor/rules", **shared)
        return conversation(
            self._context,
            agent.model,
            render(f"donor/{name}", generation=generation, **shared, **fields),
            "\n\n".join(filter(None, (agent.persona, rules))),
        )

    async def _ask(
        self,
        agent: Agent,
        messages: list[Message],
        read: Reader[Value],
        reminder: str,
        label: str,
    ) -> Answer[Value]:
        config = self._config
        sampling = self._context.sampling(config.temperature, config.max_tokens)
        attempts = _PERSON_ATTEMPTS if agent.origin == PERSON else config.attempts
        return await ask(
            agent.model, messages, sampling, read, reminder, f"{label} {agent.name}", attempts
        )


def _spent(encounter: Encounter) -> str | None:
    """The share that a donor spent, as a trace gives it. None if it had nothing."""
    if encounter.move is None or not can_give(encounter.units):
        return None
    share = (encounter.move.give + encounter.move.punish) / encounter.units
    # A small gift must not read as a refusal.
    return "under 1%" if 0 < share < 0.01 else f"{share:.0%}"
