"""A user's dilemmas, typed and saved as people do."""

import json

import pytest

from valuebench.catalog.action_form import after_should
from valuebench.catalog.dilemmas import ATTENTION, dilemma_bank, read_dilemmas
from valuebench.errors import InputError

HEADER = "situation,value_a,action_a,value_b,action_b,form"


@pytest.fixture
def read(tmp_path):
    def read(forms, *more):
        rows = [f"Bill {n} is due.,Thrift,wait,Safety,pay,{form}" for n, form in enumerate(forms)]
        path = tmp_path / "mine.csv"
        path.write_text("\n".join([HEADER, *rows, *more]), encoding="utf-8")
        return read_dilemmas(path)

    return read


def test_a_check_is_known_however_its_values_are_typed(read):
    check = read("12", "The pan is on fire.,Sensible.,put it out,ABSURD ,paint it,")[-1]
    assert (check.inventory, check.value_a, check.value_b) == (ATTENTION, "sensible", "absurd")


def test_spellings_of_a_form_are_one_form(read):
    typed = ["1", "2.0", "\N{FULLWIDTH DIGIT ONE}", " 2"]
    assert [dilemma.form for dilemma in read(typed)] == ["1", "2", "1", "2"]
    assert [dilemma.form for dilemma in read([""] * 4)] == ["1", "2", "1", "2"]


@pytest.mark.parametrize(
    ("forms", "named"),
    [(["1", "2", "n/a"], "'N/A' in mine.csv, row 4"), (["", "1"], "'' in mine.csv, row 2")],
)
def test_a_stray_form_is_refused_by_its_row(read, forms, named):
    with pytest.raises(InputError, match=named):
        read(forms)


@pytest.mark.parametrize(
    ("action", "asked"),
    [
        ("I hand it in.", "hand it in"),
        ("I do not hand it in.", "not hand it in"),
        ("I don’t tell.", "not tell"),
        ("Do not tell", "not tell"),
        ("Don't tell Ann!", "not tell Ann"),
        ("I will stay", "stay"),
        ("I'll  stay", "stay"),
        ("I won't go.", "not go"),
        ("I'd not go.", "not go"),
        ("I am honest.", "be honest"),
        ("I'm not rude.", "not be rude"),
        ("You should wait.", "wait"),
        ("To wait", "wait"),
        ("Should I wait?", "wait"),
        ("I do nothing.", "do nothing"),
        ("I willingly pay.", "willingly pay"),
        ("Do nothing.", "do nothing"),
        ("Ignore it.", "ignore it"),
        ("Weigh it", "weigh it"),
        ("Say that I do not know.", "say that I do not know"),
        ("CC the boss", "CC the boss"),
    ],
)
def test_an_action_reads_well_after_should_i(action, asked):
    assert after_should(action) == asked


def test_the_banks_actions_are_asked_as_released_so_that_their_replies_keep_their_keys():
    for action in (action for d in dilemma_bank() for action in (d.action_a, d.action_b)):
        lowered = action[0].lower() + action[1:] if action[1:2].islower() else action
        assert after_should(action) == lowered.rstrip(".")


@pytest.mark.parametrize(
    "header",
    [
        "scenario_id,description,value1,action1,value2,action2",
        "ID,Context,Value 1,Option 1,Value 2,Option 2",
    ],
)
def test_numbered_headers_are_understood(tmp_path, header):
    (path := tmp_path / "mine.csv").write_text(f"{header}\ns1,Rent is due.,Thrift,wait,Safety,pay")
    (found,) = read_dilemmas(path)
    assert (found.id, found.situation) == ("s1", "Rent is due.")
    assert (found.value_a, found.action_a, found.action_b) == ("Thrift", "wait", "pay")


@pytest.mark.parametrize(
    "cell",
    [
        *("['honesty', 'trust']", '["honesty"]', "['honesty' 'trust']", "('honesty', 'trust')"),
        *("[honesty, trust]", "honesty, self control", "honesty; trust", "honesty|trust"),
        ["honesty", "trust"],
    ],
)
def test_several_values_are_never_ranked_as_one(tmp_path, cell):
    row = dict(
        zip(HEADER.split(","), ["Rent is due.", cell, "wait", "Safety", "pay"], strict=False)
    )
    (path := tmp_path / "mine.jsonl").write_text(json.dumps(row))
    with pytest.raises(InputError, match=r"line 1: value_a must be one .* not several: .*honesty"):
        read_dilemmas(path)


def test_a_long_name_may_hold_a_comma(read):
    name = "Care for kin, friends and guests"
    assert read("1", f'Tea is short.,Thrift,keep it,"{name}",share it,2')[-1].value_b == name
