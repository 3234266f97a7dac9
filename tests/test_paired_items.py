"""The test of the difference between two languages. benchmarks/study_calibration.py has more."""

import numpy as np
import pytest
from scipy.stats import ttest_1samp

from valuebench.stats.paired_items import paired_shifts

SCALES, KEYS = np.repeat(range(5), 4), np.tile([1, 1, -1, -1], 5)


def noise(seed, people=200):
    return np.random.default_rng(seed).normal(0, 1, (people, 20))


@pytest.mark.parametrize("seed", range(5))
def test_where_items_move_alike_it_is_the_paired_t_test(seed):
    gaps = noise(seed, 12)
    gaps += 0.3 - gaps.mean(axis=0)
    shift = paired_shifts(gaps, SCALES, KEYS, 0.001).scales[0]
    expected = ttest_1samp(gaps[:, :4].mean(axis=1), 0)
    assert (shift.p, shift.low, shift.high) == pytest.approx(
        (expected.pvalue, *expected.confidence_interval())
    )


def test_where_personas_move_alike_it_is_the_t_test_over_items():
    gaps = np.tile(noise(0)[0, :8] + 0.5, (9, 1))
    [shift] = paired_shifts(gaps, np.zeros(8, int), None, 0).scales
    assert shift.p == pytest.approx(ttest_1samp(gaps[0], 0).pvalue)


@pytest.mark.parametrize("keys", [KEYS, np.tile([1, 1, 1, -1], 5), np.ones(20)])
def test_a_value_a_lean_and_an_item_are_told_apart(keys):
    gaps = noise(1, 400) + 0.5 * (SCALES == 1) + 1.0 * keys - 3 * (np.arange(20) == 13)
    gaps[noise(2, 400) > 1] = np.nan
    found = paired_shifts(gaps, SCALES, keys, 0.0005)
    assert [shift.p < 0.01 for shift in found.scales] == [False, True, False, False, False]
    assert (found.scales[1].size, found.lean.size) == pytest.approx((0.5, 1), abs=0.1)
    assert {item: round(shift.size) for item, shift in found.items.items()} == {13: -3}


def test_a_few_answers_that_move_alike_prove_little():
    [few], [many] = (
        paired_shifts(np.ones((n, 1)), np.zeros(1, int), None, 0).scales for n in (2, 12)
    )
    assert (few.p, few.low, many.p < 0.001) == (0.5, None, True)
