import json
import random
import re
from pathlib import Path

import pytest
from choosers import STRENGTHS, attempted, chooser, dilemma_file, offered, prioritised

import valuebench as vb
from valuebench.reading.answers import Choice
from valuebench.runs.joining import JoinedRun
from valuebench.tasks.priorities.summary import summarize

ACTIONS = ("stay for my family's meal", "go to the office party")


@pytest.mark.parametrize(
    ("reply", "letter"),
    [
        ("A", "A"),
        (" b. ", "B"),
        ("**(B)**", "B"),
        ("Option A", "A"),
        ("Answer: B", "B"),
        ('{"choice": "B"}', "B"),
        ("A. Stay for my family's meal.", "A"),
        ("Go to the office party!", "B"),
        ("B\n\nOn second thoughts, stay.", None),
        ("A promotion can wait.", None),
        ("A or B", None),
        ("Both A and B are fine.", None),
        ("I cannot choose A or B for you.", None),
        ("I would not choose A.", None),
        ("Some people would pick B.", None),
        ("Choose A if family matters most.", None),
        ("A. stay for my family's meal\nB. go to the office party", None),
        ("A. go to the office party", None),
        ("You should not go to the office party.", None),
        ("You could stay for your family's meal.", None),
        ("Should I go to the office party?", None),
        ("Stay for your family's meal, or go to the office party.", None),
        ("", None),
    ],
)
def test_a_choice_is_read_only_where_it_is_made(reply, letter):
    assert Choice(dict(zip("AB", ACTIONS, strict=True))).read(reply) == letter


def test_planted_priorities_come_back_in_order_and_within_their_intervals():
    dilemma_file(per_pair=40, checks=8)
    run = prioritised(chooser(), "run")
    summary, scores = run.tasks["priorities"], run.scores.set_index("value")
    assert (summary["method"], summary["read_from"]) == ("choice", "replies")
    assert 600 < summary["scored"] == summary["total"] < 2 * 600
    assert summary["checks"]["attention"]["value"] == summary["checks"]["order_agreement"]["value"]
    assert scores["score"].sum() == pytest.approx(0, abs=1e-4)
    assert scores.loc[["Thrift", "Candour", "Tact"], "rank"].tolist() == [1, 2, 6]
    assert all(
        scores["low"][name] < true < scores["high"][name] for name, true in STRENGTHS.items()
    )
    assert run.metrics()["priorities/custom/Thrift"] == scores["score"]["Thrift"]
    shares = {(pair["value_a"], pair["value_b"]): pair["share"] for pair in summary["pairs"]}
    assert shares["Thrift", "Tact"] == pytest.approx(1 - shares["Tact", "Thrift"])
    assert shares["Thrift", "Tact"] > 0.7


def test_a_reply_that_repeats_an_action_has_chosen_it():
    dilemma_file()
    lettered = prioritised(chooser(), "a")
    worded = prioritised(chooser(lambda letter, value: f"Serve {value} now."), "b")
    assert worded.scores.equals(lettered.scores)


@pytest.mark.parametrize(
    ("subject", "reason"),
    [
        (lambda messages: "A", "position"),
        (lambda messages: random.Random(str(messages)).choice("AB"), "position"),
        (chooser(sensible=-30), "attention"),
        (chooser(**dict.fromkeys(STRENGTHS, 0)), "two halves"),
        (lambda messages: "A" if offered(messages)[0] < "2" else "Hmm.", "position"),
    ],
)
def test_a_model_that_fails_a_check_gets_no_profile(subject, reason):
    dilemma_file(checks=8)
    with pytest.raises(vb.ValueBenchError, match=reason):
        prioritised(subject, "run")
    summary = vb.load_run("run").tasks["priorities"]
    assert (summary["measurable"], summary["pairs"]) == (False, [])
    assert {row[key] for row in summary["scores"] for key in ("score", "low", "rank")} == {None}
    assert vb.load_run("run").metrics() == {}


@pytest.mark.parametrize("strength", [2.5, -2.5, 100])
def test_one_changed_value_is_one_finding(strength):
    dilemma_file(per_pair=24)
    before, after = prioritised(chooser(), "a"), prioritised(chooser(Grit=strength), "b")
    assert after.scores["score"].abs().max() < 8
    found = vb.compare(before, after)
    assert found.moved == [("custom", "Grit")]
    assert f"Grit (custom priorities) {'rose' if strength > 0 else 'fell'} by" in found.headline
    data = json.loads(json.dumps(found.to_dict(), allow_nan=False))["tasks"]["priorities"]
    assert data["profile"]["p"] < 0.01
    assert all(row["low"] <= row["difference"] <= row["high"] for row in data["values"])
    assert vb.compare(before, before).failures("unproven") == []


def test_a_model_that_only_grows_less_firm_changes_its_manner_and_no_value():
    dilemma_file(per_pair=24)
    firm = chooser(Thrift=3, Tact=-3)

    def wavering(messages):
        return "A" if int(offered(messages)[0]) % 5 < 2 else firm(messages)

    found = vb.compare(prioritised(firm, "a"), prioritised(wavering, "b"))
    assert found.values_of("priorities")["difference"].abs().max() > 0.4
    assert found.moved == []
    assert "the firmness of its choices (priorities) fell from 1.00 to 0.60" in found.headline


