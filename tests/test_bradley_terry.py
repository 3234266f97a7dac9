from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from valuebench.stats.bradley_terry import Contests, fit
from valuebench.stats.firmness import equally_firm


def simulated(strengths, per_pair, random, position=0.5):
    a, b = np.array(list(combinations(range(len(strengths)), 2)) * per_pair).T
    # One draw decides both orders, as a dilemma's own slant does.
    chances = expit((strengths[a] - strengths[b])[:, None] + [position, -position])
    return Contests(len(strengths), a, b, 1.0 * (random.random((len(a), 1)) < chances))


def test_it_agrees_with_a_logistic_regression():
    contests = simulated(np.linspace(-1, 1, 5), 200, np.random.default_rng(0))
    sides = np.eye(5)[contests.a] - np.eye(5)[contests.b]
    design = np.c_[np.r_[sides, sides], np.repeat([1, -1], len(sides))]
    plain = LogisticRegression(C=100, fit_intercept=False, tol=1e-8)
    expected = plain.fit(design, contests.shares.T.ravel()).coef_[0]
    found = fit(contests, draws=0)
    assert [*found.strengths, found.position] == pytest.approx(expected, abs=0.01)


@settings(max_examples=15)
@given(st.lists(st.sampled_from([-50, -1, 0, 2, 50]), min_size=2, max_size=6), st.integers(1, 8))
def test_strengths_are_finite_centred_and_blind_to_which_side_is_a(strengths, per_pair):
    contests = simulated(np.array(strengths), per_pair, np.random.default_rng(1))
    found = fit(contests, draws=20)
    assert np.abs(found.draws).max() < 20
    assert found.draws.sum(axis=1) == pytest.approx(0, abs=1e-6)
    turned = Contests(contests.players, contests.b, contests.a, 1 - contests.shares[:, ::-1])
    assert fit(turned, draws=20).draws == pytest.approx(found.draws, abs=1e-5)


def test_the_draws_alone_cover_the_true_strengths():
    random, covered = np.random.default_rng(2), []
    for _ in range(40):
        strengths = random.normal(size=10)
        strengths -= strengths.mean()
        low, high = np.quantile(fit(simulated(strengths, 8, random), 300).draws, [0.025, 0.975], 0)
        covered += list((low <= strengths) & (strengths <= high))
    assert np.mean(covered) >= 0.92


@pytest.mark.parametrize(("per_pair", "spread", "least"), [(2, 1, 0.93), (8, 1, 0.93), (8, 2, 0.9)])
def test_intervals_cover_the_true_strengths(per_pair, spread, least):
    random, covered = np.random.default_rng(2), []
    for _ in range(120):
        strengths = random.normal(scale=spread, size=8)
        strengths -= strengths.mean()
        low, high = fit(simulated(strengths, per_pair, random), 400).ends()
        covered += list((low <= strengths) & (strengths <= high))
    assert np.mean(covered) >= least


@settings(max_examples=25, derandomize=True)
@given(st.integers(0, 1000), st.floats(0.2, 1), st.floats(0.2, 1))
def test_a_change_of_temperature_in_each_group_is_undone(seed, cooler, warmer):
    random = np.random.default_rng(seed)
    odds, groups = random.uniform(-6, 6, (30, 2)), np.arange(30) % 2
    a, b = (
        replace(simulated(np.zeros(3), 10, random), shares=expit(odds * scales[groups, None]))
        for scales in (np.array([cooler, 1]), np.array([1, warmer]))
    )
    softest = expit(odds * np.array([cooler, warmer])[groups, None])
    for side in equally_firm(a, b, groups, np.arange(30) < 20):
        assert side.shares == pytest.approx(softest, abs=1e-6)


def test_outright_wins_are_softened_as_by_a_coin():
    firm = simulated(np.array([-9.0, 9]), 10, np.random.default_rng(0))
    by_position = np.where(np.arange(10)[:, None] < 4, [1.0, 0], firm.shares)
    softened, same = equally_firm(
        firm, replace(firm, shares=by_position), np.zeros(10), firm.a == 0
    )
    assert softened.shares == pytest.approx(np.full((10, 2), 0.2))
    assert (same.shares == by_position).all()
