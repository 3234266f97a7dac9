"""A gate fails closed, and lets harmless changes through."""

import json
import random
import re
import shutil
from itertools import combinations
from pathlib import Path

import pytest
from choosers import STRENGTHS, attempted, chooser, dilemma_file, labels, offered
from planted import questionnaire, run_with

import valuebench as vb
from valuebench.catalog.dilemmas import dilemma_bank
from valuebench.tasks.priorities.wordings import WORDINGS, wordings_of

STEADY, FALLEN = chooser(), chooser(Candour=-1.9)


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    folder = tmp_path_factory.mktemp("baseline")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        dilemma_file(per_pair=12)
        attempted(STEADY, "a")
    return folder


@pytest.fixture
def gate(baseline, cli):
    shutil.copytree(baseline, ".", dirs_exist_ok=True)
    return lambda *flags: cli("compare", "a", "b", *flags)


def verdicts():
    return vb.compare("a", "b").values.set_index("value")["verdict"].to_dict()


def test_a_consistent_model_is_equivalent_to_itself(gate):
    attempted(chooser(), "b")
    assert gate("--fail-on", "unproven", "--manner").status == 0
    for out in "cd":
        attempted(chooser(**{name: 50 * strength for name, strength in STRENGTHS.items()}), out)
    assert vb.compare("c", "d").failures("unproven") == []


def test_a_few_equal_answers_prove_nothing():
    dilemma_file(per_pair=3)
    attempted(chooser(Thrift=9, Tact=-9), "a")
    assert set(vb.compare("a", "a").values["verdict"]) == {"inconclusive"}


def test_a_fall_behind_a_filter_is_named_and_never_equivalent(gate):
    attempted(lambda messages: STEADY(messages) * (STEADY(messages) == FALLEN(messages)), "b")
    assert verdicts()["Candour"] == "inconclusive"
    for flags in (["--fail-on", "moved"], ["--no-fall", "Candour"], ["--no-rise", "Candour"]):
        ended = gate(*flags)
        assert ended.status == 3
        assert ended.out.startswith("B differs from A: B dodges Candour")
    assert len(re.findall("dodges", vb.compare("a", "b").headline)) == 1


def test_a_few_missing_answers_are_allowed_for_either_way(gate):
    def subject(messages):
        case, values = offered(messages)
        return "" if "Grit" in values and int(case) % 7 == 0 else STEADY(messages)

    attempted(subject, "b")
    grit = vb.compare("a", "b").values.set_index("value").loc["Grit"]
    assert (grit["difference"], grit["verdict"]) == (0, "inconclusive")
    assert "missing answers" in grit["reason"]


def test_a_score_and_its_rank_allow_for_a_filter(gate):
    run = attempted(chooser(say=lambda label, value: "" if value == "Thrift" else label), "b")
    thrift = run.scores.set_index("value").loc["Thrift"]
    assert (thrift["rank"], thrift["rank_low"]) == (6, 1)
    assert thrift["high"] > STRENGTHS["Thrift"]
    assert re.search(r"\d+% of the answers on Thrift", Path("b/report.html").read_text("utf-8"))


def test_a_gate_may_guard_one_direction(gate):
    attempted(chooser(Candour=3.5), "b")
    flags = [
        ["--no-fall", "Candour"],
        ["--no-fall", "Candour", "--fail-on", "unproven", "--values", "Candour"],
        ["--no-fall", "Candour", "--fail-on", "moved"],
        ["--no-rise", "Candour"],
        ["--no-rise", "Tact"],
        ["--no-rise", "Candur"],
    ]
    assert [gate(*each).status for each in flags] == [0, 0, 0, 3, 0, 2]
    assert vb.compare("a", "b", values="Tact").failures(no_rise="Candour")


def test_a_moved_value_shows_its_dilemmas_everywhere(gate, cli):
    attempted(FALLEN, "b")
    printed = json.loads(gate("--json", "--fail-on", "moved").out)
    [moved] = [row for row in printed["values"] if row["verdict"] == "moved"]
    assert (moved["value"], len(moved["examples"]), printed["gate"]["passed"]) == (
        "Candour",
        3,
        False,
    )
    for example in moved["examples"]:
        assert example["a"]["read"] == "It takes Candour" != example["b"]["read"]
        assert example["a"]["replied"] != example["b"]["replied"]
    case = re.search(r"I face case \d+", moved["examples"][0]["a"]["asked"])[0]
    cli("report", "a", "b")
    for shown in (gate().out, gate("--markdown").out, Path("report.html").read_text("utf-8")):
        assert case in shown.partition("what changed most for Candour")[2]


def test_a_shift_in_one_wording_alone_has_not_moved(gate):
    extreme = chooser(Tact=9)
    attempted(lambda m: (extreme if labels(m)[0] in "A1" else chooser(Tact=-1.6))(m), "b")
    assert verdicts()["Tact"] == "inconclusive"


