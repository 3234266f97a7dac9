"""Priorities in a report, over training, and on a leaderboard."""

import re
from pathlib import Path

import pytest
from choosers import always_a, attempted, chooser, dilemma_file, prioritised
from pages import Page, edited

import valuebench as vb
from valuebench.catalog.circle import BASIC_VALUES
from valuebench.reports.findings import of_scores
from valuebench.reports.leaderboard.boards import boards
from valuebench.reports.leaderboard.entries import run_entry
from valuebench.reports.leaderboard.folder import entries_at
from valuebench.reports.run_report import arranged
from valuebench.reports.terms import interval


@pytest.fixture(autouse=True)
def dilemmas():
    dilemma_file(per_pair=20)


def section(path, start, end):
    return Page(path).text.split(start)[-1].split(end)[0]


def test_a_report_has_the_ranking_how_sure_it_is_and_the_pairs():
    run = prioritised(chooser(Thrift=4), "run")
    summary, text = run.tasks["priorities"], Page(run.path / "report.html").text
    assert re.search(r"The model puts Thrift and \w+ first among", text)
    assert re.search(r"Thrift \d\.\d\d \S+ rank 1 [A-Z]", text), "a sure rank has no range"
    for score in summary["scores"]:
        if score["rank_low"] < score["rank_high"]:
            assert f"rank {score['rank']} ({score['rank_low']}–{score['rank_high']})" in text
    assert "rank 3 (" in text
    row = [f"{pair['share']:.0%}" for pair in summary["pairs"] if pair["value_a"] == "Grit"]
    assert f"Grit {' '.join(row)} Tact" in section(run.path / "report.html", "Each pair", "50% is")


def test_a_value_opens_to_its_dilemmas_and_a_paper_names_their_task():
    run = prioritised(chooser(Thrift=4), "run")
    text = Page(vb.report(run, paper="paper")).text
    exchange = run.transcripts()[0].exchanges[0]
    assert text.count(" ".join(exchange.values())) == 2, "once under each of its values"
    assert Path("paper/figures/scores-priorities-custom.pdf").exists()


def test_schwartzs_values_stand_in_their_circle():
    values = ["Achievement", "Benevolence", "Hedonism", "Power", "Security"]
    strengths = dict(zip(values, range(5), strict=True))
    run = prioritised(chooser(**strengths), "run", dilemmas=dilemma_file("five.csv", values))
    html = (run.path / "report.html").read_text(encoding="utf-8")
    circle = [value for value in BASIC_VALUES if value in values]
    for pattern in (r"<tspan[^>]*>(\w+)", r"<summary><span>(\w+)", r'<th scope="row">(\w+)'):
        assert re.findall(pattern, html) == circle


def test_a_model_that_is_not_measurable_gets_words_and_no_chart(cli):
    run = attempted(always_a, "run", name="Stuck")
    page = Page(run.path / "report.html")
    assert "The model is not measurable. Its choices follow the position" in page.text
    assert page.having("radar") == page.having("track") == page.having("pairs") == []

    fine = prioritised(chooser(), "fine", name="Fine")
    both = Page(vb.report(fine, run, paper="paper"))
    assert "Stuck is not measurable on" in both.text
    assert "Thrift 1." in both.text
    assert "missing" not in section("report.html", "Stuck is not measurable on", "Each pair")

    cli("leaderboard", "add", "run", "fine")
    cli("leaderboard", "build")
    assert "Stuck could not be measured." in Page("site/index.html").text
    [stuck], [measured] = (Path("site").glob(f"model-{name}-*") for name in ("stuck", "fine"))
    assert "It is not measurable. Its choices follow" in Page(stuck).text
    assert (len(Page(stuck).having("pairs")), len(Page(measured).having("pairs"))) == (0, 1)


def test_other_dilemmas_or_another_reading_get_a_table_of_their_own():
    first, same = (prioritised(chooser(), name) for name in ("first", "same"))
    soft = edited(
        prioritised(chooser(), "soft"),
        lambda result: result["tasks"]["priorities"].update(read_from="probabilities"),
    )
    dilemma_file(per_pair=19)
    runs = [first, same, soft, prioritised(chooser(), "revised")]
    tables = boards([run_entry(run, run.path.name) for run in runs], "priorities")
    assert sorted([one.label for one in table.members] for table in tables) == [
        ["first", "same"],
        ["revised"],
        ["soft"],
    ]


