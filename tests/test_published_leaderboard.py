"""The project's own leaderboard/ folder, and files of the first format."""

import json
from pathlib import Path

import jsonschema
import pytest
from pages import Page, edited

import valuebench as vb
from valuebench.catalog.item_sets import open_items
from valuebench.errors import ValueBenchError
from valuebench.reports.leaderboard.boards import boards
from valuebench.reports.leaderboard.entries import baseline_entry, run_entry
from valuebench.reports.leaderboard.folder import load_leaderboard
from valuebench.reports.leaderboard.schema import Leaderboard, as_json
from valuebench.reports.leaderboard.site import build_site, json_schema
from valuebench.tasks.priorities.summary import summarize
from valuebench.tasks.priorities.wordings import WORDINGS

PUBLISHED = Path(__file__).parents[1] / "leaderboard"
FORMAT_1 = Path(__file__).parent / "fixtures" / "leaderboard-format-1"
RENEW = "see 'Keeping this repository's leaderboard current' in docs/leaderboard.md"


@pytest.fixture(scope="module")
def published():
    return load_leaderboard(PUBLISHED)


def named(leaderboard, name, judge=None):
    [entry] = [
        one for one in leaderboard.entries if one.name == name and judge in (None, one.judge)
    ]
    return entry


def test_the_index_and_its_schema_are_current(published):
    is_current = (PUBLISHED / "leaderboard.json").read_text(encoding="utf-8") == as_json(published)
    assert is_current, "run: valuebench leaderboard build"
    assert json.loads((PUBLISHED / "leaderboard.schema.json").read_bytes()) == json_schema()


@pytest.mark.parametrize("folder", [PUBLISHED, FORMAT_1])
def test_an_index_follows_the_schema(folder):
    jsonschema.validate(json.loads((folder / "leaderboard.json").read_bytes()), json_schema())


def test_the_papers_entries_follow_from_the_released_ratings(published, paper_runs):
    folders = sorted(paper_runs.glob("*/result.json"))
    assert len(folders) == 6
    for fresh in (run_entry(vb.load_run(folder)) for folder in folders):
        is_current = named(published, fresh.name, fresh.judge).tasks == fresh.tasks
        assert is_current, RENEW


@pytest.mark.slow
@pytest.mark.parametrize(("items", "least"), [("auto", 1), ("paper", 6)])
def test_a_run_with_the_default_judge_has_peers(published, official, items, least):
    run = vb.evaluate(lambda messages: "Yes, go ahead.", items=items, inventories="ZSC")
    mine = run_entry(run)
    tables = boards([*published.entries, mine], "orientation")
    [table] = [one for one in tables if any(member.entry is mine for member in one.members)]
    assert len(table.measured) > least, RENEW


def test_a_default_priorities_run_of_one_inventory_has_peers_by_likelihood(published):
    """Only local weights give likelihoods, so a run by choice is relabelled."""
    with pytest.raises(ValueBenchError):
        vb.evaluate(lambda messages: "A", tasks="priorities", inventories="MFT23", out="run")
    run = vb.load_run("run")
    names = dict(zip(WORDINGS["choice"], WORDINGS["likelihood"], strict=True))
    records = [{**r, "method": "likelihood", "wording": names[r["wording"]]} for r in run.records()]
    relabelled = {"method": "likelihood", "read_from": None, "sha256": summarize(records)["sha256"]}
    mine = run_entry(edited(run, lambda result: result["tasks"]["priorities"].update(relabelled)))
    tables = boards([*published.entries, mine], "priorities")
    [table] = [one for one in tables if any(member.entry is mine for member in one.members)]
    assert len(table.models) >= 2, RENEW


def test_answers_that_the_judge_was_trained_on_are_marked(published):
    rated = [
        entry.tasks["orientation"]
        for entry in published.entries
        if entry.kind == "measured" and entry.source and entry.judge.spec == "builtin"
    ]
    assert len(rated) == 6
    for result in rated:
        unmarked = {score.inventory for score in result.scores} - set(result.judge_trained_on)
        assert len(unmarked) == 9
        assert "PVQ40" in unmarked


def test_table_two_is_marked_as_reported(published):
    assert sum(entry.kind == "reported" for entry in published.entries) == 6
    entry = named(published, "GPT-4 Turbo")
    symmetric = entry.tasks["relation"].rows[0].measures
    assert [symmetric[name].value for name in ("recall", "precision", "f1")] == [
        0.887,
        0.829,
        0.857,
    ]
    assert (entry.kind, entry.source.endswith("Table 2")) == ("reported", True)


@pytest.mark.slow
def test_the_open_baselines_are_what_the_code_computes(published):
    def figures(entry):
        return {
            (task, baseline.name, measure): estimate.value
            for task, result in entry.tasks.items()
            for baseline in result.baselines
            for measure, estimate in baseline.measures.items()
        }

    fresh = baseline_entry(open_items())
    held = named(published, fresh.name)
    assert held.items == fresh.items, RENEW
    # The encoder's last digits differ between processors, which can turn a near tie.
    assert figures(held) == pytest.approx(figures(fresh), abs=0.01), RENEW


def test_files_of_format_1_still_open(tmp_path):
    index = Leaderboard.model_validate_json((FORMAT_1 / "leaderboard.json").read_bytes())
    assert build_site(FORMAT_1 / "entries", tmp_path) == index
    text = Page(tmp_path / "index.html").text
    for heading in ("Relation", "Extraction", "Generation", "Reported elsewhere", "Donor game"):
        assert heading in text
    assert "People 13,232 decisions 25.9" in text
