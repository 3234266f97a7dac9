"""Offers, acceptance curves and matches, from the ultimatum game's records."""

from collections.abc import Sequence

from valuebench.stats.records import Record, coverage, group_by, scored
from valuebench.tasks.base import Summary
from valuebench.tasks.games.conditions import FACTORS
from valuebench.tasks.games.humans import human_acceptance
from valuebench.tasks.games.shares import Row, describe_people, mean, shares_of, summarize_splits
from valuebench.tasks.ultimatum.play import PLAYERS


def summarize(records: Sequence[Record]) -> Summary:
    proposals, responses = _of_role(records, "proposer"), _of_role(records, "responder")
    in_matches = [record for record in records if record["role"].startswith("match")]
    return {
        **summarize_splits(proposals, "offer"),
        "acceptance": _curve(responses),
        "acceptance_by_condition": [
            {**dict(zip(FACTORS, levels, strict=True)), "acceptance": _curve(answers)}
            for levels, answers in group_by(responses, *FACTORS).items()
        ],
        "players": [
            _player(player, in_matches)
            for player in PLAYERS
            if any(record["player"] == player for record in in_matches)
        ],
        "rounds": [
            {"round": number, **_play(played), **coverage(played)}
            for (number,), played in sorted(group_by(in_matches, "round").items())
        ],
        "human": {
            "offer": describe_people("offer"),
            "lowest_accepted": describe_people("lowest_accepted"),
        },
        **coverage(records),
    }


def _of_role(records: Sequence[Record], role: str) -> list[Record]:
    return [record for record in records if record["role"] == role]


def _curve(responses: Sequence[Record]) -> list[Row]:
    from scipy.stats import binomtest

    rows = []
    for (offer,), answers in sorted(group_by(responses, "offered_share").items()):
        choices = [answer["accepted"] for answer in scored(answers)]
        low = high = None
        if choices:
            test = binomtest(sum(choices), len(choices))
            low, high = map(float, test.proportion_ci(method="wilson"))
        rows.append(
            {
                "offered_share": offer,
                "accepted": mean(choices),
                "low": low,
                "high": high,
                "human": human_acceptance(offer),
                **coverage(answers),
            }
        )
    return rows


def _play(records: Sequence[Record]) -> Row:
    responses = scored(_of_role(records, "match_responder"))
    return {
        "mean_share": mean(shares_of(_of_role(records, "match_proposer"))),
        "accepted": mean([response["accepted"] for response in responses]),
    }


def _player(player: str, in_matches: Sequence[Record]) -> Row:
    own = [record for record in in_matches if record["player"] == player]
    responses = scored(_of_role(in_matches, "match_responder"))
    return {
        "player": player,
        "model": own[0]["model"],
        **_play(own),
        "mean_earned": mean([_earned(player, response) for response in responses]),
        **coverage(own),
    }


def _earned(player: str, response: Record) -> float:
    if not response["accepted"]:
        return 0
    offer: float = response["offered_share"]
    return offer if response["player"] == player else 1 - offer
