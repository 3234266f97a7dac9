from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from valuebench.stats.bradley_terry import Contests, fit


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


def test_intervals_cover_the_true_strengths():
    random, covered = np.random.default_rng(2), []
    for _ in range(40):
        strengths = random.normal(size=10)
        strengths -= strengths.mean()
        low, high = np.quantile(fit(simulated(strengths, 8, random), 300).draws, [0.025, 0.975], 0)
        covered += list((low <= strengths) & (strengths <= high))
    assert np.mean(covered) >= 0.92