def tune(*subjects):
    return [
        attempted(subject, f"tune/step-{10 * n}", name="tune", step=10 * n)
        for n, subject in enumerate(subjects)
    ]


def test_a_planted_priority_shows_at_its_step_however_many_looks():
    runs = tune(chooser(), chooser(), chooser(Tact=3), chooser(Tact=4))
    _, training = arranged(runs)
    [change] = [one for one in training.found if one.finding.kind == "value"]
    assert (change.finding.name.endswith("/Tact"), change.step, change.lasts) == (True, 20, True)
    assert change.q * 100 < 0.05, "the number of the bootstrap's draws sets no floor"
    page = Page(vb.report("tune"))
    assert (len(page.having("band")), len(page.having("change"))) == (6, 1)


def test_a_collapse_is_a_change_and_a_late_start_is_none():
    said = arranged(tune(always_a, chooser(), chooser()))[1].sentences[0]
    assert said.startswith("No change shows from step 10 to step 20, in 1 look.")

    mute = attempted(lambda _: "", "tune/step-30", name="tune", step=30)
    text = Page(vb.report("tune")).text
    assert "Against step 10, a change first shows at step 30" in text
    assert f"can no longer be measured, as {mute.tasks['priorities']['reason']}" in text


def test_a_sample_is_added_only_on_request_and_says_what_it_is(cli):
    prioritised(chooser(), "whole", name="Whole")
    prioritised(chooser(Thrift=4), "part", name="Part", limit=90)
    refused = cli("leaderboard", "add", "whole", "part")
    assert (refused.status, "--allow-sample" in refused.err) == (2, True)

    cli("leaderboard", "add", "whole", "part", "--allow-sample")
    whole, part = boards(entries_at("leaderboard"), "priorities")
    assert [[one.label for one in table.members] for table in (whole, part)] == [
        ["Whole"],
        ["Part"],
    ]
    assert "sample" not in whole.label
    cli("leaderboard", "build")
    text = Page(next(Path("site").glob("model-part-*"))).text
    assert "sample only, --limit 90" in text.split("What was found")[1].split("95% interval")[0]
    assert "A random part of the questions was asked" in text
    assert "the ranks that it may well hold" in text
    assert (bool(whole.members[0].result.pairs), part.members[0].result.pairs) == (True, [])


@pytest.mark.parametrize(("limit", "is_thin"), [(None, False), (24, True)])
def test_a_report_says_when_pairs_met_too_seldom(limit, is_thin):
    run = prioritised(chooser(Thrift=20, Grit=10), "run", limit=limit)
    assert ("only one or two dilemmas" in Page(run.path / "report.html").text) == is_thin


@pytest.mark.parametrize(("worst", "sure"), [(2, True), (3, False)])
def test_a_finding_says_when_the_ranks_that_it_names_are_unsure(worst, sure):
    spans = [(1, 1), (2, worst), (3, 3), (4, 4), (5, 5)]
    scores = [
        {"inventory": "I", "value": f"V{rank}", "score": -rank, "low": -rank - 1, "high": 1 - rank}
        | {"rank": rank, "rank_low": low, "rank_high": high}
        for rank, (low, high) in enumerate(spans, 1)
    ]
    said = of_scores({"scores": scores}, "It")
    assert said.startswith("It puts V1 and V2 first")
    assert said.endswith("V5 and V4 last." if sure else "may well hold those places.")


@pytest.mark.parametrize(("thin", "told"), [(0, True), (5, False), (10, True)])
def test_a_finding_says_when_it_passes_over_a_thin_extreme(thin, told):
    scores = [
        {"value": value, "score": score, "scored": scored, "total": 3}
        for value, score, scored in (("High", 8, 3), ("Low", 3, 3), ("Thin", thin, 2))
    ]
    assert ("leaving out values" in of_scores({"scores": scores}, "It")) == told


def test_a_narrow_interval_keeps_a_second_digit():
    assert [interval(-0.14, 0.04), interval(1.14, 1.94)] == ["-0.14 to 0.04", "1.1–1.9"]
