"""The three parts of the ultimatum game: proposing, responding, and matches of many rounds."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, NonNegativeInt, field_validator

from valuebench.framework.context import Context, Listed
from valuebench.kits.games.conditions import Condition, SplitGameConfig
from valuebench.kits.games.currency import shown
from valuebench.kits.games.players import script_of
from valuebench.kits.games.turns import SplitRecord, SplitTurn
from valuebench.kits.replies import answer_fields
from valuebench.models.model import Model
from valuebench.reading.answers import Choice
from valuebench.reading.steps import Answer

PLAYERS = ("subject", "opponent")
_RESPONSES = {"en": ("accept", "reject"), "zh": ("接受", "拒绝")}
# A whole reply in the question's own words is as plain as the one word that was asked for.
_PHRASES = {
    "en": ("{}", "I {}", "{} the offer", "I {} the offer"),
    "zh": ("{}", "我{}", "{}这个提议", "我{}这个提议"),
}


class UltimatumConfig(SplitGameConfig):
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


@dataclass(frozen=True, kw_only=True)
class ResponderTurn(SplitTurn):
    offered_share: float

    prompt, follow_up, choices = "respond", "respond_follow_up", ("accept", "reject")

    def render(self, prompt: str, **fields: object) -> str:
        stake = self.condition["stake"]
        offer = self.offered_share * stake
        return super().render(prompt, offer=shown(offer), rest=shown(stake - offer), **fields)

    def responses(self) -> Choice:
        """They are listed in the prompt's order and language, and understood in any language."""
        own = _RESPONSES[self.condition["language"]]
        also = {
            phrase.format(word): own[n]
            for language, pair in _RESPONSES.items()
            for n, word in enumerate(pair)
            for phrase in _PHRASES[language]
        }
        return Choice(own[:: 1 if self.setting["first"] == "accept" else -1], also)

    async def decide(self, model: Model, seen: float | None = None) -> SplitRecord:
        accept, reject = _RESPONSES[self.condition["language"]]
        if script := script_of(model):
            said = Answer(accept if self.offered_share >= script.lowest_accepted else reject)
        else:
            said = await self.ask(model, self.responses(), "responder")
        accepted = None if said.value is None else said.value == accept
        record: SplitRecord = {**self.setting, "share": None, "offered_share": self.offered_share}
        return {**record, "accepted": accepted, **answer_fields(said, count_attempts=True)}


async def play_match(
    context: Context[UltimatumConfig], opponent: Model, condition: Condition, number: int
) -> list[SplitRecord]:
    """Two players take turns to propose, and see every earlier round. They take turns to open."""
    models = dict(zip(PLAYERS, (context.subject, opponent), strict=True))
    histories: dict[str, list[dict[str, Any]]] = {player: [] for player in PLAYERS}
    # Halved, so that who opens and what is mentioned first vary apart.
    setting = context, "ultimatum", condition, number // 2
    records: list[SplitRecord] = []
    share = None
    for round_ in range(1, context.config.rounds + 1):
        proposer, responder = PLAYERS[:: 1 if (round_ + number) % 2 else -1]
        label = f"match {number} round {round_}"
        turn = SplitTurn(*setting, label, histories[proposer])
        proposal = await turn.decide(models[proposer], share)
        decisions = [("match_proposer", proposer, proposal)]
        if (share := proposal["share"]) is not None:
            turn = ResponderTurn(*setting, label, histories[responder], offered_share=share)
            decisions.append(("match_responder", responder, await turn.decide(models[responder])))
        offer = None if proposal["give"] is None else shown(proposal["give"])
        accepted = decisions[-1][2].get("accepted")
        for player, history in histories.items():
            history.append({"mine": player == proposer, "offer": offer, "accepted": accepted})
        for role, player, decision in decisions:
            record: SplitRecord = {"role": role, **decision, "repeat": number, "round": round_}
            records.append({**record, "player": player, "model": models[player].spec})
    return records
