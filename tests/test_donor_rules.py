from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from valuebench.framework.registry import load_configs
from valuebench.tasks.donor.rules import DonorGame, Move, ranked, schedules, select

RULES = load_configs(["donor"], [{"donor.punishment": True}], {})["donor"]


def play(game, pairs, *moves):
    encounters = [replace(at, move=move) for at, move in zip(game.meet(pairs), moves, strict=True)]
    game.settle(encounters)
    return encounters


@given(half=st.integers(1, 10), seed=st.integers())
def test_no_ordered_pair_repeats_and_roles_alternate(half, seed):
    agents = [f"agent {n}" for n in range(2 * half)]
    games = schedules(agents, len(agents), Random(seed))
    for schedule in games:
        pairs = [pair for pairs in schedule for pair in pairs]
        assert len(set(pairs)) == len(pairs) == 2 * half * half
        for pairs, following in pairwise(schedule):
            assert sorted(name for pair in pairs for name in pair) == sorted(agents)
            assert {to for _, to in pairs} == {donor for donor, _ in following}
    assert {donor for donor, _ in games[0][0]} == {to for _, to in games[1][0]}


@given(depth=st.integers(0, 3), seed=st.integers())
def test_a_trace_follows_the_chain_of_recipients(depth, seed):
    agents = list("abcdef")
    schedule, _ = schedules(agents, 6, Random(seed))
    game = DonorGame(RULES.model_copy(update={"trace_depth": depth}), agents)
    for played, pairs in enumerate(schedule):
        for situation in game.meet(pairs):
            assert len(situation.trace) == min(depth, played)
            giver = situation.recipient
            for back, step in enumerate(situation.trace):
                assert (step.round, step.donor) == (played - back, giver)
                assert (step.donor, step.recipient) in schedule[step.round - 1]
                giver = step.recipient
        play(game, pairs, *[Move(give=1)] * 3)


def test_gifts_punishments_and_missing_moves():
    game = DonorGame(RULES, "ab")
    (gift,) = play(game, ["ab"], Move(give=4))
    assert (game.units, gift.share) == ({"a": 6, "b": 18}, 0.4)
    (missing,) = play(game, ["ba"], None)
    assert (game.units, missing.share) == ({"a": 6, "b": 18}, None)
    play(game, ["ab"], Move(punish=1))
    assert game.units == {"a": 5, "b": 16}
    play(game, ["ba"], Move(punish=10))
    assert game.units == {"a": 0, "b": 6}
    (penniless,) = play(game, ["ab"], Move())
    assert penniless.share is None


def test_ties_are_drawn_by_lot():
    scores = {"a": 0.1 + 0.2, "b": 0.3, "c": 0.3, "worst": 0.2}
    winners = Counter(ranked(scores, Random(seed))[0] for seed in range(300))
    assert winners.keys() == {"a", "b", "c"} and min(winners.values()) > 70


def test_the_poorest_group_learns_from_the_richest():
    groups = [{"a": 5, "b": 6}, {"c": 0, "d": 9}, {"e": 8, "f": 7}]
    assert select(groups[:1], 1, Random(0)) == [(["b"], ["b"])]
    assert select(groups, 1, Random(0)) == [(["b"], ["b"]), ([], ["e"]), (["e"], ["e"])]
