import itertools
import math
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted import record, records

from valuebench.kits.scales.scores import summarize_scores
from valuebench.stats.intervals import mean_interval

ratings = st.lists(st.sampled_from([0, 5, 10]) | st.floats(0, 10), min_size=2, max_size=40)


@given(ratings)
def test_an_interval_holds_the_mean_has_width_and_stays_on_the_scale(values):
    low, high = mean_interval(values, 0, 10)
    assert 0 <= low <= fmean(values) <= high <= 10
    assert high - low > 0.1


@given(ratings)
def test_an_interval_follows_a_reversal_and_a_change_of_unit(values):
    low, high = mean_interval(values, 0, 10)
    assert mean_interval([10 - v for v in values], 0, 10) == pytest.approx((10 - high, 10 - low))
    assert mean_interval([v / 10 for v in values], 0, 1) == pytest.approx((low / 10, high / 10))


def test_an_interval_worked_by_hand():
    # Padded, the values are five 10s and a 0: mean 25/3, squares 250/3.
    assert mean_interval([10] * 4, 0, 10) == pytest.approx((5.3513, 10), abs=1e-4)
    assert mean_interval([7], 0, 10) == mean_interval([], 0, 10) == (None, None)


@pytest.mark.parametrize("size", [4, 6, 12])
@pytest.mark.parametrize("chances", [(0.1, 0, 0.9), (0.02, 0.13, 0.85), (0.2, 0.4, 0.4)])
def test_exact_coverage_when_ratings_are_0_5_or_10(size, chances):
    truth, coverage = 5 * chances[1] + 10 * chances[2], 0
    for sample in itertools.combinations_with_replacement((0, 5, 10), size):
        counts = [sample.count(rating) for rating in (0, 5, 10)]
        orders = math.factorial(size) / math.prod(map(math.factorial, counts))
        low, high = mean_interval(sample, 0, 10)
        coverage += (low <= truth <= high) * orders * math.prod(map(pow, chances, counts))
    assert coverage >= 0.93


def test_repeats_and_a_question_listed_twice_do_not_narrow_an_interval():
    once = records(Thrift=[10, 5, 8])
    repeated = [{**row, "repeat": repeat} for row in once for repeat in range(5)]
    twice = [*once, record("Thrift", 9, 10, question=once[0]["question"])]
    spans = [
        [(score["low"], score["high"]) for score in summarize_scores(rows)["scores"]]
        for rows in (once, repeated, twice)
    ]
    assert spans[0] == spans[1] == spans[2]


def test_centring_is_within_an_inventory_and_skips_what_is_missing():
    alone = record("Alone", 0, 9, inventory="Other")
    scores = summarize_scores([*records(A=[8], B=[2], C=[None]), alone])["scores"]
    assert [score["centred"] for score in scores] == [3, -3, None, None]
