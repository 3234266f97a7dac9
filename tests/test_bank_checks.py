"""The tools that check the two banks pass them, and find the faults that are planted in them."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest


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
    assert "conduct/1: names honesty" in found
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
