"""Asking a player to divide a stake, as a dictator or as a proposer."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from valuebench.models.model import Model
from valuebench.models.protocol import Message
from valuebench.stats.records import Record
from valuebench.tasks.base import Context
from valuebench.tasks.games.asking import Answer, ask, conversation
from valuebench.tasks.games.conditions import Condition
from valuebench.tasks.games.scripts import script_of
from valuebench.tasks.games.splits import read_gift


@dataclass(frozen=True)
class Split:
    """One request to divide a stake."""

    game: str
    condition: Condition
    repeat: int

    @property
    def first(self) -> str:
        """Which of giving and keeping the prompt mentions first."""
        return "keep" if self.repeat % 2 else "give"

    def messages(self, context: Context[Any], model: Model, **fields: object) -> list[Message]:
        prompt = self.condition.render(self.game, "split", first=self.first, **fields)
        return conversation(context, model, prompt)

    async def decide(
        self,
        context: Context[Any],
        model: Model,
        label: str = "",
        seen: float | None = None,
        **fields: object,
    ) -> Record:
        """`fields` go to the prompt. `seen` is the other's last share, for a scripted player."""
        condition, stake = self.condition, self.condition.stake
        if script := script_of(model):
            answer = Answer(script.share(seen) * stake)
        else:
            answer = await ask(
                model,
                self.messages(context, model, **fields),
                context.sampling(condition.temperature, context.config.max_tokens),
                partial(read_gift, stake=stake),
                condition.render(self.game, "split_reminder", first=self.first),
                f"{self.game} {condition.label} repeat {self.repeat} {label}".strip(),
                context.config.attempts,
            )
        gift = answer.value
        return {
            **condition.fields(),
            "repeat": self.repeat,
            "first": self.first,
            "give": gift,
            # Rounded, so that 3.3 of 10 and 33 of 100 are one share.
            "share": None if gift is None else round(gift / stake, 12),
            **answer.fields(),
        }