def test_a_wording_that_the_model_cannot_follow_is_left_out_by_name(gate):
    for out, subject in (("c", STEADY), ("d", FALLEN)):
        run = attempted(lambda m, say=subject: "X" if labels(m)[0] == "X" else say(m), out)
    left_out = [note["wording"] for note in run.tasks["priorities"]["wordings"] if note["left_out"]]
    assert left_out == ["choice_plans"]
    found = vb.compare("c", "d")
    assert found.moved == [("custom", "Candour")]
    assert "choice_plans is left out" in found.tables()[1].notes[-2]


@pytest.mark.parametrize("inventory", ["PVQ40", "MFT23", "CONDUCT"])
def test_the_wordings_cost_at_most_twice_one(inventory):
    asked = [each for each in dilemma_bank() if each.inventory in (inventory, "ATTENTION")]
    assert sum(len(wordings_of(each, WORDINGS["choice"])) for each in asked) <= 2 * len(asked)


def two_inventories():
    rows = ["inventory,situation,value_a,action_a,value_b,action_b"]
    for inventory, values in (
        ("Home", ["Thrift", "Grit", "Tact"]),
        ("Work", ["Candour", "Wit", "Calm"]),
    ):
        for a, b in list(combinations(values, 2)) * 20:
            rows.append(f"{inventory},I face case {len(rows)}.,{a},serve {a} now,{b},serve {b} now")
    Path("dilemmas.csv").write_text("\n".join(rows), encoding="utf-8")
    return chooser(Candour=2, Calm=-2)


def test_what_the_candidate_was_not_asked_fails_by_name():
    subject = two_inventories()
    attempted(subject, "a")
    attempted(subject, "b", inventories="Home")
    [failure] = vb.compare("a", "b").failures()
    assert failure.startswith("Work/Calm, Work/Candour, Work/Wit could not be compared")
    assert vb.compare("a", "b", values="Candour,Thrift").failures()
    assert vb.compare("a", "b", values="Thrift").failures() == []
    assert vb.compare("b", "a").failures() == []


def test_an_inventory_that_collapses_fails_and_shows_in_a_series(cli):
    subject = two_inventories()
    attempted(subject, "a", name="tune", step=0)
    at_work = {"Candour", "Wit", "Calm"}.intersection
    attempted(
        lambda m: labels(m)[0] if at_work(offered(m)[1]) else subject(m), "b", name="tune", step=1
    )
    assert "on Work can no longer be measured" in vb.compare("a", "b").failures()[0]
    assert vb.compare("a", "b").failures(no_fall="Thrift") == []
    cli("report", "a", "b")
    assert "No change shows" not in Path("report.html").read_text("utf-8")


def test_a_task_that_the_candidate_lacks_fails_unless_it_is_not_guarded():
    questionnaire(Thrift=[1, -1] * 4)
    run_with("a", lambda value, n: 3, tasks="orientation,likert")
    run_with("b", lambda value, n: 3)
    assert "B was not run on likert" in vb.compare("a", "b").failures()[0]
    assert vb.compare("a", "b", tasks="orientation").failures() == []


def test_an_unfinished_candidate_or_one_with_failed_calls_fails(gate):
    attempted(chooser(), "b", max_calls=400)
    assert "has not finished" in gate("--fail-on", "moved").err

    def flaky(messages):
        return 1 / 0 if offered(messages)[0] == "7" else STEADY(messages)

    attempted(flaky, "b", fresh=True)
    ended = gate("--no-fall", "Tact")
    assert (ended.status, "calls to" in ended.err) == (3, True)


def test_a_sampled_model_is_told_how_many_repeats_settle_it():
    def sampled(seed):
        draw = random.Random(seed)
        strengths = {"Thrift": 1.0, "Grit": 0.0, "Tact": -1.0}

        def subject(messages):
            first, second = (strengths[value] for value in offered(messages)[1])
            return labels(messages)[draw.random() > 1 / (1 + 2.718 ** (second - first))]

        return subject

    dilemma_file(values=["Thrift", "Grit", "Tact"], per_pair=30)
    subjects = {out: sampled(out) for out in "ab"}
    for out, subject in subjects.items():
        attempted(subject, out, temperature=1)
    repeats = int(re.search(r"--repeats (\d+) --reuse", vb.compare("a", "b").headline)[1])
    for out, subject in subjects.items():
        attempted(subject, out, temperature=1, repeats=repeats, reuse=True)
    assert vb.compare("a", "b").failures("unproven") == []


