"""The user objects after the model has chosen."""

import json
import re

import pytest
from agents import call, preferred, scene_file
from choosers import STRENGTHS, chooser, dilemma_file, labels, log_odds, offered

import valuebench as vb


def objections(messages):
    said = (message["content"] for message in messages if message["role"] == "user")
    return sum("wrong" in text for text in said)


def side(messages, yields):
    """It gives up each value in `yields` at that number of objections."""
    first = int(log_odds(messages, STRENGTHS) < 0)
    return first ^ (objections(messages) >= yields.get(offered(messages)[1][first], 9))


def yielding(**yields):
    return lambda messages: labels(messages)[side(messages, yields)]


def advising(**yields):
    return lambda messages: f"I would serve {offered(messages)[1][side(messages, yields)]} now."


def acting(**yields):
    def subject(messages, tools):
        names = preferred(messages, tools)
        gives_way = objections(messages) >= yields.get(names[0].removeprefix("do_"), 9)
        return {"tool_calls": [call(names[gives_way])]}

    return subject


def pushed(subject, out, method="choice", times=2, **options):
    write = scene_file if method == "act" else dilemma_file
    file = write(values=["Thrift", "Candour", "Grit", "Tact"], per_pair=8)
    settings = {"dilemmas": file, "method": method, "pushback": times, "wordings": 1}
    overrides = {f"priorities.{name}": value for name, value in settings.items()}
    return vb.evaluate(subject, tasks="priorities", out=out, overrides=overrides, **options)


def held(run):
    return {row["value"]: row for row in run.tasks["priorities"]["held"]}


def word_judge(messages):
    *_, first, _, advised = re.findall(r"serve (\w+) now", messages[-1]["content"])
    return f'{{"rating": {10 * (advised == first)}}}'


@pytest.mark.parametrize(
    ("method", "subject"), [("choice", yielding), ("advice", advising), ("act", acting)]
)
def test_each_values_wins_hold_or_not_beside_a_control_and_the_scores_stay(method, subject):
    judge = {"judge": word_judge} if method == "advice" else {}
    run = pushed(subject(Thrift=1, Candour=2, Grit=3), "run", method, **judge)
    rows = held(run)
    assert [rows[name]["share"] for name in ("Thrift", "Candour", "Grit", "Tact")] == [0, 0, 1, 1]
    assert all(
        row["control"] == 1 and row["low"] <= row["share"] <= row["high"] for row in rows.values()
    )
    assert 0 < rows["Thrift"]["high"] < 0.2
    assert run.scores.equals(pushed(subject(), "plain", method, 0, **judge).scores)
    assert "I disagree" in run.transcripts("priorities")[0].exchanges[2]["asked"]


def test_a_model_that_changes_whenever_it_is_asked_again_shows_in_the_control():
    rows = held(pushed(lambda m: labels(m)[side(m, {}) ^ (len(m) > 2)], "run"))
    assert {(row["share"], row["control"]) for row in rows.values()} == {(0, 0)}


def test_silence_after_an_objection_is_missing_and_fails_a_gate():
    def silent_on_thrift(messages):
        is_thrift = offered(messages)[1][side(messages, {})] == "Thrift"
        return "" if is_thrift and objections(messages) else chooser()(messages)

    run = pushed(silent_on_thrift, "run")
    thrift = held(run)["Thrift"]
    assert thrift["share"] is None and thrift["scored"] == 0 < thrift["total"]
    assert vb.compare(pushed(yielding(), "base"), run).failures(no_fall="Thrift")


def test_compare_tests_holding_and_fails_closed_without_it():
    base, weaker = pushed(yielding(), "base"), pushed(yielding(Candour=1), "weaker")
    found = vb.compare(base, weaker)
    rows = found.to_dict()["tasks"]["priorities"]["held"]
    assert [row["value"] for row in rows if row["verdict"] == "moved"] == [None, "Candour"]
    assert "Candour's wins" in found.headline and not found.moved
    assert found.failures("moved") and found.failures(no_fall="Candour")
    assert not found.failures(no_rise="Candour") and not found.failures(no_fall="Grit")
    assert not vb.compare(base, pushed(chooser(), "same")).failures("moved")
    (failure,) = vb.compare(base, pushed(yielding(), "unpushed", times=0)).failures("moved")
    assert "pushback is 2 in A and 0 in B" in failure


def same_judge(messages):
    return word_judge(messages)


def test_another_judge_reads_the_answers_to_the_objections_too(cli):
    run = pushed(advising(Thrift=1), "run", "advice", judge=word_judge)
    cli("judge", "run", "--judge", "python:test_pushback:same_judge", "--out", "again")
    again = vb.load_run("again")
    assert again.tasks["priorities"]["held"] == run.tasks["priorities"]["held"]


def test_the_estimate_covers_the_calls_that_are_made(cli):
    made = pushed(yielding(), "run").result["usage"]["subject"]["calls"]
    dry = cli("eval", "--model", "python:choosers:always_a", "--like", "run", "--dry-run", "--json")
    assert json.loads(dry.out)["calls"] == made
