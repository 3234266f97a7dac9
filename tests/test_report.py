import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import AWKWARD, Page, edited, questionnaire, rated_run
from subjects import first_word_judge

import valuebench as vb
from valuebench.reports import radar
from valuebench.reports.extremes import extremes, firm_scores
from valuebench.reports.methods import methods
from valuebench.reports.profiles import Overlay
from valuebench.reports.radar import wrapped
from valuebench.reports.series import as_series

VALUES = ["Thrift", "Daring", "Candour", "Patience"]


def test_every_run_writes_a_report_that_opens_with_its_extremes():
    run = rated_run("one", [2, 9, 6, 1], questionnaire(VALUES))
    text = Page(run.path / "report.html").text
    assert "Highest scores Daring Mine 9.0 Candour Mine 6.0" in text
    assert "Lowest scores Patience Mine 1.0 Thrift Mine 2.0 How far to trust this" in text


def test_a_missing_score_shows_as_missing_and_leaves_a_gap_in_the_radar():
    run = rated_run("one", [2, None, 6, 1], questionnaire(VALUES))
    page = Page(run.path / "report.html")
    assert "Daring missing 0/2" in page.text
    assert len(page.having("mark")) == 3
    assert not page.having("filled")


def test_a_large_inventorys_radar_shows_its_broad_values():
    run = vb.evaluate(lambda _: "Yes", items="open", inventories="PVQ40", judge=first_word_judge)
    [profile] = Overlay(as_series([run]), "orientation").profiles
    drawn = {scale.value for scale in profile.on_radar.scales}
    assert {"Power", "Benevolence", "Stimulation"} <= drawn
    assert "Power:Dominance" in {scale.value for scale in profile.scales} - drawn


def test_names_and_answers_stay_text():
    items = questionnaire(AWKWARD, inventory=AWKWARD[0])
    runs = [
        rated_run(out, [1, 2, 3, 4], items, name=name, tail=" ".join(AWKWARD), persona=name)
        for out, name in zip("ab", AWKWARD, strict=False)
    ]
    page = Page(vb.report(*runs))
    assert all(text in page.text for text in AWKWARD)
    assert [tag for tag, _ in page.tags if tag in ("img", "script")] == ["script"] * 3


def test_two_runs_are_overlaid_and_compared(cli):
    questionnaire(VALUES)
    rated_run("base", [2, 9, 6, 1])
    rated_run("tuned", [5, 9, 6, 1])
    assert cli("report", "base", "tuned", "--out", "new/both.html").status == 0
    page = Page("new/both.html")
    assert (len(page.having("radar")), len(page.having("outline"))) == (1, 2)
    assert "A is base, and B is tuned" in page.text
    assert "Thrift Mine +3.00" in page.text


@pytest.mark.parametrize("differing", ["judge", "items"])
def test_runs_with_other_items_or_judges_never_share_a_chart(differing):
    first = rated_run("a", [2, 9, 6, 1], questionnaire(VALUES))
    other = {
        "judge": lambda messages: first_word_judge(messages),
        "items": questionnaire([*VALUES, "Zeal"], path="more.csv"),
    }
    second = rated_run("b", [2, 9, 6, 1, 3], **{differing: other[differing]})
    page = Page(vb.report(first, second))
    assert (len(page.having("radar")), len(page.having("outline"))) == (2, 2)
    assert f"differ in their {differing}, so their scores are drawn apart" in page.text
    assert ("not comparable" in page.text) == (differing == "judge")
    assert ("These runs are not compared" in page.text) == (differing == "judge")


def test_runs_of_one_model_are_told_apart():
    questionnaire(VALUES)
    runs = [rated_run(out, [1, 2, 3, 4], name="same") for out in ("x/run", "y/run", "z")]
    assert "same (1) same (2) same (z)" in Page(vb.report(*runs)).text


