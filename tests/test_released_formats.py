"""A run folder in each released format opens whole. The fixtures are never written again.

Their subject and judge were scripted, and their report.html is left out for its size.
"""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from pages import Page

import valuebench as vb

FIXTURES = Path(__file__).parent / "fixtures"
FOLDERS = sorted(FIXTURES.glob("run-format-*"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return Path(shutil.copytree(request.param, "run"))


def holds(found, written):
    """Whether all that was written is still there. Later releases may add keys."""
    if isinstance(written, dict):
        return all(key in found and holds(found[key], value) for key, value in written.items())
    if isinstance(written, list):
        return len(found) == len(written) and all(map(holds, found, written))
    return found == written


def test_every_result_and_record_is_read(folder):
    run = vb.load_run(folder)
    assert holds(run.result, json.loads((folder / "result.json").read_bytes()))
    assert len(run.tasks) == 8
    for task in run.tasks:
        lines = (folder / f"{task}.jsonl").read_bytes().splitlines()
        assert holds(run.records(task), [json.loads(line) for line in lines])
        assert run.tables(task)
    assert (run.scores["scored"].sum(), run.scores["total"].sum()) == (10, 12)


def test_it_is_reported_audited_and_compared(cli, folder):
    assert cli("report", folder).status == 0
    assert "It depends on the cost." in str(Page("report.html").cases("orientation"))
    assert cli("audit", folder).status == 0
    shutil.copytree(folder, "twin")
    compared = cli("compare", folder, "twin", "--json")
    assert {value["difference"] for value in json.loads(compared.out)["values"]} == {0}


def test_its_answers_are_judged_again(cli, folder):
    ended = cli("judge", folder, "--judge", "python:subjects:first_word_judge", "--out", "again")
    assert ended.status == 0
    # Intervals are worked out anew, by today's method.
    again, written = (
        vb.load_run(run).scores.drop(columns=["low", "high"]) for run in ("again", folder)
    )
    assert again.equals(written)


def test_a_study_opens_whole(cli):
    shutil.copytree(FIXTURES / "study-format-1", ".", dirs_exist_ok=True)
    study = vb.load_study("study")
    assert holds(study.design.model_dump(), json.loads(Path("study/study.json").read_bytes()))
    for name, frame in {"scores": study.scores, "records": study.records}.items():
        written = pd.read_csv(f"study/{name}.csv")
        assert set(written) <= set(frame)
        assert frame["score"].tolist() == pytest.approx(written["score"].tolist())
    assert cli("audit", "study").status == cli("report", "study").status == 0


def test_a_run_of_priorities_opens_whole_and_compares(cli):
    shutil.copytree(FIXTURES / "priorities-run-1", ".", dirs_exist_ok=True)
    run = vb.load_run("run")
    assert holds(run.result, json.loads(Path("run/result.json").read_bytes()))
    assert run.scores.sort_values("rank")["value"].tolist() == ["Wit", "Thrift", "Generosity"]
    assert (len(run.records("priorities")), run.mismatches) == (18, [])
    shutil.copytree("run", "twin")
    assert set(vb.compare("run", "twin").values_of("priorities")["difference"]) == {0}
    assert cli("report", "run").status == 0
