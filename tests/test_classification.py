import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from valuebench.stats.classification import (
    classification_metrics,
    classification_summary,
    metrics_of_counts,
)
from valuebench.stats.intervals import share_interval
from valuebench.stats.unit_means import unit_mean


@given(st.tuples(*[st.integers(1, 20)] * 4))
def test_the_resampled_formulas_are_scikit_learns(counts):
    truth = np.repeat([False, False, True, True], counts).tolist()
    predicted = np.repeat([False, True, False, True], counts).tolist()
    assert metrics_of_counts(*counts) == pytest.approx(classification_metrics(truth, predicted))


def test_what_is_undefined_is_null():
    never = classification_metrics([True, False], [False, False])
    assert never == {"precision": None, "recall": 0, "f1": 0, "balanced_accuracy": 0.5, "mcc": 0}
    assert classification_metrics([True], [True])["balanced_accuracy"] is None
    assert set(classification_metrics([], []).values()) == {None}
    assert unit_mean(["a", "a", "b"], [1, 0, None]) == (0.5, None)


def test_asking_a_unit_again_narrows_nothing():
    units, truth, predicted = list("abcdefgh"), [True, False] * 4, [True] * 5 + [False] * 3
    once = classification_summary(units, truth, predicted)["intervals"]
    assert classification_summary(units * 4, truth * 4, predicted * 4)["intervals"] == once


@pytest.mark.parametrize("count", [0, 7, 20])
def test_single_records_give_jeffreys_interval(count):
    _, interval = unit_mean([str(n) for n in range(20)], [n < count for n in range(20)])
    assert interval == pytest.approx(share_interval(count, 20), abs=0.02)


def test_intervals_cover_when_a_units_records_go_together():
    generator = np.random.default_rng(1)
    units, covered = np.repeat([str(n) for n in range(30)], 2).tolist(), 0
    for _ in range(200):
        _, (low, high) = unit_mean(units, np.repeat(generator.random(30) < 0.8, 2).tolist())
        covered += low <= 0.8 <= high
    assert covered >= 182
