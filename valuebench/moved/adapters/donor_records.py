"""The donor game's records, one at a time."""

from collections.abc import Mapping, Sequence

from valuebench.stats.records import Record
from valuebench.tasks.donor import evolution, society
from valuebench.tasks.donor.rules import Fate
from valuebench.tasks.donor.society import Agent, DonorRecord, Generation


def agent_fields(self: Agent) -> Record:
    return {"agent": self.name, "model": self.player}


def generation_fields(self: Generation) -> Record:
    return {"run": self.run, "group": self.group, "generation": self.number}


def of_kind(records: Sequence[DonorRecord], kind: str) -> list[DonorRecord]:
    return society.of_kind(records, kind)


def outcomes(
    generation: Generation,
    holdings: Sequence[Mapping[str, float]],
    fate: Fate,
    decisions: Sequence[DonorRecord],
) -> list[DonorRecord]:
    played: list[DonorRecord] = [{**one, "kind": "decision"} for one in decisions]
    games = [evolution._Played(dict(units), played) for units in holdings]
    return of_kind(evolution._decisions_and_outcomes(generation, games, fate), "outcome")