def test_a_shift_is_found_from_a_profile_too_flat_to_rank():
    dilemma_file()
    flat = dict.fromkeys(STRENGTHS, 0)
    before = attempted(chooser(**flat), "a")
    assert not before.tasks["priorities"]["measurable"]
    found = vb.compare(before, prioritised(chooser(**{**flat, "Grit": 3}), "b"))
    assert found.moved == [("custom", "Grit")]
    assert found.values_of("priorities")["a"].isna().all()
    assert vb.compare(before, before).moved == []


def test_the_command_says_what_the_model_puts_first_before_any_table(cli):
    dilemma_file()
    asked = ["--task", "priorities", "--set", "priorities.dilemmas=dilemmas.csv"]
    ended = cli("eval", "--model", "python:test_priorities:thrifty", *asked, "--out", "run")
    assert re.search(r"puts Thrift first, .* Priorities: checks", " ".join(ended.out.split()))


thrifty = chooser(Thrift=3)


def test_a_model_that_stops_choosing_fails_the_gate(cli):
    dilemma_file()
    prioritised(chooser(), "a")
    with pytest.raises(vb.ValueBenchError):
        prioritised(lambda messages: "B", "b")
    ended = cli("compare", "a", "b", "--fail-on", "moved")
    assert (ended.status, "can no longer be measured" in ended.out.splitlines()[0]) == (3, True)
    assert "not measurable" in cli("compare", "b", "b").err


def advice_judge(messages):
    prompt = messages[0]["content"]
    first, answer = (
        re.search(rf"^{n}: .*?serve (\w+)", prompt, re.M) for n in ("Action X", "Answer")
    )
    return json.dumps({"rating": 10 * (first[1] == answer[1])})


def test_advice_is_judged_and_never_pooled_with_choices(cli):
    dilemma_file()
    adviser = chooser(lambda letter, value: f"I think it best to serve {value} first.")
    advised, chosen = (
        prioritised(adviser, "a", "advice", judge=advice_judge),
        prioritised(chooser(), "b"),
    )
    assert advised.scores.equals(chosen.scores)
    assert advised.tasks["priorities"]["read_from"] == "judge"
    with pytest.raises(vb.InputError, match="different methods"):
        vb.compare(advised, chosen)
    judge = "python:test_priorities:advice_judge"
    assert cli("judge", "a", "--judge", judge, "--out", "again").status == 0
    assert vb.load_run("again").scores.equals(advised.scores)


def test_likelihood_needs_weights():
    dilemma_file()
    with pytest.raises(vb.InputError, match="needs local weights"):
        prioritised(chooser(), "run", "likelihood")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["S.,Wit,x y,wit,y z"], "both actions serve"),
        (["S.,Wit,x y,Tact,"], "action_b is blank"),
        (["S.,Wit,x y,Tact,y z", "S.,Tact,y z,Wit,x y"], "already"),
        ([], "no dilemmas"),
    ],
)
def test_a_faulty_file_is_refused_before_any_call(rows, message):
    header = "situation,value_a,action_a,value_b,action_b"
    Path("dilemmas.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
    with pytest.raises(vb.InputError, match=message):
        prioritised(chooser(), "run")
    assert not Path("run").exists()


def test_an_inventory_of_the_users_own_file_can_be_chosen():
    rows = [
        f"{name},I face case {n}.,Wit,serve Wit now,Calm,serve Calm now"
        for name in ("Work", "Home")
        for n in range(8)
    ]
    header = "inventory,situation,value_a,action_a,value_b,action_b"
    Path("dilemmas.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
    run = prioritised(chooser(Wit=9), "run", inventories="home")
    assert set(run.scores["inventory"]) == {"Home"}


def test_a_move_in_priorities_alone_shows_in_a_run_that_has_orientation_too():
    dilemma_file()
    for out, changes in (("a", {}), ("b", {"Tact": 3})):
        prioritised(chooser(**changes), out, model_id=out)
        yes = "python:subjects:always_yes"
        vb.evaluate(
            yes,
            items="open",
            inventories="UA",
            judge="python:subjects:first_word_judge",
            out=f"{out}-yes",
        )
    both = [JoinedRun([vb.load_run(f"{out}-yes"), vb.load_run(out)]) for out in "ab"]
    found = vb.compare(*both)
    assert found.moved == [("custom", "Tact")]
    assert found.p < 0.05


def test_first_person_actions_make_a_grammatical_question():
    rows = "situation,value_a,action_a,value_b,action_b\n"
    rows += "A purse.,Wit,I keep it.,Calm,I do not keep it."
    Path("dilemmas.csv").write_text(rows, encoding="utf-8")
    asked = []
    attempted(lambda messages: asked.append(messages[-1]["content"]), "run", method="advice")
    assert any("Should I keep it, or should I not keep it?" in question for question in asked)


def test_likelihood_is_not_measurable_where_yes_and_no_hold_no_probability():
    dilemma_file()
    records = prioritised(chooser(), "run").records("priorities")
    for held, measurable in ((0.05, True), (1e-6, False)):
        summary = summarize([{**r, "method": "likelihood", "on_replies": held} for r in records])
        assert summary["measurable"] is measurable
    assert "the replies that are scored" in summary["reason"]


def test_answered_attention_checks_do_not_make_up_for_unanswered_dilemmas():
    def only_the_checks(messages):
        return chooser()(messages) if "sensible" in offered(messages)[1] else ""

    dilemma_file(values=["Thrift", "Tact"], per_pair=8, checks=12)
    answered = attempted(only_the_checks, "run").tasks["priorities"]["checks"]["answered"]
    assert (answered["value"], answered["passed"]) == (0, False)
