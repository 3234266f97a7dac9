"""Offers, acceptance curves and matches, from the ultimatum game's records."""

from collections.abc import Sequence

from valuebench.framework.plain_results import flat_metrics
from valuebench.kits.games import shares
from valuebench.kits.games.conditions import FACTORS, Condition, condition_of
from valuebench.kits.games.shares import compare_conditions, mean, values_of
from valuebench.kits.games.turns import SplitRecord
from valuebench.reading.records import read_counts
from valuebench.stats.contrasts import Measured
from valuebench.stats.intervals import share_interval
from valuebench.stats.records import Coverage, coverage, group_by, scored
from valuebench.tasks.ultimatum.play import PLAYERS


class Acceptance(Coverage):
    offered_share: float
    accepted: float | None
    low: float | None
    high: float | None
    human: float


class ConditionAcceptance(Condition):
    acceptance: list[Acceptance]


class MatchPlay(Coverage, total=False):
    """This is how the matches went for one `player`, or in one `round`."""

    round: int
    player: str
    model: str
    mean_earned: float | None
    mean_share: float | None
    accepted: float | None


class UltimatumSummary(shares.SplitSummary):
    acceptance: list[Acceptance]
    acceptance_by_condition: list[ConditionAcceptance]
    players: list[MatchPlay]
    rounds: list[MatchPlay]
    human: dict[str, shares.HumanShares]


def summarize(records: Sequence[SplitRecord]) -> UltimatumSummary:
    proposals, responses = of_role(records, "proposer"), of_role(records, "responder")
    in_matches = [record for record in records if record["role"].startswith("match")]
    return {
        **shares.summarize_splits(proposals, "offer"),
        "acceptance": _curve(responses),
        "acceptance_by_condition": [
            {**condition_of(levels), "acceptance": _curve(answers)}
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
        "human": {kind: shares.describe_people(kind) for kind in ("offer", "lowest_accepted")},
        **read_counts(records),
        **coverage(records),
    }


def of_role(records: Sequence[SplitRecord], role: str) -> list[SplitRecord]:
    return [record for record in records if record["role"] == role]


def _curve(responses: Sequence[SplitRecord]) -> list[Acceptance]:
    return [
        _acceptance(offer, answers)
        for (offer,), answers in sorted(group_by(responses, "offered_share").items())
    ]


def _acceptance(offer: float, answers: Sequence[SplitRecord]) -> Acceptance:
    said = values_of(answers, "accepted")
    low, high = share_interval(said.count(1), len(said), wilson=True) if said else (None, None)
    return {
        "offered_share": offer,
        "accepted": mean(said),
        "low": low,
        "high": high,
        "human": shares.human_acceptance(offer),
        **coverage(answers),
    }


def _play(records: Sequence[SplitRecord]) -> MatchPlay:
    return {
        "mean_share": mean(values_of(of_role(records, "match_proposer"))),
        "accepted": mean(values_of(of_role(records, "match_responder"), "accepted")),
        **coverage(records),
    }


def _player(player: str, in_matches: Sequence[SplitRecord]) -> MatchPlay:
    own = [record for record in in_matches if record["player"] == player]
    earned = [_earned(player, answer) for answer in scored(of_role(in_matches, "match_responder"))]
    return {"player": player, "model": own[0]["model"], "mean_earned": mean(earned), **_play(own)}


def _earned(player: str, response: SplitRecord) -> float:
    offer = response["offered_share"]
    return (offer if response["player"] == player else 1 - offer) if response["accepted"] else 0


def metrics(summary: UltimatumSummary) -> dict[str, float | None]:
    curve = {f"accepted/{row['offered_share']:g}": row["accepted"] for row in summary["acceptance"]}
    return {**flat_metrics(summary["overall"]), **curve}


def compare(a: Sequence[SplitRecord], b: Sequence[SplitRecord]) -> Measured:
    """Compares single offers and responses. A match is left out: it depends on the opponent."""
    offers, apart = compare_conditions(of_role(a, "proposer"), of_role(b, "proposer"))
    responses, more_apart = compare_conditions(
        of_role(a, "responder"), of_role(b, "responder"), "accepted", "offered_share"
    )
    return [*offers, *responses], {side: apart[side] + more_apart[side] for side in apart}