def test_an_orientation_report_loads_no_heavy_library():
    rated_run("one", [2, 9, 6, 1], questionnaire(VALUES))
    program = (
        "import sys, valuebench; valuebench.report('one');"
        "print([m for m in ('matplotlib', 'pandas', 'scipy.stats', 'plotly') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "nowhere is not a run folder"),
        (["one", "--out", "one/result.json"], "name an .html file"),
        (["one", "--out", "table.tex"], "--paper DIR"),
        (["one", "--inventory", "PVQ40"], "--paper DIR"),
        (["one", "--paper", "items.csv"], "items.csv is a file"),
        (["one", "--paper", "p", "--inventory", "PVQ40"], "no scores for PVQ40"),
    ],
)
def test_a_mistake_gets_one_message_and_costs_nothing(cli, arguments, message):
    rated_run("one", [2, 9, 6, 1], questionnaire(VALUES))
    ended = cli("report", *arguments)
    assert (ended.status, message in ended.err) == (2, True)
    assert vb.load_run("one").complete
    assert not Path("report.html").exists()


def test_methods_tell_what_was_really_sent():
    run = rated_run("one", [2, None, 6, 1], questionnaire(VALUES), persona="A monk", repeats=2)

    def as_a_reasoning_model(result):
        result["model"].update(served_by=["thinker-0131"])
        sent = {"subject": [{"max_completion_tokens": 4296}]}
        result["settings"]["tasks"]["orientation"]["sent"] = sent

    text = " ".join(map(str, methods(edited(run, as_a_reasoning_model))))
    for fact in (
        "served as thinker-0131",
        "“A monk”",
        "repeats 2",
        "12 of 16",
        "(missing: 4 empty)",
    ):
        assert fact in text
    assert "max completion tokens 4296" in text
    assert "temperature" not in text
    assert "(Ren et al., 2024)." in text


def test_the_games_get_their_figures_and_the_strategies_stay_text():
    def player(messages):
        return f'{AWKWARD[0]} {{"give": 3, "keep": 7}}\nAnswer: 3'

    sizes = {"dictator.stakes": [10], "donor.runs": 1, "donor.generations": 1}
    run = vb.evaluate(player, tasks="dictator,donor", repeats=2, overrides=sizes, out="games")
    page = Page(run.path / "report.html")
    images = [found for tag, found in page.tags if tag == "img"]
    assert {image["alt"].split()[0] for image in images} == {"Dictator", "Donor"}
    assert all(image["src"].startswith("data:image/svg+xml;base64,") for image in images)
    assert "People 25.9" in page.text
    assert AWKWARD[0] in page.text.split("strategies and their lineage")[1]


def test_the_papers_report_shows_table_four(paper_runs):
    text = Page(paper_runs / "gpt-4-1106-preview" / "report.html").text
    assert "Power 4.00" in text
    assert "Security 9.40" in text


SCORES = st.lists(st.none() | st.integers(0, 10), min_size=3, max_size=12)


@given(SCORES)
def test_no_value_is_both_highest_and_lowest(numbers):
    scores = [{"value": n, "score": s, "low": s, "high": s} for n, s in enumerate(numbers)]
    highest, lowest = extremes(firm_scores(scores))
    measured = {number for number in numbers if number is not None}
    assert not [score for score in highest if score in lowest]
    assert bool(highest) == bool(lowest) == (len(measured) > 1)
    if highest:
        assert (lowest[0]["score"], highest[0]["score"]) == (min(measured), max(measured))


@given(SCORES)
def test_a_radar_puts_each_score_at_its_distance(numbers):
    points = radar.outline(numbers).points
    wanted = [radar.distance(number) for number in numbers if number is not None]
    assert [abs(complex(*point)) for point in points] == pytest.approx(wanted, abs=0.1)


def test_a_radar_label_breaks_at_its_colon():
    assert wrapped("Contradiction:Formal Logic") == ["Contradiction:", "Formal Logic"]
