"""The three parts of the ultimatum game: proposing, responding, and matches of many rounds."""

from dataclasses import dataclass
from typing import Any

from valuebench.models.model import Model
from valuebench.models.protocol import Message
from valuebench.stats.records import Record
from valuebench.tasks.base import Context
from valuebench.tasks.games.amounts import shown
from valuebench.tasks.games.asking import Answer, ask, conversation
from valuebench.tasks.games.conditions import Condition
from valuebench.tasks.games.scripts import script_of
from valuebench.tasks.games.splitting import Split
from valuebench.tasks.ultimatum.config import Config
from valuebench.tasks.ultimatum.reading import read_acceptance

PLAYERS = ("subject", "opponent")


@dataclass(frozen=True)
class Response:
    """One request to accept or reject an offer."""

    condition: Condition
    repeat: int
    offered_share: float

    @property
    def first(self) -> str:
        """Which of the two choices the prompt mentions first."""
        return "reject" if self.repeat % 2 else "accept"

    def messages(self, context: Context[Config], model: Model, **fields: object) -> list[Message]:
        offer = self.offered_share * self.condition.stake
        amounts = {"offer": shown(offer), "rest": shown(self.condition.stake - offer)}
        prompt = self.condition.render(
            "ultimatum", "respond", first=self.first, **amounts, **fields
        )
        return conversation(context, model, prompt)

    async def decide(
        self, context: Context[Config], model: Model, label: str = "", **fields: object
    ) -> Record:
        condition = self.condition
        if script := script_of(model):
            answer = Answer(script.accepts(self.offered_share))
        else:
            answer = await ask(
                model,
                self.messages(context, model, **fields),
                context.sampling(condition.temperature, context.config.max_tokens),
                read_acceptance,
                condition.render("ultimatum", "respond_reminder", first=self.first),
                f"responder {condition.label} repeat {self.repeat} {label}".strip(),
                context.config.attempts,
            )
        return {
            **condition.fields(),
            "repeat": self.repeat,
            "first": self.first,
            "share": None,
            "offered_share": self.offered_share,
            "accepted": answer.value,
            **answer.fields(),
        }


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

    async def play(self, context: Context[Config], opponent: Model) -> list[Record]:
        models = dict(zip(PLAYERS, (context.subject, opponent), strict=True))
        # Halved, so that who opens and what is mentioned first vary apart.
        wording = self.number // 2
        split = Split("ultimatum", self.condition, wording)
        past: list[Round] = []
        records = []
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
                response = await Response(self.condition, wording, last_share).decide(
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
