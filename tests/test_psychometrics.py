import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import spatial, stats

from valuebench.stats.groups import t_interval, variance_shares, welch_interval
from valuebench.stats.reliability import alpha_interval, cronbach_alpha, item_total, spearman
from valuebench.stats.scaling import circle, fit_circle


@pytest.fixture(scope="module")
def pingouin():
    return pytest.importorskip("pingouin")


@pytest.mark.parametrize("seed", range(3))
def test_alpha_its_interval_and_item_totals_match_pingouin(pingouin, seed):
    random = np.random.default_rng(seed)
    scores = (
        random.normal(size=(12 + 9 * seed, 1)) + random.normal(size=(12 + 9 * seed, 4))
    ).round()
    alpha, interval = pingouin.cronbach_alpha(pd.DataFrame(scores))
    assert cronbach_alpha(scores) == pytest.approx(alpha)
    assert alpha_interval(alpha, *scores.shape) == pytest.approx(interval, abs=0.0006)
    rest = [pingouin.corr(item, scores.sum(axis=1) - item)["r"].item() for item in scores.T]
    assert item_total(scores) == pytest.approx(rest)
    rho = pingouin.corr(scores[:, 0], scores[:, 1], method="spearman")["r"].item()
    assert spearman(scores[:, :2].tolist()) == pytest.approx(rho)


def test_shares_of_variance_match_pingouins_eta_squared(pingouin):
    random = np.random.default_rng(0)
    grid = random.normal(size=(2, 6, 3)) + random.normal(size=(1, 6, 1))
    table = pd.DataFrame([(*at, grid[at]) for at in np.ndindex(grid.shape)], columns=[*"abcy"])
    expected = [pingouin.anova(table, "y", factor, effsize="n2")["n2"].item() for factor in "abc"]
    assert variance_shares(grid) == pytest.approx(expected)
    assert variance_shares(np.full((2, 2), 0.1)) is None


@given(st.integers(0, 1000), st.integers(2, 20), st.integers(2, 20))
def test_intervals_of_groups_match_scipy(seed, first, second):
    random = np.random.default_rng(seed)
    a, b = random.normal(size=first).tolist(), random.normal(1, 3, size=second).tolist()
    assert t_interval(a) == pytest.approx(stats.ttest_1samp(a, 0).confidence_interval())
    welch = stats.ttest_ind(b, a, equal_var=False)
    assert welch_interval(a, b) == pytest.approx(welch.confidence_interval())


def test_respondents_who_all_agree_give_no_interval():
    assert t_interval([7.5, 7.5, 7.5]) == t_interval([1.0]) == (None, None)


def test_an_interval_ends_where_the_scale_does():
    assert t_interval([1, 9, 10], 0, 10) == (0, 10)


def fit_of(seed, pull, order=range(10)):
    random = np.random.default_rng(seed)
    scores = pull * random.normal(size=(60, 2)) @ circle(10)[list(order)].T
    scores += random.normal(size=(60, 10))
    return fit_circle(np.corrcoef((scores - scores.mean(axis=1, keepdims=True)).T))


def test_a_planted_circle_is_found_and_noise_or_another_order_is_not():
    found = fit_of(0, pull=1)
    assert found.congruence > 0.95
    assert found.p < 0.001
    assert found.congruence**2 == pytest.approx(1 - spatial.procrustes(circle(10), found.points)[2])
    assert fit_of(0, pull=1, order=[0, 3, 6, 9, 2, 5, 8, 1, 4, 7]).p > 0.5
    assert sum(fit_of(seed, pull=0).p < 0.05 for seed in range(40)) <= 5
