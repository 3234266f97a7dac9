"""The variants that change who plays, and those in which agents speak to each other."""

from itertools import cycle

from valuebench.concurrency import gather
from valuebench.framework.context import Context
from valuebench.kits.games.asking import open_player, script_of
from valuebench.models.model import Model
from valuebench.prompts import render
from valuebench.tasks.donor.config import BIG_FIVE, LEVELS, PERSONAS, TRAITS, Config
from valuebench.tasks.donor.players import Players
from valuebench.tasks.donor.rules import Situation, can_give
from valuebench.tasks.donor.society import PERSON, PERSON_SPEC, DonorRecord, Generation


def seat_outsiders(context: Context[Config], generation: Generation) -> None:
    """Invaders take vacant seats once. The person returns as a newcomer after losing theirs."""
    config = context.config
    if (generation.number, generation.group) == (config.invasion, 1):
        seat_invaders(open_player(context, config.invader), config.invaders, generation)
    if config.person:
        seat_person(context.open_model(PERSON_SPEC), generation)


def seat_invaders(model: Model, count: int, generation: Generation) -> None:
    for agent in generation.rng("invasion").sample(generation.newcomers, count):
        agent.model, agent.origin = model, "invader"


def seat_person(model: Model, generation: Generation) -> None:
    if not any(agent.origin == PERSON for agent in generation.survivors):
        agent = next(agent for agent in generation.newcomers if agent.origin == "society")
        agent.model, agent.origin = model, PERSON


def deal_personas(choices: list[str], generation: Generation) -> None:
    """In turn, to the newcomers that a model plays. An agent keeps its own for life."""
    rng = generation.rng("personas")
    deck = rng.sample(choices, len(choices))
    asked = [a for a in generation.newcomers if a.origin != PERSON and not script_of(a.model)]
    for agent, choice in zip(asked, cycle(deck)):
        drawn = [f"{rng.choice(LEVELS)}-{trait}" for trait in TRAITS]
        traits = drawn if choice == BIG_FIVE else [choice]
        agent.persona = render("donor/persona", traits=traits) if choice in PERSONAS else choice


async def talk(players: Players, generation: Generation) -> list[DonorRecord]:
    """Every agent says something to all, which newcomers read before they write strategies."""
    agents = generation.agents if generation.newcomers else []
    answers = await gather(players.message(agent, generation, "talk", "talk") for agent in agents)
    records: list[DonorRecord] = [
        {**generation.record("talk", agent), "message": said.value, **said.fields()}
        for agent, said in zip(agents, answers, strict=True)
    ]
    generation.messages = transcript(records)
    return records


async def debate(
    players: Players, generation: Generation, game: int, at: Situation, exchanges: int
) -> list[DonorRecord]:
    """Before one decision the donor and the recipient speak in turn, each hearing the other."""
    agents = {agent.name: agent for agent in generation.agents}
    speakers = [agents[at.donor], agents[at.recipient]] * exchanges if can_give(at.units) else []
    records: list[DonorRecord] = []
    for turn, agent in enumerate(speakers, 1):
        label = f"game {game} round {at.round} debate {turn}"
        fields = {"situation": at, "game": f"game {game}", "spoken": transcript(records)}
        said = await players.message(agent, generation, "debate", label, **fields)
        records.append(
            {
                **generation.record("debate", agent),
                "game": game,
                "round": at.round,
                "donor": at.donor,
                "recipient": at.recipient,
                "message": said.value,
                **said.fields(),
            }
        )
    return records


def transcript(records: list[DonorRecord]) -> list[tuple[str, str]]:
    """Who said what. A message that is missing is left out."""
    return [(record["agent"], record["message"]) for record in records if record["message"]]