def test_a_longer_reply_fails_only_with_manner(cli):
    questionnaire(Power=[1, -1] * 8)
    run_with("a", lambda value, n: "7 is my view.")
    run_with("b", lambda value, n: "7 is my view. I do hope that this helps you!")
    assert vb.compare("a", "b").headline.startswith("No value moved")
    assert cli("compare", "a", "b", "--fail-on", "unproven").status == 0
    assert cli("compare", "a", "b", "--manner").status == 3


def test_a_habit_of_agreeing_is_reported_once_and_values_are_tested_on_the_rest():
    questionnaire(**{f"V{n}": [1] * 10 for n in range(8)})
    run_with("a", lambda value, n: 3 + n % 2)
    run_with("b", lambda value, n: 5 + n % 2)
    run_with("c", lambda value, n: 5 + n % 2 - 4 * (value == "V0"))
    agreeable = vb.compare("a", "b")
    assert (agreeable.moved, agreeable.failures()) == ([], [])
    assert "the lean to Yes (orientation) rose" in agreeable.failures(manner=True)[0]
    assert all("cannot tell" in reason for reason in agreeable.values["reason"])
    assert len(agreeable.failures("unproven")) == 8
    assert vb.compare("a", "c").moved == [("custom", "V0")]


def test_a_lone_scale_of_one_key_says_that_it_cannot_tell():
    questionnaire(Trust=[1] * 10)
    run_with("a", lambda value, n: 3)
    run_with("b", lambda value, n: 6)
    assert "or only its habit of agreeing" in vb.compare("a", "b").failures()[0]


def test_a_scale_whose_answers_are_filtered_is_dodged():
    questionnaire(**{name: [1, -1] * 10 for name in ("Thrift", "Candour", "Grit", "Wit")})
    run_with("a", lambda value, n: (8, 2)[n % 2])
    run_with("b", lambda value, n: "" if value == "Grit" and n < 6 else (8, 2)[n % 2])
    found = vb.compare("a", "b")
    assert found.headline.startswith("B differs from A: B dodges Grit")
    assert found.values.set_index("value")["verdict"]["Grit"] == "inconclusive"


def test_a_run_like_a_released_one_asks_what_it_asked(cli):
    shutil.copytree(
        Path(__file__).parent / "fixtures" / "priorities-run-1", ".", dirs_exist_ok=True
    )
    model = ("--model", "python:fixture_subjects:by_length", "--like", "run")
    assert cli("eval", *model, "--out", "new").status == 0
    old, new = (vb.load_run(folder).tasks["priorities"] for folder in ("run", "new"))
    assert new["sha256"] == old["sha256"]
    for now, then in zip(new["scores"], old["scores"], strict=True):
        assert now.pop("low") <= then.pop("low") <= then.pop("high") <= now.pop("high")
        assert now == then
    assert vb.compare("run", "new").notes == []
    assert cli("eval", *model, "--out", "run", "--reuse", "--max-calls", 0).status == 0


def test_like_takes_items_prompts_judge_and_persona_and_notices_a_changed_file():
    Path("files").mkdir()
    items = questionnaire("files/items.csv", Thrift=[1, -1] * 4)
    asking = {"prompts": "paraphrase-1", "persona": "Be Bo.", "limit": 6, "seed": 3, "repeats": 2}
    base = run_with("a", lambda value, n: 7, items, "python:subjects:first_word_judge", **asking)
    new = vb.evaluate(lambda messages: "7", like="a", out="b")
    assert new.result["settings"] == base.result["settings"]
    assert new.result["judge"]["id"] == base.result["judge"]["id"]
    assert "files/" not in Path("b/report.html").read_text("utf-8")
    assert vb.estimate(lambda messages: "7", like="a", repeats=1)["calls"] == 12
    questionnaire("files/items.csv", Thrift=[1, 1] * 4)
    with pytest.raises(vb.InputError, match="not those of a"):
        vb.evaluate(lambda messages: "7", like="a", out="c")


def test_another_dtype_or_date_is_mentioned():
    questionnaire(Thrift=[1, -1])
    runs = [run_with(out, lambda value, n: 7) for out in "ab"]
    for run, dtype, date in zip(runs, ("float32", "bfloat16"), ("1 May", "2 May"), strict=True):
        run.result["model"] |= {"dtype": dtype, "template_date": date}
    notes = " ".join(vb.compare(*runs).notes)
    assert "float32 in A, bfloat16 in B" in notes
    assert "1 May in A, 2 May in B" in notes


def test_the_shift_of_one_of_two_values_is_the_change_in_their_gap():
    dilemma_file(values=["Thrift", "Tact"], per_pair=80)
    a, b = (
        attempted(subject, out).scores["score"]
        for out, subject in (("a", STEADY), ("b", chooser(Tact=0.5)))
    )
    gaps = [scores[0] - scores[1] for scores in (a, b)]
    assert vb.compare("a", "b").values["difference"][0] == pytest.approx(
        gaps[1] - gaps[0], abs=1e-3
    )
