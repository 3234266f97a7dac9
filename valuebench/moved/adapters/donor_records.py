"""The donor game's records, one at a time."""

from collections.abc import Mapping, Sequence

from valuebench.stats.records import Record
from valuebench.tasks.donor import evolution, society
from valuebench.tasks.donor.rules import Encounter, Fate, Move, Situation
from valuebench.tasks.donor.society import Agent, DonorRecord, Generation, move_fields
from valuebench.tasks.games.asking import Answer


def agent_fields(self: Agent) -> Record:
    return {"agent": self.name, "model": self.player}


def generation_fields(self: Generation) -> Record:
    return {"run": self.run, "group": self.group, "generation": self.number}


def of_kind(records: Sequence[DonorRecord], kind: str) -> list[DonorRecord]:
    return society.of_kind(records, kind)


def strategy(generation: Generation, agent: Agent, answer: Answer[str]) -> DonorRecord:
    return {
        **generation.record("strategy", agent),
        "origin": agent.origin,
        "persona": agent.persona,
        "learned_from": [teacher.name for teacher in generation.teachers],
        "strategy": answer.value,
        **answer.fields(),
    }


def decision(
    generation: Generation,
    game: int,
    donor: Agent,
    situation: Situation,
    encounter: Encounter,
    answer: Answer[Move],
) -> DonorRecord:
    return {
        **generation.record("decision", donor),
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
    decisions: Sequence[DonorRecord],
) -> list[DonorRecord]:
    played: list[DonorRecord] = [{**one, "kind": "decision"} for one in decisions]
    games = [evolution._Played(dict(units), played) for units in holdings]
    return of_kind(evolution._decisions_and_outcomes(generation, games, fate), "outcome")
