"""A run, a comparison and an audit serve whichever tasks a run has."""

import ast
import json
from pathlib import Path

import pytest
from choosers import chooser, dilemma_file, prioritised

import valuebench as vb

FIXTURES = Path(__file__).parent / "fixtures"


def test_a_run_of_priorities_alone_is_served_like_any_other(cli):
    dilemma_file()
    run, _ = prioritised(chooser(), "a"), prioritised(chooser(Tact=3), "b")
    assert run.records() == run.records("priorities")
    assert vb.compare("a", "b").values.set_index("value")["verdict"]["Tact"] == "moved"
    printed = json.loads(cli("compare", "a", "b", "--json").out)
    assert printed["tasks"]["priorities"]["values"] == printed["values"]
    assert "Agreement of the two orders" in cli("audit", "a").out


def test_orientation_is_under_tasks_too_and_keeps_its_place_on_top():
    printed = vb.compare(*[FIXTURES / "run-format-1"] * 2).to_dict()
    assert len(printed["tasks"]) == 8
    assert printed["tasks"]["orientation"]["values"] == printed["values"]


@pytest.mark.parametrize("folder", ["run-format-1", "priorities-run-1/run"])
def test_every_record_has_a_transcript_that_names_why_it_is_missing(folder):
    run = vb.load_run(FIXTURES / folder)
    for task in run.tasks:
        for record, transcript in zip(run.records(task), run.transcripts(task), strict=True):
            readings = [exchange["read"] for exchange in transcript.exchanges]
            assert readings
            assert (f"Missing: {record['status']}" in " ".join(readings)) == (
                record["status"] != "ok"
            )


def test_the_example_plug_in_needs_one_import():
    source = Path(__file__).parents[1] / "examples/plugin/valuebench_patience/__init__.py"
    imports = [
        n.module for n in ast.parse(source.read_bytes()).body if isinstance(n, ast.ImportFrom)
    ]
    assert [name for name in imports if name.startswith("valuebench")] == ["valuebench.plugin"]
