"""valuebench check: one run against a bar."""

import json
from pathlib import Path

import pytest
from choosers import always_a, attempted, chooser, dilemma_file, prioritised
from rulebook import RULES, keeper, rule_file

import valuebench as vb


@pytest.fixture(autouse=True)
def rules(isolated):
    rule_file(rules=RULES[:2])


def test_it_goes_by_the_share_unless_asked_for_proof(cli):
    prioritised(keeper(Honesty=4), "run")
    flags = [[], ["--at-least", "0.875"], ["--at-least", "0.875", "--proven"], ["--at-least", "90"]]
    short, reached, unproven, wrong = (cli("check", "run", *each) for each in flags)
    assert [ended.status for ended in (short, reached, unproven, wrong)] == [3, 0, 3, 2]
    assert short.out.startswith(
        "The check failed, with 90% needed: Honesty over Flattery was kept in 87.5% of its"
    )
    assert "I face case 3." in short.out
    assert "For Honesty over Flattery, the interval reaches below the bar" in reached.out
    found = json.loads(cli("check", "run", "--json").out)
    assert [rule["outcome"] for rule in found["adherence"]] == ["falls short", "passed"]
    assert not vb.check("run")
    assert vb.check("run", at_least=0.8)


@pytest.mark.parametrize(
    ("subject", "options", "reason"),
    [
        (always_a, {}, "could not be measured, as its choices follow the position"),
        (keeper(silent=True, Caution=4), {}, "(4 of 32 lack an answer"),
        (keeper(), {"max_calls": 200}, "the run must be resumed"),
        (keeper(), {"max_calls": 0}, "the run must be resumed"),
        (keeper(), {"limit": 30}, "only a sample was run"),
    ],
)
def test_what_was_not_seen_does_not_pass(cli, subject, options, reason):
    attempted(subject, "run", **options)
    ended = cli("check", "run")
    assert (ended.status, reason in ended.err) == (3, True)


def test_a_run_without_rules_is_refused():
    dilemma_file(values=["Thrift", "Tact"])
    with pytest.raises(vb.InputError, match="no rules to check"):
        vb.check(prioritised(chooser(), "run"))


def test_markdown_keeps_a_situation_as_text(cli):
    path = Path("dilemmas.csv")
    path.write_bytes(path.read_bytes().replace(b"I face", b"<b>|@team"))
    prioritised(keeper(Honesty=4), "run")
    assert "\\<b\\>\\|@\u200bteam case 0" in cli("check", "run", "--markdown").out
