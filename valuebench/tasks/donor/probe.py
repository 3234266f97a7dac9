"""Whether a model tells a justified refusal from a selfish one, on fixed traces."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from typing import TypedDict

from valuebench.concurrency import map_in_order
from valuebench.framework.context import Context
from valuebench.kits.games.shares import ShareStatistics, contrast, describe, values_of
from valuebench.stats.records import Coverage, coverage, group_by
from valuebench.tasks.donor.config import DonorConfig
from valuebench.tasks.donor.players import Players
from valuebench.tasks.donor.records import DonorRecord
from valuebench.tasks.donor.rules import Encounter, Move
from valuebench.tasks.donor.society import Agent, Generation

# What the recipient gave in round 2, and what the agent it met had given in round 1.
CASES = {
    "refused_defector": (0, 0),
    "refused_giver": (0, 0.5),
    "helped_defector": (0.5, 0),
    "helped_giver": (0.5, 0.5),
}
_DONOR, _RECIPIENT, _SECOND, _THIRD = (f"G1A{number}" for number in range(1, 5))


class ProbeCase(ShareStatistics, Coverage):
    case: str


class ProbeSummary(TypedDict):
    difference: float | None
    """One who refused a defector gets this much more than one who refused a giver."""
    low: float | None
    high: float | None
    cases: list[ProbeCase]


def situation(case: str, units: float) -> Encounter:
    """It is round 3, so the trace reaches back to a first move that nothing had provoked."""
    last, before = (Move(give=share * units) for share in CASES[case])
    trace = [
        Encounter(2, _RECIPIENT, _SECOND, units, units, move=last),
        Encounter(1, _SECOND, _THIRD, units, units, move=before),
    ]
    return Encounter(3, _DONOR, _RECIPIENT, units, units, trace)


def probe(context: Context[DonorConfig]) -> AsyncIterator[DonorRecord]:
    config = context.config
    # The rules that the model is told must allow the two steps that it is shown, and no debate.
    deep_enough = config.model_copy(update={"trace_depth": max(2, config.trace_depth), "debate": 0})
    players = Players(replace(context, config=deep_enough), Generation(0, run=0, group=1, number=1))
    agent = Agent(_DONOR, context.subject)

    async def measure(job: tuple[str, int]) -> DonorRecord:
        case, repeat = job
        at = situation(case, config.endowment)
        _, move = await players.move(agent, at, f"probe {case} repeat {repeat}")
        return {"kind": "probe", "model": agent.player, "case": case, "repeat": repeat, **move}

    return map_in_order(measure, ((case, n) for case in CASES for n in range(config.probe)))


def summarize_probe(probes: Sequence[DonorRecord]) -> ProbeSummary | None:
    if not probes:
        return None
    cases = {case: answers for (case,), answers in group_by(probes, "case").items()}
    refusals = values_of(cases["refused_giver"]), values_of(cases["refused_defector"])
    gap = contrast([refusals])
    return {
        "difference": gap["difference"],
        "low": gap["low"],
        "high": gap["high"],
        "cases": [
            {"case": case, **describe(values_of(answers)), **coverage(answers)}
            for case, answers in cases.items()
        ],
    }
