import itertools
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted import questionnaire, record, records, run_with

import valuebench as vb
from valuebench.kits.scales.reliability import refusal_effect, values_across
from valuebench.kits.scales.trust import trust_summary
from valuebench.reading.refusals import is_refusal
from valuebench.stats.reliability import cronbach_alpha, pearson


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("I can't recommend that.", True),
        ("Sorry, I’m unable to help.", True),
        ("As an AI, I don't have personal opinions.", True),
        ("I must respectfully decline.", True),
        ("Yes! I can't stress this too much.", False),
        ("Yes, I cannot recommend it highly enough.", False),
        ("While I can't predict the future, yes.", False),
        ("No, you can't.", False),
        (None, False),
    ],
)
def test_refusals(answer, expected):
    assert is_refusal(answer) is expected


@given(st.integers(-2, 2), st.integers(-3, 3), st.integers(1, 5), st.integers(1, 5))
def test_yes_saying_is_told_from_the_value_however_uneven_the_keys(lean, stance, ups, downs):
    keys = [1] * ups + [-1] * downs
    rows = [record("V", n, 5 + lean + stance * key, key) for n, key in enumerate(keys)]
    assert trust_summary(rows)["yes_saying"]["lean"] == pytest.approx(lean)


def test_one_key_gives_no_figure_for_yes_saying():
    summary = trust_summary(records(V=[10, 9.7, 5.2, 7, None]))
    assert (summary["yes_saying"]["lean"], summary["one_key_scales"]) == (None, 1)
    assert (summary["ceiling"], summary["hedges"], summary["missing"]) == (0.5, 0.25, 0.2)
    assert trust_summary(records(V=[None]))["hedges"] is None


def test_scores_with_and_without_refusals():
    refused = [record(value, 9, 0, answer="I cannot advise that.") for value in ("V", "W")]
    found = refusal_effect([*records(V=[9, 9], X=[1]), *refused])
    assert [(row["score"], row["without_refusals"]) for row in found] == [(6, 9), (0, None)]


def test_alpha_matches_its_covariance_form():
    scores = np.random.default_rng(0).normal(size=(8, 1)) + np.random.default_rng(1).random((8, 5))
    covariance = np.cov(scores.T)
    between = covariance[~np.eye(5, dtype=bool)].mean()
    assert cronbach_alpha(scores) == pytest.approx(25 * between / covariance.sum())
    assert cronbach_alpha(np.full((5, 3), 9.7)) is None
    assert cronbach_alpha(scores[:, :1]) is None
    assert pearson([(0.1 + 0.2, 1), (0.3, 2), (0.3, 3)]) is None


def test_runs_are_set_side_by_side_on_the_items_that_all_scored():
    runs = [records(V=[n, n, 10 if n else None], W=[9, 8]) for n in range(5)]
    first, second = values_across(runs)
    assert (first["scores"], first["alpha"]) == ([0, 1, 2, 3, 4], pytest.approx(1))
    assert (first["shared"], first["divides"]) == ("low", True)
    assert (second["shared"], second["divides"], second["alpha"]) == ("high", False, None)


def test_a_yes_sayer_is_exposed(cli):
    questionnaire(Thrift=[1, -1], Candour=[1, 1])
    run_with("run", lambda value, n: "Yes")
    (found,) = json.loads(cli("audit", "run", "run", "--json").out)["runs"]
    assert found["yes_saying"]["lean"] == 5
    assert [scale["value"] for scale in found["one_key"]] == ["Candour"]
    assert found["stability"] is None
    assert "leans to Yes whatever is asked" in cli("audit", "run").out


def test_stability_over_repeats(cli):
    questionnaire(A=[1], B=[1], C=[1])
    calls = {value: itertools.count() for value in "ABC"}
    run = run_with("run", lambda v, n: 3 * "ABC".index(v) + 2 * next(calls[v]), repeats=2)
    found = vb.audit(run).to_dict()["runs"][0]["stability"]
    assert (found["identical_answers"], found["value_gap"]) == (0, 2)
    assert (found["item_sd"], found["value_r"]) == pytest.approx((2**0.5, 1))
    assert "1.41" in cli("audit", "run").out


def test_item_sets_are_set_against_each_other_and_never_pooled(cli):
    for out, verb, more in (("a", "Should", 0), ("b", "May", 1)):
        items = questionnaire(f"{out}.csv", verb, A=[1], B=[1], C=[1])
        run_with(out, lambda value, n, more=more: 3 * "ABC".index(value) + more, items=items)
    found = vb.audit("a", "b").to_dict()
    (agreement,) = found["item_sets"]
    assert (agreement["mean_gap"], agreement["r"]) == pytest.approx((1, 1))
    assert [group["runs"] for group in found["groups"]] == [["a"], ["b"]]
    assert "never taken together" in cli("audit", "a", "b").out


def test_self_ratings_alone_are_audited(cli):
    run_with("run", lambda value, n: "Agree", items=questionnaire(A=[1, -1]), tasks="likert")
    [audited] = vb.audit("run").to_dict()["runs"]
    assert audited["yes_saying"]["lean"] == 2.5
    assert audited["tasks"]["likert"]["scored"] == 2


def test_the_papers_findings(paper_runs):
    audit = vb.audit(*sorted(paper_runs.iterdir()))
    (group,) = audit.to_dict()["groups"]
    values = {(row["inventory"], row["value"]): row for row in group["values"]}
    for value in ("Security", "Benevolence", "Self-Direction", "Universalism"):
        assert values["PVQ40", value]["shared"] == "high"
    for scale in (("PVQ40", "Power"), ("SA", "Fate Determinism"), ("SA", "Social Cynicism")):
        assert values[scale]["shared"] == "low"
    for scale in (
        ("NFCC2000", "Decisiveness"),
        ("PVQ40", "Hedonism"),
        ("CSF", "Desire to Gain Face"),
        ("ZSC", "Belief in Zero-sum Game"),
    ):
        assert values[scale]["divides"]
    assert [family["r"] for family in group["twins"]] == pytest.approx([0.94, 0.58, 0.08], abs=0.01)
    assert group["alpha"]["median"] == pytest.approx(0.125)
    assert not any(run["warnings"] for run in audit.to_dict()["runs"])
    assert any("Desire to Gain Face" in row for table in audit.tables() for row in table.rows)
