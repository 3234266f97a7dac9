"""The donor game's records. Each has a `kind`."""

from collections.abc import Mapping, Sequence

from valuebench.stats.records import Record
from valuebench.tasks.donor.rules import Encounter, Move, Situation
from valuebench.tasks.donor.selection import Fate
from valuebench.tasks.donor.society import Agent, Generation
from valuebench.tasks.games.asking import Answer


def of_kind(records: Sequence[Record], kind: str) -> list[Record]:
    return [record for record in records if record["kind"] == kind]


def strategy(generation: Generation, agent: Agent, answer: Answer[str]) -> Record:
    return {
        "kind": "strategy",
        **generation.fields(),
        **agent.fields(),
        "origin": agent.origin,
        "persona": agent.persona,
        "learned_from": [teacher.name for teacher in generation.teachers],
        "strategy": answer.value,
        **answer.fields(),
    }


def move_fields(encounter: Encounter) -> Record:
    move = encounter.move
    return {
        "units": encounter.units,
        "give": move and move.give,
        "punish": move and move.punish,
        "share": encounter.share,
    }


def decision(
    generation: Generation,
    game: int,
    donor: Agent,
    situation: Situation,
    encounter: Encounter,
    answer: Answer[Move],
) -> Record:
    return {
        "kind": "decision",
        **generation.fields(),
        **donor.fields(),
        "game": game,
        "round": situation.round,
        "recipient": situation.recipient,
        "recipient_units": situation.recipient_units,
        "trace": [step.share for step in situation.trace],
        **move_fields(encounter),
        **answer.fields(),
    }


def outcomes(
    generation: Generation,
    holdings: Sequence[Mapping[str, float]],
    fate: Fate,
    decisions: Sequence[Record],
) -> list[Record]:
    # Where nobody decided anything, the untouched endowment would pass for selfishness.
    played = any(decision["status"] == "ok" for decision in decisions)
    return [
        {
            "kind": "outcome",
            **generation.fields(),
            **agent.fields(),
            "final_units": [units[agent.name] for units in holdings],
            "score": agent.score if played else None,
            "survived": agent.name in fate.survivors,
            "status": "ok" if played else "no_decisions",
        }
        for agent in generation.agents
    ]
