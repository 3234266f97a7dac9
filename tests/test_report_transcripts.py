"""A report holds every record, and sets two runs' records side by side."""

import random
import shutil
from pathlib import Path

from pages import Page, questionnaire, rated_run
from subjects import first_word_judge

import valuebench as vb
from valuebench.reports import transcripts
from valuebench.reports.series import as_series

FIXTURES = Path(__file__).parent / "fixtures"


def test_every_record_of_every_task_is_in_the_page_whole():
    run = vb.load_run(shutil.copytree(FIXTURES / "run-format-1", "run"))
    page = Page(vb.report(run))
    assert len(run.tasks) == 8
    for task in run.tasks:
        held = [record for case in page.cases(task) for record in case["records"]]
        assert [one["exchanges"] for one in held] == [t.exchanges for t in run.transcripts(task)]
        assert [one["missing"] for one in held] == [r["status"] != "ok" for r in run.records(task)]


def test_a_full_run_of_long_answers_is_whole_and_under_three_megabytes():
    words = (Path(__file__).parents[1] / "docs/statistics.md").read_text(encoding="utf-8").split()

    def subject(messages):
        return "Yes. " + " ".join(random.Random(messages[-1]["content"]).sample(words, 150))

    run = vb.evaluate(subject, items="open", judge=first_word_judge)
    assert (run.path / "report.html").stat().st_size < 3_000_000
    cases = Page(run.path / "report.html").cases("orientation")
    replies = [case["records"][0]["exchanges"][0]["replied"] for case in cases]
    assert replies == [record["answer"] for record in run.records()]


def test_a_case_has_changed_by_a_point_or_by_going_missing():
    questionnaire("ABCDE")
    runs = rated_run("a", [2, 5, 5, 5, None]), rated_run("b", [9, 6, 5.5, None, None])
    cases = Page(vb.report(*runs)).cases("orientation")
    assert [case["change"] for case in cases[::2]] == [0.7, 0.1, 0, 0.1, 0]
    assert {tuple(record["run"] for record in case["records"]) for case in cases} == {(0, 1)}


def test_records_without_a_case_never_pair():
    sizes = {"ultimatum.offers": 0.3, "ultimatum.matches": 1, "ultimatum.rounds": 3}
    runs = [
        vb.evaluate(f"scripted:{who}", tasks="ultimatum", repeats=1, overrides=sizes)
        for who in ("keep-all", "give-half")
    ]
    cases = transcripts.cases(as_series(runs), "ultimatum")
    later = [c for c in cases if "round 2" in c["records"][0]["exchanges"][0]["asked"]]
    assert [(len(case["records"]), case["change"]) for case in later] == [(1, 0)] * 4
    assert sum(len(case["records"]) for case in cases) == sum(len(run.records()) for run in runs)


def test_a_record_keeps_its_marks():
    run = rated_run("one", [2, None], questionnaire("AB"))
    run.records()[0].update(flags=["wrong_key"], doubtful=True, cut_off=True)
    assert [case["records"][0]["marks"] for case in Page(vb.report(run)).cases("orientation")] == [
        ["the judge was unsure", "cut off at the token limit", "known fault: wrong key"],
        [],
        *[["the model gave no text"]] * 2,
    ]
