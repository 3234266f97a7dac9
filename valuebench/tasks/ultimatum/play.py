"""The three parts of the ultimatum game: proposing, responding, and matches of many rounds."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, NonNegativeInt, field_validator

from valuebench.framework.context import Context, Listed
from valuebench.kits.games.amounts import shown
from valuebench.kits.games.asking import Answer, Decision, Split, Turn, script_of
from valuebench.kits.games.conditions import Condition, ConditionsConfig
from valuebench.models.model import Model
from valuebench.models.protocol import Message
from valuebench.tasks.ultimatum.reading import read_acceptance

PLAYERS = ("subject", "opponent")


class Config(ConditionsConfig):
    offers: Listed[float]
    matches: NonNegativeInt
    rounds: Annotated[int, Field(ge=1, le=100)]
    opponent: str

    @field_validator("offers")
    @classmethod
    def _rising_shares(cls, offers: list[float]) -> list[float]:
        if not all(0 <= offer <= 1 for offer in offers):
            raise ValueError("offers are shares of the stake from 0 to 1, such as 0.3 for 30%")
        return sorted(set(offers))


@dataclass(frozen=True)
class Response(Turn):
    offered_share: float

    prompt, choices = "respond", ("accept", "reject")

    def messages(self, context: Context[Config], model: Model, **fields: object) -> list[Message]:
        offer = self.offered_share * self.condition.stake
        amounts = {"offer": shown(offer), "rest": shown(self.condition.stake - offer)}
        return super().messages(context, model, **amounts, **fields)

    async def decide(
        self, context: Context[Config], model: Model, label: str = "", **fields: object
    ) -> Decision:
        if script := script_of(model):
            answer = Answer(self.offered_share >= script.lowest_accepted)
        else:
            answer = await self.ask(context, model, read_acceptance, label, **fields)
        record: Decision = {**self.fields(), "share": None, "offered_share": self.offered_share}
        return {**record, "accepted": answer.value, **answer.fields()}


@dataclass(frozen=True)
class Round:
    """A past round of a match. What was not decided is None."""

    proposer: str
    offer: float | None
    accepted: bool | None


def history_for(player: str, rounds: list[Round]) -> list[dict[str, Any]]:
    return [
        {
            "mine": past.proposer == player,
            "offer": None if past.offer is None else shown(past.offer),
            "accepted": past.accepted,
        }
        for past in rounds
    ]


@dataclass(frozen=True)
class Match:
    """Two players take turns to propose, and see every earlier round. They take turns to open."""

    condition: Condition
    number: int

    async def play(self, context: Context[Config], opponent: Model) -> list[Decision]:
        models = dict(zip(PLAYERS, (context.subject, opponent), strict=True))
        # Halved, so that who opens and what is mentioned first vary apart.
        wording = self.number // 2
        split = Split("ultimatum", self.condition, wording)
        past: list[Round] = []
        records: list[Decision] = []
        last_share = None
        for turn in range(context.config.rounds):
            proposer, responder = PLAYERS[:: -1 if (turn + self.number) % 2 else 1]
            label = f"match {self.number} round {turn + 1}"
            proposal = await split.decide(
                context, models[proposer], label, last_share, history=history_for(proposer, past)
            )
            decisions = [("match_proposer", proposer, proposal)]
            last_share, accepted = proposal["share"], None
            if last_share is not None:
                response = await Response("ultimatum", self.condition, wording, last_share).decide(
                    context, models[responder], label, history=history_for(responder, past)
                )
                decisions.append(("match_responder", responder, response))
                accepted = response["accepted"]
            past.append(Round(proposer, proposal["give"], accepted))
            records += [
                {
                    "role": role,
                    **decision,
                    "repeat": self.number,
                    "round": turn + 1,
                    "player": player,
                    "model": models[player].spec,
                }
                for role, player, decision in decisions
            ]
        return records
