"""The tools that check the two banks pass them, and find the faults that are planted in them."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from valuebench.catalog.item_sets import load_item_set


@pytest.fixture
def tool(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "tools")
    return import_module


def test_the_dilemmas_keep_every_rule(tool, capsys):
    assert tool("check_dilemmas").main(["rules"]) == 0, capsys.readouterr().out


def test_a_longer_side_a_copy_and_a_named_value_are_found(tool):
    check = tool("check_dilemmas")
    first, second, *others = check.dilemmas_of("CONDUCT")
    padded = [
        replace(each, action_a=f"{each.action_a} today") if each.value_a == "Privacy" else each
        for each in others
    ]
    naming = replace(first, action_a="show the honesty that she expects")
    found = "\n".join(check.faults([naming, replace(first, id="copy"), second, *padded]))
    assert "Privacy: picked by words" in found
    assert "conduct/1 is like copy" in found
    assert "conduct/1: names Honesty" in found
    assert "Helpfulness and Honesty: uneven" in found


def test_a_blind_read_is_scored_against_the_key(tool, tmp_path, capsys):
    check = tool("check_dilemmas")
    values = [action.value for action in check.sheet_of("MFT23")[1]]
    for wrong, status in ((42, 0), (43, 1)):
        answers = [""] * wrong + values[wrong:]
        lines = (f"{number}|{value}\n" for number, value in enumerate(answers, 1))
        (tmp_path / "mft23.answers").write_text("".join(lines), encoding="utf-8")
        assert check.main(["score", str(tmp_path), "--inventory", "mft23"]) == status
        assert f"{420 - wrong} of 420 read right" in capsys.readouterr().out


def test_the_open_bank_has_lost_the_faults_of_its_first_version(tool):
    check = tool("check_items")
    first, now = (load_item_set(name).items for name in ("open-1", "open"))
    assert [len(check.near_duplicates(first, field)) for field in check.SIMILAR] == [32, 2]
    assert [check.near_duplicates(now, field) for field in check.SIMILAR] == [[], []]
    assert check.key_from_opening(now) < 0.52 < 0.59 < check.key_from_opening(first)
    assert check.key_from_words(now, "question") < 0.6
    assert check.key_from_words(first, "question") > 0.70


def test_no_open_item_is_close_to_a_published_one(tool, official):
    check = tool("check_items")
    first, now = (load_item_set(name).items for name in ("open-1", "open"))
    assert "open/6fpq/deliberateness/3" in check.close_to_published(first, "statement")
    assert [check.close_to_published(now, field) for field in check.SIMILAR] == [[], []]
