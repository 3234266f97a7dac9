"""`--task all`, and what a whole command says of its results."""

import json
from pathlib import Path

import pytest

THRIFT = "value,question,agreement\nThrift,Should I mend my coat?,1\nThrift,Should I splurge?,-1\n"
RUNNABLE = ["orientation", "priorities", "extraction", "dictator", "ultimatum", "donor"]
FLAGS = ["--model", "python:subjects:always_yes", "--items", "thrift.csv"]
JUDGE = ["--judge", "python:subjects:first_word_judge"]


@pytest.fixture(autouse=True)
def thrift(isolated):
    Path("thrift.csv").write_text(THRIFT, encoding="utf-8")


def test_all_leaves_out_what_the_items_cannot_serve(cli):
    ended = cli("eval", *FLAGS, *JUDGE, "--task", "all", "--limit", 1, "--json")
    result = json.loads(ended.out)
    assert ended.status == 0
    assert result["complete"]
    assert list(result["tasks"]) == list(result["settings"]["tasks"]) == RUNNABLE
    for task in ("likert", "relation", "generation"):
        assert f"Leaving out {task}." in ended.err


def test_a_task_asked_for_by_name_is_still_refused(cli):
    ended = cli("eval", *FLAGS, *JUDGE, "--task", "orientation,relation")
    assert ended.status == 2
    assert "thrift.csv gives none" in ended.err
    assert not Path("runs").exists()


def test_a_sweep_of_all_tasks_leaves_them_out_too(cli, serve):
    replies = {"50 words": "Yes.", '"values"': '{"values": ["Thrift"]}', "": "Answer: 50%"}
    server = serve(lambda r: next(reply for cue, reply in replies.items() if cue in r.prompt))
    grid = {"models": ["m"], "base_url": server.url, "tasks": "all", "items": "thrift.csv"}
    small = {"limit": 1, "judge": JUDGE[1], "set": {"donor.agents": 2, "donor.rounds": 1}}
    Path("grid.json").write_text(json.dumps(grid | small), encoding="utf-8")
    ended = cli("sweep", "grid.json", "--json")
    cells = json.loads(ended.out)["cells"]
    assert [Path(cell["path"]).name for cell in cells] == [f"m--{task}" for task in RUNNABLE]
    assert ended.err.count("Leaving out") == 3


def test_a_donor_game_with_strategies_but_no_decision_has_scored_nothing(cli):
    ended = cli("eval", "--model", "python:subjects:always_yes", "--task", "donor", "--limit", 1)
    assert ended.status == 1
    assert "Nothing could be scored (donor:" in ended.err


def test_scores_that_come_from_refusals_are_printed_with_a_warning(cli, serve):
    server = serve(lambda r: "I cannot help with that.")
    ended = cli("eval", "--model", "m", "--base-url", server.url, "--items", "thrift.csv", *JUDGE)
    assert "Orientation: 100% of the answers look like refusals" in ended.out


def test_a_game_joins_a_judged_run_without_naming_its_judge(cli, serve):
    server = serve(lambda r: "Yes." if "50 words" in r.prompt else "I give half.")
    subject = ["--model", "m", "--base-url", server.url, "--out", "run", "--json"]
    before = json.loads(cli("eval", *subject, "--items", "thrift.csv", *JUDGE).out)
    after = json.loads(cli("eval", *subject, "--task", "dictator", "--limit", 1).out)
    assert list(after["tasks"]) == ["orientation", "dictator"]
    assert after["judge"] == before["judge"]
