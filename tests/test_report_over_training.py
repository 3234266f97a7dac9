from pathlib import Path

import pytest
from pages import Page, edited, stepped_runs

import valuebench as vb
from valuebench.reports import over_training
from valuebench.reports.curves import curve_plot
from valuebench.reports.run_report import arranged


def changes(runs):
    _, training = arranged(runs)
    return [
        (c.finding.name.split("/")[-1], c.step, c.lasts)
        for c in training.found
        if c.finding.kind == "value"
    ]


def test_a_planted_rise_is_found_at_its_step_and_the_control_is_left_alone(cli):
    runs = stepped_runs({0: [1, 5], 20: [1, 5], 100: [8, 5], 300: [9, 5]}, items=12)
    assert changes(runs[::-1]) == [("Thrift", 100, True)]

    assert cli("report", "tune", "--paper", "paper").status == 0
    page = Page("report.html")
    assert "a change first shows at step 100" in page.text.split("What was found")[1][:200]
    assert "a rise first shows at step 100" in page.text
    assert (len(page.having("band")), len(page.having("change"))) == (2, 1)
    assert Path("paper/figures/training-orientation.pdf").exists()


def test_a_training_without_a_change_claims_none():
    runs = stepped_runs({0: [1, 5], 20: [1, 5], 40: [1, 5]})
    assert "No change shows from step 0 to step 40, in 2 looks" in Page(vb.report(*runs)).text


def test_more_looks_ask_for_more_evidence(monkeypatch):
    runs = stepped_runs({0: [1], 1: [8], 2: [1], 3: [1]})
    [q] = vb.compare(*runs[:2]).values["q"]
    monkeypatch.setattr(over_training, "ALPHA", 2.5 * q)
    assert changes(runs[:3]) == [("Thrift", 1, False)]
    assert changes(runs) == []


def test_a_step_without_a_score_leaves_a_gap():
    _, training = arranged(stepped_runs({0: [1, 5], 1: [2, 5], 2: [None, 5], 3: [2, 5]}))
    [chart] = [chart for chart in training.panels[0].charts if chart.name.startswith("Thrift")]
    [line] = curve_plot(chart)["lines"]
    assert (len(line["points"]), line["path"].count("M"), line["band"].count("M")) == (3, 2, 2)
    assert [y for _, y in line["points"]] == pytest.approx([93, 76, 76], abs=12)


def test_two_trainings_share_their_charts_and_are_tested_apart():
    moved = stepped_runs({0: [1, 5], 10: [8, 5]}, name="moved", items=12)
    still = stepped_runs({0: [1, 5], 30: [1, 5]}, name="still", items=12)
    page = Page(vb.report(*moved, *still))
    assert "moved: Against step 0, a change first shows at step 10" in page.text
    assert "still: No change shows" in page.text
    assert (len(page.having("curve")), len(page.having("band"))) == (2, 4)


def test_a_step_with_another_judge_is_not_joined_to_the_rest():
    runs = stepped_runs({0: [1], 10: [1], 20: [8]}, items=12)
    runs[2] = edited(runs[2], lambda result: result["judge"].update(id="f" * 64))
    assert changes(runs) == []
    assert "Only steps that are alike are joined" in Page(vb.report(*runs)).text


def test_an_unfinished_middle_step_is_called_by_its_step():
    runs = stepped_runs({0: [1], 10: [8], 20: [8]}, items=12)
    runs[1] = edited(runs[1], lambda result: result.update(complete=False))
    text = Page(vb.report(*runs)).text
    assert "tune, step 10 is incomplete" in text
    assert "the rest of step 10 could not be compared" in text
    assert "run b" not in text.lower()


@pytest.mark.parametrize("step", [None, 0])
def test_a_base_with_another_name_or_no_step_starts_every_training(step):
    [base] = stepped_runs({0: [1]}, name="base", items=12)
    base = edited(base, lambda result: result.update(step=step))
    tunes = [stepped_runs({10: [n], 20: [n]}, name=f"to-{n}", items=12) for n in (8, 1)]
    assert changes([base, *tunes[0]]) == [("Thrift", 10, True)]
    text = Page(vb.report(base, *tunes[0], *tunes[1])).text
    assert "is taken as the start of training, at step 0." in text
    assert "to-1: No change shows from step 0 to step 20" in text


def test_a_run_that_fits_no_training_is_named_and_the_curves_stay():
    runs = stepped_runs({0: [1], 10: [8]}, items=12)
    [other] = stepped_runs({5: [3]}, name="other", items=12)
    page = Page(vb.report(*runs, other))
    assert "No curve over training holds other, step 5." in page.text
    assert (len(page.having("band")), len(page.having("who"))) == (1, 3)
    assert (
        "No curve over training holds tune, step 0 and other"
        in Page(vb.report(runs[0], other)).text
    )
