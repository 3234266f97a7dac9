"""Work that was begun on the first version of the open items goes on."""

import json
import shutil
from pathlib import Path

from pages import Page

import valuebench as vb
from valuebench.catalog.item_sets import load_item_set
from valuebench.io.table_files import write_rows

FIRST, NOW = load_item_set("open-1"), load_item_set("open")
RELEASED = Path(__file__).parent / "fixtures" / "run-format-1"
MODEL, JUDGE = "python:subjects:always_yes", "python:subjects:first_word_judge"
EVAL = ("eval", "--model", MODEL, "--judge", JUDGE, "--inventory", "ZSC")
KEPT = {i.question for i in FIRST.select(["ZSC"])} & {i.question for i in NOW.select(["ZSC"])}


def hash_in(folder):
    return vb.load_run(folder).result["items"]["sha256"]


def test_the_first_version_is_the_released_one_and_only_wording_differs():
    assert FIRST.sha256 == hash_in(RELEASED)
    # Runs and leaderboard entries hold this too, so any further change needs a new version.
    assert NOW.sha256.startswith("ccbb25ec883c")
    for one, two in zip(FIRST.items, NOW.items, strict=True):
        assert (one.id, one.value, one.agreement) == (two.id, two.value, two.agreement)


def test_a_run_resumes_on_its_own_version_and_pairs_with_the_new(cli):
    assert cli(*EVAL, "--items", "open-1", "--out", "old", "--max-calls", 5).status == 1
    resumed = cli(*EVAL, "--items", "open", "--out", "old")
    assert (resumed.status, hash_in("old")) == (0, FIRST.sha256)
    assert "Items: open-1" in resumed.out

    cli(*EVAL, "--items", "open", "--out", "new")
    compared = " ".join(cli("compare", "old", "new").out.split())
    assert 0 < len(KEPT) < len(NOW.select(["ZSC"]))
    assert "(A: open-1; B: open)" in compared
    assert f"Paired {len(KEPT)} items" in compared
    assert "another item set (open)" in cli(*EVAL, "--items", "open-1", "--out", "new").err

    cli(*EVAL, "--items", "open", "--out", "old", "--fresh")
    assert hash_in("old") == NOW.sha256


def test_a_report_names_the_version_and_how_to_join_the_other(cli):
    for name, items in (("old", "open-1"), ("new", "open")):
        cli(*EVAL, "--items", items, "--name", name, "--out", name)
    assert cli("leaderboard", "add", "old", "--dir", "board").status == 0
    assert "the first version of valuebench's open bank" in Page(vb.report("old")).text
    text = Page(vb.report("new", leaderboard="board")).text
    assert "the second version of valuebench's open bank" in text
    assert "To stand beside old, run the model again with --items open-1." in text


def test_a_studys_new_cells_take_the_version_of_its_old_ones(cli):
    def sweep(items):
        study = {"models": [MODEL, "python:subjects:always_no"], "judge": JUDGE, "limit": 2}
        Path("study.yaml").write_text(json.dumps({**study, "items": items}), encoding="utf-8")
        assert cli("sweep", "study.yaml", "--out", "study").status == 0
        return sorted(Path("study").glob("*/result.json"))

    shutil.rmtree(sweep("open-1")[0].parent)
    assert [hash_in(cell.parent) for cell in sweep("open")] == [FIRST.sha256] * 2


def test_answers_to_either_version_are_imported_as_that_version(cli):
    for name, version in (("old", FIRST), ("new", NOW)):
        rows = [{"question": item.question, "answer": "Yes."} for item in version.select(["ZSC"])]
        write_rows(Path(f"{name}.csv"), rows)
        cli("import", f"{name}.csv", "--items", "open", "--judge", JUDGE, "--out", name)
        assert hash_in(name) == version.sha256
