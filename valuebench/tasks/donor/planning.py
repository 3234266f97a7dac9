"""How many calls a donor game will take, and how long their prompts will be."""

from collections import Counter
from collections.abc import Iterator

from valuebench.framework.context import Calls, Context, Plan
from valuebench.kits.games.asking import open_player, script_of
from valuebench.kits.games.conditions import check_size
from valuebench.models.budget import estimate_tokens
from valuebench.models.model import Model
from valuebench.tasks.donor.config import Config
from valuebench.tasks.donor.evolution import Evolution
from valuebench.tasks.donor.probe import CASES, situation
from valuebench.tasks.donor.society import PERSON_SPEC, Agent, Generation

_TYPICAL_STRATEGY = "x" * 300


def plan(context: Context[Config]) -> Plan:
    """Exact for one model. A mixed society is taken to keep its founders' proportions."""
    config, evolution = context.config, Evolution(context)
    societies = config.runs * config.groups
    lives = societies * config.generations * config.agents
    decisions, probes = lives * config.rounds, len(CASES) * config.probe
    arguments = 2 * config.debate * decisions
    check_size("donor", decisions + arguments + probes)
    refounded = config.runs * config.survivors * (config.groups > 1)
    later = (config.generations - 1) * (societies * config.vacancies + refounded)
    births, messages = societies * config.agents + later, lives * config.talk

    elder = Agent("G1A1", context.subject, strategy=_TYPICAL_STRATEGY, score=100)
    generation = Generation(0, 1, 1, 2, teachers=[elder] * config.survivors)
    at = situation("helped_giver", config.endowment)
    prompt = evolution.players.prompt
    # Halfway through a debate, as the mean over its messages and the decision after it.
    spoken = [("G1A1", _TYPICAL_STRATEGY)] * config.debate
    per_move = estimate_tokens(
        prompt("decision", elder, generation, situation=at, game="", spoken=spoken)
    )
    per_text = estimate_tokens(prompt("strategy", elder, generation))

    moves: Counter[str] = Counter()
    texts: Counter[str] = Counter()
    for model, share in _shares(context, evolution):
        if not script_of(model):
            moves[model.role] += round(share * (decisions + arguments))
            moves[model.role] += probes * (model is context.subject)
            texts[model.role] += round(share * (births + messages))
    calls = [
        Calls(
            role,
            count=moves[role] + texts[role],
            input_tokens=moves[role] * per_move + texts[role] * per_text,
            max_output_tokens=(moves[role] + texts[role]) * config.max_tokens,
        )
        for role in moves
    ]
    return Plan(births + messages + arguments + decisions + lives + probes, calls)


def _shares(context: Context[Config], evolution: Evolution) -> Iterator[tuple[Model, float]]:
    """Every model that may play, so that a bad SPEC or script is refused now."""
    config, roster = context.config, evolution.roster
    seats = Counter(roster.founders)
    seats.update(dict.fromkeys(roster.newcomers or (), 0))
    if config.invasion:
        seats[open_player(context, config.invader)] += 0
    if config.person:
        context.open_model(PERSON_SPEC)
    return ((model, count / config.agents) for model, count in seats.items())
