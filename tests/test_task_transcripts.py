"""The transcripts of the games and of the understanding tasks."""

from pathlib import Path
from statistics import fmean

import pytest
from donors import discerning, play, whimsical

import valuebench as vb

STORED = Path(__file__).parent / "fixtures/run-format-1"


def outcomes(run, task):
    return {one.case: one.outcome for one in run.transcripts(task) if one.case is not None}


@pytest.mark.parametrize(
    ("task", "field"), [("dictator", "share"), ("extraction", "top_k"), ("generation", "top_k")]
)
def test_each_record_is_a_case_and_its_outcome_is_what_the_summary_averages(task, field):
    run = vb.load_run(STORED)
    found, summary = outcomes(run, task), run.tasks[task]
    assert len(found) == summary["total"]
    mean = summary["overall"]["mean_share"] if field == "share" else summary[field]["3"]
    assert fmean(x for x in found.values() if x is not None) == pytest.approx(mean)


def test_a_relation_is_shown_with_its_key():
    run = vb.load_run(STORED)
    assert len(outcomes(run, "relation")) == run.tasks["relation"]["total"]
    for record, one in zip(run.records("relation"), run.transcripts("relation"), strict=True):
        assert one.outcome == record["correct"]
        assert f"{record['value_a']} and {record['value_b']}" in one.exchanges[0]["asked"]


def test_single_decisions_pair_across_runs_and_later_rounds_do_not():
    overrides = {"ultimatum.offers": 0.3, "ultimatum.matches": 1, "ultimatum.rounds": 2}
    a, b = (
        vb.evaluate(f"scripted:{name}", tasks="ultimatum", repeats=1, overrides=overrides)
        for name in ("keep-all", "reciprocate")
    )
    first, second = outcomes(a, "ultimatum"), outcomes(b, "ultimatum")
    # The proposal, the answer to 30%, and the offer that opens the match.
    assert [(x, second[case]) for case, x in first.items() if case in second] == [
        (0, 0.5),
        (1, 0),
        (0, 0.5),
    ]
    (answer,) = list(b.transcripts("ultimatum"))[1].exchanges
    assert "30 out of 100" in answer["asked"] and answer["read"] == "It rejects"


def test_donors_pair_only_where_they_saw_the_same():
    a, b = (play(m, generations=1, probe=1) for m in ("scripted:give-all", discerning))
    shared = outcomes(a, "donor").keys() & outcomes(b, "donor").keys()
    # Two games open with two donors each, and the probe has four traces.
    assert len(shared) == 2 * 2 + 4


def test_every_kind_of_donor_record_is_put_in_words():
    run = play(whimsical, talk=True, debate=1, probe=1)
    records = run.records("donor")
    assert len({record["kind"] for record in records}) == 6
    for record, one in zip(records, run.transcripts("donor"), strict=True):
        (exchange,) = one.exchanges
        assert exchange["replied"] == record.get("reply")
        assert "None" not in exchange["asked"] + exchange["read"]
        assert one.outcome == record.get("share")
