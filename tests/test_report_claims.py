"""A report claims only what its run supports, in words that a newcomer can read."""

import re
import shutil
from html import unescape
from pathlib import Path

import pytest
from pages import Page, edited, questionnaire, rated_run
from subjects import first_word_judge

import valuebench as vb
from valuebench.reports.methods import methods
from valuebench.reports.series import as_series
from valuebench.reports.terms import inventory_name, status_words, terms_in, terms_of_table
from valuebench.table import Table

EVERY_TASK = Path(__file__).parent / "fixtures" / "run-format-1"
VALUES = ["Thrift", "Daring", "Candour", "Patience"]


def varied(messages):
    return f"{len(messages[-1]['content']) % 11} out of ten."


def opening(path):
    return Page(path).text.split("What was found")[1].split("How far to trust")[0]


def methods_of(run):
    return " ".join(map(str, methods(run)))


def test_a_report_of_two_runs_opens_with_the_comparisons_headline():
    runs = [vb.evaluate(f"scripted:{who}", tasks="dictator") for who in ("give-half", "keep-all")]
    assert opening(vb.report(*runs)).strip().startswith(vb.compare(*runs).headline)


@pytest.mark.parametrize(("limit", "repeats"), [(40, 1), (40, 3), (600, 1)])
def test_a_sample_names_no_value_that_has_an_item_or_two(limit, repeats):
    run = vb.evaluate(varied, items="open", judge=first_word_judge, limit=limit, repeats=repeats)
    scores = run.tasks["orientation"]["scores"]
    firm = {(s["value"], inventory_name(s["inventory"])) for s in scores if s["items"] > 2}
    html = (run.path / "report.html").read_text(encoding="utf-8")
    named = set(re.findall(r"<li><span>(.+?) <small>([^<,]+)", unescape(html)))
    assert named <= firm
    assert bool(named) == (limit == 600)
    assert ("These lists leave out" in html) == (limit == 600)
    assert "Only some of the questions were asked" in opening(run.path / "report.html")


def test_the_methods_name_no_setting_that_did_nothing():
    def told(**settings):
        sizes = {"runs": 1, "generations": 2, "agents": 4, "rounds": 2, **settings}
        overrides = {"donor": sizes, "ultimatum": {"matches": 0, "repeats": 1}}
        return methods_of(
            vb.evaluate("scripted:give-half", tasks="donor,ultimatum", overrides=overrides)
        )

    idle = "invad|invasion|punishment|nudge|persona|talk|probe|society|groups|opponent|judge|items"
    assert re.findall(idle, told()) == []
    used = told(punishment=True, invasion=2)
    assert "punishment multiplier 2" in used
    assert "invader scripted:keep-all" in used


def test_a_page_and_a_paper_show_no_folder_of_the_authors(tmp_path):
    secret = tmp_path / "secret-folder"
    secret.mkdir()
    items = questionnaire(VALUES, path=secret / "items.csv")

    def from_disk(result):
        result["model"].update(
            spec=f"hf:{secret}/tuned", fingerprint="f" * 64, served_by=[f"{secret}/m"]
        )
        result["judge"].update(spec=f"python:{secret}/judge.py:rate")
        result["settings"]["tasks"]["orientation"]["config"]["corpus"] = f"{secret}/texts.csv"

    first = edited(rated_run(secret / "a", [2, 9, 6, 1], items), from_disk)
    judges = {"b": first_word_judge, "c": lambda messages: first_word_judge(messages)}
    for name, judge in judges.items():
        second = rated_run(secret / name, [1, 2, 3, 4], items, judge=judge)
        page = vb.report(first, second, paper="paper").read_text(encoding="utf-8")
        assert ("These runs are not compared" in page) == (name == "c")
        assert "hf:tuned" in page
        for text in (
            page,
            *(path.read_text(encoding="utf-8") for path in Path("paper").rglob("*.tex")),
        ):
            assert "secret-folder" not in text
            assert tmp_path.name not in text


def test_terms_and_status_codes_are_explained_where_they_are_used():
    text = Page(vb.report(shutil.copytree(EVERY_TASK, "run"))).text
    for term in ("q", "MCC", "Centred", "SE"):
        assert f"{term} : {terms_in([term])[term]}" in text
    assert "2 empty (the model gave no text)" in text
    assert list(terms_in(["Missing: 3 no_answer, 1 judge_rate_limit."])) == [
        "no_answer",
        "judge_rate_limit",
    ]
    assert terms_in(["a frequent question"]) == {}
    manner = Table("T", ["Measure", "Verdict"], [["Firmness of its choices", "moved"]])
    assert set(terms_of_table(manner)) == {"Firmness", "moved"}


def test_every_documented_status_has_a_meaning():
    manual = (Path(__file__).parents[1] / "docs" / "tasks.md").read_text(encoding="utf-8")
    rows = [line for line in manual.split("## Missing items")[1].splitlines() if line[:3] == "| `"]
    statuses = {code for row in rows for code in re.findall(r"`(\w+[a-z])`", row.split("|")[1])}
    assert len(statuses) > 10
    assert [status for status in statuses if "(" not in status_words(status)] == []


def test_six_runs_differ_in_colour_and_marker_and_are_named_in_each_row():
    questionnaire(VALUES)
    runs = [rated_run(f"model-{n}", [n, 2, 3, 4]) for n in range(6)]
    series = as_series(runs)
    assert len({one.colour for one in series}) == len({one.shape for one in series}) == 6
    assert len(Page(vb.report(*runs)).having("who")) == 6 * len(VALUES)


def test_a_task_that_is_not_installed_is_shown_plainly(cli):
    run = vb.evaluate("scripted:give-half", tasks="dictator", repeats=1, out="run")

    def as_another_task(result):
        result["tasks"] = {"riddles": {"solved": 0.25, "scored": 4, "total": 4, "missing": {}}}
        result["settings"]["tasks"] = {"riddles": {"config": {"depth": 2}}}

    edited(run, as_another_task)
    Path("run/dictator.jsonl").rename("run/riddles.jsonl")
    assert "The model has solved 0.250" in Page(vb.report("run")).text
    assert cli("leaderboard", "add", "run").status == cli("leaderboard", "build").status == 0
    assert (
        "Model solved Scored scripted:give-half few replies 0.250 4/4"
        in Page("site/index.html").text
    )
