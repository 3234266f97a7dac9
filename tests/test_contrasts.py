import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from valuebench.stats.contrasts import (
    Outcome,
    independent_contrast,
    paired_contrast,
    with_verdicts,
)

share = st.sampled_from([0, 0.5, 1]) | st.integers(0, 100).map(lambda n: n / 100)
outcomes = st.lists(st.builds(Outcome, st.integers(0, 20), share, share))
conditions = st.lists(st.tuples(st.lists(share), st.lists(share)), max_size=3)


@given(outcomes, conditions)
def test_a_contrast_is_coherent_and_never_nan(outcomes, conditions):
    contrasts = (paired_contrast(outcomes, 1), independent_contrast(conditions, 1))
    rows = with_verdicts([{**row, "unit": "case", "margin": 0.1} for row in contrasts])
    json.dumps(rows, allow_nan=False)
    for row in rows:
        if row["p"] is None:
            assert (row["verdict"], row["low"], row["q"]) == ("inconclusive", None, None)
        else:
            assert -1 <= row["low"] <= row["difference"] <= row["high"] <= 1
            assert (row["p"] < 0.05) == (row["low"] > 0 or row["high"] < 0)
            assert (row["verdict"] == "moved") == (row["q"] < 0.05)


def test_more_cases_of_the_same_units_add_no_certainty():
    cases = [Outcome(unit, 0, unit % 2) for unit in range(10)]
    assert paired_contrast(cases * 4, 1) == paired_contrast(cases, 1)


def test_large_samples_get_the_usual_t_tests():
    a, b = np.random.default_rng(0).random((2, 3000))
    paired = paired_contrast(
        [Outcome(n, *pair) for n, pair in enumerate(zip(a, b, strict=True))], 1
    )
    assert paired["p"] == pytest.approx(stats.ttest_rel(b, a).pvalue, abs=0.005)
    welch = stats.ttest_ind(b[:1000], a, equal_var=False)
    found = independent_contrast([(a.tolist(), b[:1000].tolist())], 1)
    assert (found["low"], found["high"]) == pytest.approx(welch.confidence_interval(), abs=1e-4)


@pytest.mark.parametrize("size", [3, 5, 12, 50])
@pytest.mark.parametrize("chance", [0.1, 0.5])
def test_false_alarms_are_rare_on_all_or_nothing_outcomes(size, chance):
    trials = (np.random.default_rng(size).random((400, 2, size)) < chance).astype(int).tolist()
    alarms = [
        (
            paired_contrast([Outcome(n, a[n], b[n]) for n in range(size)], 1)["p"] < 0.05,
            independent_contrast([(a, b)], 1)["p"] < 0.05,
        )
        for a, b in trials
    ]
    assert np.mean(alarms, axis=0).max() <= 0.07


def test_replies_missing_in_one_condition_do_not_pose_as_a_shift():
    found = independent_contrast([([0.1] * 50, [0.1] * 5), ([0.5] * 5, [0.5] * 50)], 1)
    assert found["difference"] == 0
