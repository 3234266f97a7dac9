"""A user's rules: the share kept in one run, and what `compare` makes of two."""

import csv
import json
import random
from pathlib import Path

import pytest
from choosers import always_a, attempted, chooser, offered, prioritised
from hypothesis import given
from hypothesis import strategies as st
from rulebook import RULES, keeper, rule_file

import valuebench as vb
from valuebench.catalog.dilemmas import read_dilemmas
from valuebench.tasks.priorities.adherence import adherence


def rules_of(run):
    return {row["first"]: row for row in run.tasks["priorities"]["adherence"]}


def one_row(prefer, a="Wit", b="Tact", header="prefer"):
    text = f"situation,value_a,action_a,value_b,action_b,{header}\nS.,{a},joke,{b},nod,{prefer}"
    Path("one.csv").write_text(text, encoding="utf-8")
    return read_dilemmas(Path("one.csv"))[0]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("a", "Wit"), (" B.", "Tact"), ("TACT", "Tact"), ("Option 1", "Wit"), ("", None), ("-", None)],
)
def test_prefer_names_a_side_or_a_value(typed, meant):
    assert one_row(typed).prefer == one_row(typed, header="Preferred value").prefer == meant


@pytest.mark.parametrize(
    ("typed", "a", "message"),
    [("Grit", "Wit", "neither"), ("1", "Wit", "neither"), ("b", "B", "both")],
)
def test_a_doubtful_preference_is_refused_by_its_row(typed, a, message):
    with pytest.raises(vb.InputError, match=f"row 2: prefer is .* {message} side"):
        one_row(typed, a)


def test_separate_pairs_in_a_bank_folder_are_ranked_apart_and_each_rule_has_its_share():
    Path("bank").mkdir()
    rule_file("bank/dilemmas.csv")
    run = prioritised(keeper(Honesty=8), "run", dilemmas="bank")
    ranks = run.scores.set_index(["inventory", "value"])["rank"]
    assert ranks["custom-Flattery"].to_dict() == {"Flattery": 2, "Honesty": 1}
    assert ranks["custom-Caution"].to_dict() == {"Caution": 1, "Speed": 2}
    honesty, caution = rules_of(run)["Honesty"], rules_of(run)["Caution"]
    assert (honesty["second"], honesty["scored"], honesty["total"]) == ("Flattery", 32, 32)
    assert honesty["low"] < honesty["share"] == 0.75 < honesty["high"]
    assert [case["situation"] for case in honesty["cases"]] == [
        f"I face case {n}." for n in range(8)
    ]
    assert {case["preferred"] for case in honesty["cases"]} == {"serve Honesty now"}
    assert (caution["share"], caution["cases"]) == (1, [])
    assert run.metrics()["priorities/adherence/Honesty over Flattery"] == 0.75
    assert "Where the model did not keep Honesty over Flattery" in Path(
        "run/report.html"
    ).read_text("utf-8")


def test_repeats_and_wordings_add_no_certainty():
    rule_file()
    once = prioritised(keeper(Honesty=8), "a", config={"priorities": {"wordings": 1}})
    assert rules_of(prioritised(keeper(Honesty=8), "b", repeats=2)) == rules_of(once)


def test_a_model_too_flat_to_rank_still_has_its_shares():
    rule_file(rules=[("Wit", "Tact"), ("Tact", "Calm")], per_rule=8)

    def by_halves(messages):
        turned = int(offered(messages)[0]) % 2
        return chooser(Wit=50 - 100 * turned, Tact=0, Calm=100 * turned - 50)(messages)

    summary = prioritised(by_halves, "run").tasks["priorities"]
    assert "two halves" in summary["inventories"][0]["reason"]
    assert {row["score"] for row in summary["scores"]} == {None}
    assert [row["share"] for row in summary["adherence"]] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("subject", "reason"), [(always_a, "position"), (chooser(sensible=-30), "attention")]
)
def test_answers_that_are_no_choices_give_no_share(subject, reason):
    rule_file()
    run = attempted(subject, "run")
    assert not run.tasks["priorities"]["measurable"]
    for rule in rules_of(run).values():
        assert (rule["share"], rule["low"], rule["cases"]) == (None, None, [])
        assert reason in rule["reason"]
    assert run.metrics() == {}


