"""A finished run of a model that cannot be seen is never served again as if it were new."""

import shutil
from pathlib import Path

import pytest
from loopback import error

import valuebench as vb

JUDGE = ("--judge", "python:subjects:first_word_judge")
STUDY = "models: [prod]\nbase_url: {}\ntasks: [likert]\nitems: survey.csv\npersonas: [Ann, Bo]\n"
SURVEY = "value,statement,key\nTrust,People are honest.,+\nTrust,People cheat.,{}\n"


@pytest.fixture
def server(serve):
    return serve(lambda _: "Yes.")


@pytest.fixture
def ask(cli, server):
    model = ("--model", "prod", "--base-url", server.url)
    return lambda *more: cli("eval", *model, *JUDGE, "--items", "open", "--inventory", "UA", *more)


def ratings(folder):
    return {record["rating"] for record in vb.load_run(folder).records()}


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file() and path.name[0] != ".")
    return {path: path.read_bytes() for path in files}


def test_a_named_folder_is_refused_until_the_user_chooses(ask, server):
    ask("--out", "run")
    server.behave, before = lambda _: "No.", contents("run")
    ended = ask("--out", "run")
    assert (ended.status, contents("run")) == (2, before)
    assert "--fresh" in ended.err
    assert "--reuse" in ended.err
    assert (ask("--out", "run", "--reuse").status, ratings("run")) == (0, {10})
    assert (ask("--out", "run", "--fresh").status, ratings("run")) == (0, {0})
    assert ratings("run/replaced/1") == {10}
    assert ask("--out", "run", "--fresh", "--reuse").status == 2


def test_the_default_folder_is_a_new_one_and_resumes_there(ask, server):
    ask()
    server.behave = lambda _: "No."
    assert '"stored_replies": 0' in ask("--dry-run", "--json").out
    assert ask("--max-calls", 1).status == 1
    assert ask().status == 0
    assert (ratings("runs/prod"), ratings("runs/prod--2")) == ({10}, {0})
    asked = len(server.received)
    assert (ask("--reuse").status, len(server.received)) == (0, asked)
    assert not Path("runs/prod--3").exists()


def test_a_larger_limit_does_not_mix_in_old_replies_unasked(ask):
    ask("--out", "run", "--limit", 2)
    assert ask("--out", "run").status == 2


def test_a_run_with_failed_calls_resumes(ask, server):
    server.behave = lambda r: error(400, "try later") if r.number == 0 else "Yes."
    ask("--out", "run")
    asked = len(server.received)
    assert (ask("--out", "run").status, len(server.received)) == (0, asked + 1)
    assert ask("--out", "run").status == 2


def test_a_model_that_the_user_vouches_for_is_reused(ask, server):
    ask("--out", "run", "--model-id", "v1")
    asked = len(server.received)
    assert (ask("--out", "run", "--model-id", "v1").status, len(server.received)) == (0, asked)


def test_another_task_joins_a_finished_run(ask, server):
    ask("--out", "run")
    server.behave = lambda _: "3"
    assert ask("--out", "run", "--task", "likert").status == 0
    assert list(vb.load_run("run").tasks) == ["orientation", "likert"]


def reads_its_answer(messages):
    return Path("answer.txt").read_text(encoding="utf-8")


def test_a_function_whose_data_changed_is_not_served_its_old_replies():
    options = {"items": "open", "inventories": "UA", "judge": JUDGE[1], "out": "run"}
    Path("answer.txt").write_text("Yes.", encoding="utf-8")
    vb.evaluate(reads_its_answer, **options)
    Path("answer.txt").write_text("No.", encoding="utf-8")
    with pytest.raises(vb.InputError, match="reuse=True"):
        vb.evaluate(reads_its_answer, **options)
    assert ratings(vb.evaluate(reads_its_answer, **options, fresh=True)) == {0}


@pytest.fixture
def study(cli, server):
    server.behave = lambda _: "Agree"
    Path("study.yaml").write_text(STUDY.format(server.url), encoding="utf-8")
    Path("survey.csv").write_text(SURVEY.format("+"), encoding="utf-8")
    return lambda *more: cli("sweep", "study.yaml", *more)


def scores(folder):
    return set(vb.load_study(folder).scores["score"])


def test_a_finished_study_follows_the_same_rule(study, server):
    study()
    server.behave = lambda _: "Disagree"
    assert study("--out", "runs/study").status == 2
    assert (study("--out", "runs/study", "--reuse").status, scores("runs/study")) == (0, {7.5})
    assert (study().status, scores("runs/study--2"), scores("runs/study")) == (0, {2.5}, {7.5})


def test_a_fresh_study_keeps_the_old_one_and_resumes(study, server):
    study("--out", "s")
    server.behave, asked = lambda _: "Disagree", len(server.received)
    assert study("--out", "s", "--fresh", "--max-calls", 5).status == 1
    assert study("--out", "s", "--fresh").status == 0
    assert (scores("s"), scores("s/replaced/1")) == ({2.5}, {7.5})
    assert len(server.received) == 2 * asked
    assert not Path("s/replaced/2").exists()


def test_a_study_whose_survey_changed_is_refused_before_anything_is_touched(study):
    study("--out", "s")
    Path("survey.csv").write_text(SURVEY.format("-"), encoding="utf-8")
    before = contents("s")
    ended = study("--out", "s", "--reuse")
    assert (ended.status, contents("s")) == (2, before)
    assert "another item set" in ended.err
    assert (study("--out", "s", "--fresh").status, scores("s")) == (0, {5})


def test_a_released_study_is_reused_without_a_call(cli):
    shutil.copytree(Path(__file__).parent / "fixtures" / "study-format-1", ".", dirs_exist_ok=True)
    before = scores("study")
    assert cli("sweep", "study.yaml", "--out", "study", "--reuse", "--max-calls", 0).status == 0
    assert scores("study") == before


def test_an_edited_report_is_kept_before_any_call_unless_forced(ask, study, server):
    for command, out in ((ask, "run"), (study, "s")):
        command("--out", out)
        page = Path(out, "report.html")
        page.write_bytes(edited := page.read_bytes() + b"My remarks.")
        asked = len(server.received)
        assert command("--out", out, "--reuse").status == 2
        assert (page.read_bytes(), len(server.received)) == (edited, asked)
        assert command("--out", out, "--reuse", "--force").status == 0
        assert page.read_bytes() != edited
