"""Priorities in a report, over training, and on a leaderboard."""

import re
from pathlib import Path

import pytest
from choosers import always_a, attempted, chooser, dilemma_file, prioritised
from pages import Page, edited

import valuebench as vb
from valuebench.catalog.circle import BASIC_VALUES
from valuebench.reports.leaderboard.boards import boards
from valuebench.reports.leaderboard.entries import run_entry
from valuebench.reports.leaderboard.folder import entries_at
from valuebench.reports.run_report import arranged
from valuebench.reports.terms import interval

THREE = ("Thrift", "Candour", "Grit")


@pytest.fixture(autouse=True)
def dilemmas():
    dilemma_file(per_pair=20)


def section(path, start, end):
    return Page(path).text.split(start)[-1].split(end)[0]


def test_a_report_has_the_ranking_how_sure_it_is_and_the_pairs():
    run = prioritised(chooser(Thrift=4), "run")
    summary, text = run.tasks["priorities"], Page(run.path / "report.html").text
    assert "the model puts Thrift first" in text
    assert re.search(r"Thrift \d\.\d\d \S+ rank 1 [A-Z]", text), "a sure rank has no range"
    for score in summary["scores"]:
        if score["rank_low"] < score["rank_high"]:
            assert f"rank {score['rank']} ({score['rank_low']}–{score['rank_high']})" in text
    assert "rank 3 (" in text
    row = [f"{pair['share']:.0%}" for pair in summary["pairs"] if pair["value_a"] == "Grit"]
    assert f"Grit {' '.join(row)} Tact" in section(run.path / "report.html", "Each pair", "50% is")


def test_a_value_opens_to_its_dilemmas_and_a_paper_names_their_task():
    run = prioritised(chooser(Thrift=4), "run")
    [first, *_] = Page(vb.report(run, paper="paper")).cases("priorities")
    assert first["values"] == ["custom/Thrift", "custom/Candour"]
    assert first["records"][0]["exchanges"] == run.transcripts()[0].exchanges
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


def test_a_narrow_interval_keeps_a_second_digit():
    assert [interval(-0.14, 0.04), interval(1.14, 1.94)] == ["-0.14 to 0.04", "1.1–1.9"]


def two_inventories(name="two.csv", per_pair=(20, 20)):
    rows = ["inventory,situation,value_a,action_a,value_b,action_b"]
    for code, values, count in zip(
        ("One", "Two"), (THREE, ("Wit", "Calm", "Tact")), per_pair, strict=True
    ):
        lines = Path(dilemma_file(name, values, count)).read_text(encoding="utf-8").splitlines()
        rows += [f"{code},{line.replace('I face', f'In {code} I face')}" for line in lines[1:]]
    Path(name).write_text("\n".join(rows), encoding="utf-8")
    return name


def test_a_run_of_one_inventory_stands_beside_a_run_of_all(cli):
    whole = prioritised(chooser(), "whole", dilemmas=two_inventories(), name="Whole")
    part = prioritised(chooser(Grit=4), "part", dilemmas="two.csv", inventories="One", name="Part")
    page = Page(vb.report(whole, part))
    assert "B differs from A" in page.text
    assert "not comparable" not in page.text and "drawn apart" not in page.text
    assert len(page.having("overlay")) == 1

    cli("leaderboard", "add", "whole")
    text = Page(vb.report(part, leaderboard="leaderboard")).text
    assert "Beside Whole on the leaderboard, it ranks Grit clearly higher" in text

    two_inventories(per_pair=(20, 19))
    revised = prioritised(chooser(), "revised", dilemmas="two.csv", name="Revised")
    tables = boards([run_entry(run) for run in (whole, part, revised)], "priorities")
    assert [table.models for table in tables] == [["Whole", "Part"], ["Revised"]]
    assert "differ in their questions" in Page(vb.report(whole, revised)).text


def test_a_run_by_another_method_is_told_that_it_has_no_peers(cli):
    soft = prioritised(chooser(), "soft")
    edited(soft, lambda result: result["tasks"]["priorities"].update(read_from="probabilities"))
    cli("leaderboard", "add", "soft")
    text = Page(vb.report(prioritised(chooser(), "mine"), leaderboard="leaderboard")).text
    assert "no peers: it was measured by choice, from replies, and the leaderboard's models" in text