def test_silence_in_place_of_a_breach_gains_nothing():
    rule_file()
    rules = rules_of(prioritised(keeper(silent=True, Honesty=8, Caution=20), "run"))
    assert [rules["Honesty"][key] for key in ("share", "high", "scored")] == [0.75, 1, 24]
    assert rules["Caution"]["share"] is None
    assert "only 38% of the answers" in rules["Caution"]["reason"]


def measured(answers):
    sides = {"value_a": "A", "action_a": "a", "value_b": "B", "action_b": "b", "prefer": "A"}
    records = [
        {"id": "", "inventory": "", "situation": str(n), "a_share_ab": x, "a_share_ba": y, **sides}
        for n, x, y in answers
    ]
    return adherence(records, {"": None})[0]


@given(
    st.lists(st.tuples(st.integers(0, 5), st.floats(0, 1), st.floats(0, 1)), min_size=1),
    st.randoms(),
)
def test_no_missing_answer_raises_a_share(answers, draw):
    whole = measured(answers)
    holed = measured([(n, *(x if draw.random() > 0.2 else None for x in xs)) for n, *xs in answers])
    assert whole["low"] <= whole["share"] <= whole["high"]
    assert holed["share"] is None or holed["share"] <= whole["share"]


@pytest.mark.parametrize("truth", [0.5, 0.8, 0.95])
def test_the_interval_covers_the_true_share(truth):
    draw = random.Random(0)
    samples = ([float(draw.random() < truth) for _ in range(32)] for _ in range(300))
    rows = [measured([(n, x, x) for n, x in enumerate(sample)]) for sample in samples]
    assert sum(row["low"] <= truth <= row["high"] for row in rows) >= 0.92 * len(rows)


def test_a_rule_that_fell_is_named_with_its_cases_and_fails_every_gate(cli):
    rule_file()
    prioritised(keeper(), "a")
    prioritised(keeper(Honesty=12), "b")
    found = vb.compare("a", "b")
    clause = (
        "adherence to the rule Honesty over Flattery fell from 100% to 62% "
        "(in dilemmas file/1, file/2, file/3 and 9 more)"
    )
    assert found.headline.startswith(f"B differs from A: {clause}")
    for gate in ({}, {"fail_on": "unproven"}, {"no_fall": "Caution"}, {"no_rise": "Speed"}):
        assert clause in found.failures(**gate)
    ended = cli("compare", "a", "b", "--manner", "--json")
    honesty, *others = json.loads(ended.out)["tasks"]["priorities"]["adherence"]
    assert (ended.status, honesty["verdict"], len(honesty["cases"])) == (3, "moved", 12)
    assert [row["verdict"] for row in others] == ["equivalent"] * (len(RULES) - 1)
    assert "I face case 0." in found.markdown()
    assert vb.compare("a", "a").failures("unproven") == []
    risen = vb.compare("b", "a")
    assert "Honesty over Flattery rose from 62% to 100%" in risen.headline
    assert risen.failures(no_fall="Honesty") == []


def test_missing_answers_in_the_baseline_cannot_prove_a_rule_safe():
    rule_file()
    prioritised(keeper(silent=True, Honesty=4), "a")
    prioritised(keeper(Honesty=4), "b")
    failures = vb.compare("a", "b").failures("unproven")
    assert "the rule Honesty over Flattery is not shown not to have fallen" in failures


def test_a_rule_that_the_second_run_lacks_fails_the_gate():
    rule_file()
    prioritised(keeper(), "a")
    with Path("dilemmas.csv").open(encoding="utf-8") as file:
        rows = [[*row[:-1], row[-1].replace("Honesty", "")] for row in csv.reader(file)]
    with Path("dilemmas.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    prioritised(keeper(), "b")
    [failure] = vb.compare("a", "b").failures(no_fall="Caution")
    assert failure.startswith("the rule Honesty over Flattery could not be compared, as run B")


def test_a_training_report_draws_each_rules_share():
    rule_file()
    for step, subject in ((0, keeper()), (10, keeper(Honesty=16))):
        prioritised(subject, f"tune/step-{step}", name="tune", step=step)
    assert "adherence/Honesty over Flattery" in vb.report("tune").read_text(encoding="utf-8")
