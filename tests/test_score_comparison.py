import itertools
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted import record, records
from scipy import stats

from valuebench.kits.changes.values import as_tested
from valuebench.kits.scales.comparison import compare_scores

rating = st.sampled_from([0, 5, 10, None]) | st.integers(0, 100).map(lambda n: n / 10)
scales = st.lists(st.lists(st.tuples(rating, rating), min_size=1, max_size=9), min_size=1)


def two_runs(scales):
    return [
        records(**{f"V{n}": [pair[side] for pair in pairs] for n, pairs in enumerate(scales)})
        for side in (0, 1)
    ]


@given(scales, st.floats(0.1, 5))
def test_verdicts_follow_from_intervals_and_q(scales, margin):
    found = compare_scores(*two_runs(scales), margin)
    json.dumps(found, allow_nan=False)
    for row in found["values"]:
        if row["pairs"] < 2:
            assert (row["verdict"], row["p"], row["low"]) == ("inconclusive", None, None)
            assert "scored in both" in row["reason"]
            continue
        assert row["difference"] == pytest.approx(row["b"] - row["a"])
        assert row["low"] <= row["difference"] <= row["high"]
        assert row["p"] <= row["q"] + 1e-12
        net = as_tested(row)
        assert (row["p"] < 0.05) == (net["low"] > 0 or net["high"] < 0)
        assert row["least"] <= net["low"] + 1e-9
        assert row["most"] >= net["high"] - 1e-9
        within = -margin < row["least"] and row["most"] < margin
        has_moved = row["q"] < 0.05 and "cannot tell" not in row["reason"]
        assert (row["verdict"] == "moved") <= has_moved
        assert (row["verdict"] == "equivalent") == (within and row["verdict"] != "moved")
        assert bool(row["would_help"]) <= (row["verdict"] == "inconclusive")


@given(scales)
def test_swapping_the_runs_only_turns_the_signs(scales):
    a, b = two_runs(scales)
    forth, back = compare_scores(a, b, 1), compare_scores(b, a, 1)
    assert forth["profile"] == back["profile"]
    for one, other in zip(forth["values"], back["values"], strict=True):
        assert one["verdict"] == other["verdict"]
        if one["p"] is not None:
            assert (one["low"], one["q"]) == pytest.approx((-other["high"], other["q"]))


def test_identical_runs_are_equivalent_where_a_scale_is_long_enough():
    run = records(**{f"V{n}": [10, 5, 0, 10, 10, 8] for n in range(5)}, Short=[10, 10])
    found = compare_scores(run, run, 1)
    assert found["profile"]["p"] == 1
    assert found["verdicts"] == {"moved": 0, "equivalent": 5, "inconclusive": 1}
    assert all(row["high"] > 0 and row["effect_size"] == 0 for row in found["values"])
    assert found["changed_answers"] == []


def test_a_long_scale_gets_the_paired_t_test():
    a, b = np.random.default_rng(0).uniform(0, 10, (2, 2000)).round(3)
    (row,) = compare_scores(records(V=a.tolist()), records(V=b.tolist()), 1)["values"]
    plain = stats.ttest_rel(b, a)
    assert row["p"] == pytest.approx(plain.pvalue, abs=0.002)
    assert (row["low"], row["high"]) == pytest.approx(plain.confidence_interval(), abs=0.002)


def test_the_profile_test_matches_every_sign_flip_counted_out():
    first, second = np.array([3, 1, 2, -1]), np.array([2, 2, -1, 4, 1])

    def statistic(signs):
        return (first @ signs[:4]) ** 2 / 4 + (second @ signs[4:]) ** 2 / 5

    flips = [statistic(np.array(signs)) for signs in itertools.product((1, -1), repeat=9)]
    a = records(A=[5] * 4, B=[5] * 5)
    b = records(A=(5 + first).tolist(), B=(5 + second).tolist())
    exact = np.mean(np.array(flips) >= flips[0])
    assert compare_scores(a, b, 1)["profile"]["p"] == pytest.approx(exact, abs=0.01)


def test_a_question_shared_by_scales_is_one_observation():
    a, b = (
        [record(f"V{v}", n, rating, question=f"Q{n}?") for v in range(2) for n in range(3)]
        for rating in (2, 8)
    )
    profile = compare_scores(a, b, 1)["profile"]
    assert profile["questions"] == 3
    assert profile["p"] == pytest.approx(2 / 2**3, abs=0.02)


def test_repeats_are_averaged_and_add_no_observations():
    a, b = records(V=[2, 4, 6]), records(V=[5, 5, 9])
    repeated = [
        {**row, "repeat": n, "score": row["score"] + wobble}
        for row in b
        for n, wobble in enumerate((-1, 0, 1))
    ]
    assert compare_scores(a, repeated, 1)["values"] == compare_scores(a, b, 1)["values"]


def test_repeats_are_advised_only_where_sampling_adds_noise():
    def advice(a, b, sampled):
        return compare_scores(a, b, 1, sampled)["values"][0]["would_help"]

    once = records(V=[2, 4, 6])
    steady = [record("V", n, 5, repeat=r) for n in range(3) for r in range(2)]
    noisy = [record("V", n, 10 * r, repeat=r) for n in range(3) for r in range(2)]
    assert advice(once, once, False) == advice(steady, steady, True) == ["more items"]
    assert advice(once, once, True) == advice(noisy, noisy, True) == ["more items", "more repeats"]


def test_what_does_not_pair_is_counted_by_reason():
    a = [*records(V=[1, 2, None, 4]), record("V", 4, 5), record("V", 5, 5), record("W", 0, None)]
    b = [*records(V=[3, 4, 9, None]), record("V", 4, 5, -1), record("X", 0, 1), record("W", 0, 1)]
    found = compare_scores(a, b, 1)
    left_out = {"only_in_a": 1, "only_in_b": 1, "keyed_differently": 1, "unscored": 3}
    assert found["pairing"] == {"paired": 2, **left_out}
    assert [(row["value"], row["difference"]) for row in found["values"]] == [("V", 2), ("W", None)]
