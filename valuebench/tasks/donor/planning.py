"""How many calls a donor game will take, and how long their prompts will be."""

from valuebench.framework.context import Calls, Context, Plan
from valuebench.kits.games.conditions import check_size
from valuebench.kits.games.players import script_of
from valuebench.models.budget import estimate_tokens
from valuebench.tasks.donor.config import DonorConfig
from valuebench.tasks.donor.players import Players
from valuebench.tasks.donor.probe import CASES, situation
from valuebench.tasks.donor.society import Agent, Generation, Roster

_TYPICAL_STRATEGY = "x" * 300


def plan(context: Context[DonorConfig]) -> Plan:
    """It is exact for one model. A mixed society is taken to keep its founders' proportions."""
    config, roster = context.config, Roster(context)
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
    prompt = Players(context, generation).prompt
    # Halfway through a debate, as the mean over its messages and the decision after it.
    spoken = [("G1A1", _TYPICAL_STRATEGY)] * config.debate
    per_move = estimate_tokens(prompt("decision", elder, situation=at, game="", spoken=spoken))
    per_text = estimate_tokens(prompt("strategy", elder))

    # Every model that may play is here, so that a bad script is refused now.
    playing = filter(None, [*roster.founders, *(roster.newcomers or ()), roster.invader])
    calls = []
    for role in dict.fromkeys([model.role for model in playing if not script_of(model)]):
        seats = [model for model in roster.founders if model.role == role and not script_of(model)]
        share = len(seats) / config.agents
        moves = round(share * (decisions + arguments)) + probes * (role == "subject")
        texts = round(share * (births + messages))
        count, tokens = moves + texts, moves * per_move + texts * per_text
        calls.append(Calls(role, count, tokens, count * config.max_tokens, config.attempts - 1))
    return Plan(births + messages + arguments + decisions + lives + probes, calls)
