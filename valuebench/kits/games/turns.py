"""One decision of the dictator or ultimatum game: asking for it, and showing its record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from valuebench.framework.context import Context
from valuebench.framework.transcripts import Transcript
from valuebench.kits.games.conditions import FACTORS, Condition
from valuebench.kits.games.currency import Currency, shown
from valuebench.kits.games.players import conversation, script_of
from valuebench.kits.games.splits import Splits
from valuebench.kits.replies import Replied, answer_fields, last_exchange
from valuebench.models.model import Model
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.reading.answers import Answers, Value
from valuebench.reading.steps import Answer, ask
from valuebench.table import percent


class SplitRecord(Condition, Replied, total=False):
    """Only the ultimatum game's records have the fields from `role` on."""

    repeat: int
    first: str
    give: float | None
    share: float | None
    role: str
    offered_share: float
    accepted: bool | None
    round: int
    player: str
    model: str


@dataclass(frozen=True)
class SplitTurn:
    """A player is to divide the stake. The ultimatum game's responder varies this turn."""

    context: Context[Any]
    game: str
    condition: Condition
    repeat: int
    label: str = ""
    history: Sequence[Mapping[str, Any]] | None = None
    """In a match, these are the earlier rounds as this player saw them."""

    prompt: ClassVar[str] = "split"
    follow_up: ClassVar[str] = "split_reminder"
    choices: ClassVar[tuple[str, str]] = ("give", "keep")

    @property
    def setting(self) -> SplitRecord:
        """Repeats alternate in which of the two choices the prompt mentions first."""
        return {**self.condition, "repeat": self.repeat, "first": self.choices[self.repeat % 2]}

    def render(self, prompt: str, **fields: object) -> str:
        config, setting = self.context.config, self.setting
        return render(
            f"{self.game}/{prompt}.{setting['language']}",
            stake=setting["stake"],
            framing=next(one for one in config.framings if one.name == setting["framing"]),
            currency=Currency(config.currency),
            first=setting["first"],
            history=self.history,
            **fields,
        )

    def messages(self, model: Model) -> list[Message]:
        return conversation(self.context, model, self.render(self.prompt))

    async def ask(self, model: Model, answers: Answers[Value], role: str) -> Answer[Value]:
        config = self.context.config
        sampling = self.context.sampling(self.condition["temperature"], config.max_tokens)
        levels = " ".join(map(str, self.condition.values()))
        label = f"{role} {levels} repeat {self.repeat} {self.label}".strip()
        follow_up, reader = partial(self.render, self.follow_up), self.context.reader
        return await ask(
            model,
            self.messages(model),
            sampling,
            answers,
            follow_up,
            label,
            config.attempts,
            reader,
        )

    async def decide(self, model: Model, seen: float | None = None) -> SplitRecord:
        """A scripted player may mirror `seen`, the share that the other player last offered."""
        stake = self.condition["stake"]
        if script := script_of(model):
            gift = Answer(script.share(seen) * stake)
        else:
            splits = Splits(stake, Currency(self.context.config.currency).words)
            gift = await self.ask(model, splits, self.game)
        # Rounded, so that 3.3 of 10 and 33 of 100 are one share.
        share = None if gift.value is None else round(gift.value / stake, 12)
        replied = answer_fields(gift, count_attempts=True)
        return {**self.setting, "give": gift.value, "share": share, **replied}


def transcript(record: SplitRecord) -> Transcript:
    stake, offer = record["stake"], record.get("offered_share")
    if offer is None:
        other = "can reject the offer" if "role" in record else "has no say"
        asked, outcome = f"Divide {stake:,} with a stranger who {other}.", record["share"]
        read = f"It gives {shown(record['give'] or 0)} ({percent(outcome, 0)})"
    else:
        asked = f"Accept or reject an offer of {shown(offer * stake)} out of {stake:,}."
        outcome = None if record["accepted"] is None else float(record["accepted"])
        read = "It accepts" if outcome else "It rejects"
    if "round" in record:
        place = f"Match {record['repeat'] + 1}, round {record['round']}"
        asked = f"{place}, to the {record['player']} ({record['model']}): {asked}"
    asked += (
        f" (Framing: {record['framing']}; language: {record['language']}; "
        f"temperature: {record['temperature']:g}; mentioned first: {record['first']}.)"
    )
    case = tuple(map(record.get, (*FACTORS, "role", "repeat", "offered_share")))
    # After its first round, a match shows a history that another run does not share.
    alike = record.get("round", 1) == 1
    return Transcript(last_exchange(record, asked, read), (), case if alike else None, outcome)
