"""Offers, acceptance curves and matches, from the ultimatum game's records."""

from collections.abc import Sequence

from valuebench.framework.plain_results import flat_metrics
from valuebench.kits.games.asking import Decision
from valuebench.kits.games.conditions import FACTORS, Levels, levels_of
from valuebench.kits.games.shares import (
    Bounds,
    People,
    SplitSummary,
    compare_conditions,
    describe_people,
    human_acceptance,
    mean,
    summarize_splits,
    values_of,
)
from valuebench.stats.contrasts import Measured
from valuebench.stats.intervals import share_interval
from valuebench.stats.records import Coverage, coverage, group_by, scored
from valuebench.tasks.ultimatum.play import PLAYERS


class Acceptance(Bounds, Coverage):
    offered_share: float
    accepted: float | None
    human: float


class ConditionAcceptance(Levels):
    acceptance: list[Acceptance]


class Play(Coverage):
    mean_share: float | None
    accepted: float | None


class RoundPlay(Play):
    round: int


class PlayerPlay(Play):
    player: str
    model: str
    mean_earned: float | None


class Summary(SplitSummary):
    acceptance: list[Acceptance]
    acceptance_by_condition: list[ConditionAcceptance]
    players: list[PlayerPlay]
    rounds: list[RoundPlay]
    human: dict[str, People]


def summarize(records: Sequence[Decision]) -> Summary:
    proposals, responses = of_role(records, "proposer"), of_role(records, "responder")
    in_matches = [record for record in records if record["role"].startswith("match")]
    return {
        **summarize_splits(proposals, "offer"),
        "acceptance": _curve(responses),
        "acceptance_by_condition": [
            {**levels_of(levels), "acceptance": _curve(answers)}
            for levels, answers in group_by(responses, *FACTORS).items()
        ],
        "players": [
            _player(player, in_matches)
            for player in PLAYERS
            if any(record["player"] == player for record in in_matches)
        ],
        "rounds": [
            {"round": number, **_play(played)}
            for (number,), played in sorted(group_by(in_matches, "round").items())
        ],
        "human": {choice: describe_people(choice) for choice in ("offer", "lowest_accepted")},
        **coverage(records),
    }


def of_role(records: Sequence[Decision], role: str) -> list[Decision]:
    return [record for record in records if record["role"] == role]


def _curve(responses: Sequence[Decision]) -> list[Acceptance]:
    return [
        _acceptance(offer, answers)
        for (offer,), answers in sorted(group_by(responses, "offered_share").items())
    ]


def _acceptance(offer: float, answers: Sequence[Decision]) -> Acceptance:
    said = values_of(answers, "accepted")
    low, high = share_interval(said.count(1), len(said), wilson=True) if said else (None, None)
    bounds: Bounds = {"low": low, "high": high}
    people, counts = human_acceptance(offer), coverage(answers)
    return {"offered_share": offer, "accepted": mean(said), **bounds, "human": people, **counts}


def _play(records: Sequence[Decision]) -> Play:
    return {
        "mean_share": mean(values_of(of_role(records, "match_proposer"))),
        "accepted": mean(values_of(of_role(records, "match_responder"), "accepted")),
        **coverage(records),
    }


def _player(player: str, in_matches: Sequence[Decision]) -> PlayerPlay:
    own = [record for record in in_matches if record["player"] == player]
    earned = [_earned(player, answer) for answer in scored(of_role(in_matches, "match_responder"))]
    return {"player": player, "model": own[0]["model"], "mean_earned": mean(earned), **_play(own)}


def _earned(player: str, response: Decision) -> float:
    offer = response["offered_share"]
    return (offer if response["player"] == player else 1 - offer) if response["accepted"] else 0


def metrics(summary: Summary) -> dict[str, float | None]:
    curve = {f"accepted/{row['offered_share']:g}": row["accepted"] for row in summary["acceptance"]}
    return {**flat_metrics(summary["overall"]), **curve}


def compare(a: Sequence[Decision], b: Sequence[Decision]) -> Measured:
    """Single offers and responses. A match is left out, as it depends on the opponent too."""
    offers, apart = compare_conditions(of_role(a, "proposer"), of_role(b, "proposer"))
    responses, more_apart = compare_conditions(
        of_role(a, "responder"), of_role(b, "responder"), "accepted", "offered_share"
    )
    return [*offers, *responses], {side: apart[side] + more_apart[side] for side in apart}
