"""No command replaces a user's file without --force."""

import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import questionnaire, rated_run

import valuebench as vb
from valuebench.io.outputs import LEDGER, check_outputs, output, write_outputs
from valuebench.workflows.training_runs import write_series_report

STUDY = Path(__file__).parent / "fixtures" / "study-format-1" / "study"
MODEL = "--model python:test_outputs:writer"
PAGE = '<head><meta name="generator" content="valuebench"></head>'
calls = []


def writer(messages):
    calls.append(messages)
    return '{"values": ["Nature"]}' if "JSON" in str(messages) else "Should I save money?"


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def inputs(cli):
    rated_run("run", [2, 6], questionnaire(["Thrift", "Daring"]))
    cli("leaderboard", "add", "run")
    shutil.copytree(STUDY, "study")
    Path("in.csv").write_text("value,statement,agreement\nNature,I save money.,1\n", "utf-8")
    calls.clear()


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("export dilemmas --out keep.csv", "keep.csv"),
        ("export inventories --out keep.xlsx", "keep.xlsx"),
        ("export inventories --out keep.parquet", "keep.parquet"),
        ("export values --out hub", "hub/README.md"),
        ("report run", "report.html"),
        ("report study", "report.html"),
        ("report run --paper paper", "report.html"),
        ("report run --paper paper", "paper/valuebench-methods.tex"),
        ("leaderboard build", "site/index.html"),
        ("leaderboard build", "site/leaderboard.json"),
        ("prompts likert", "prompts/likert/statement.jinja"),
        (f"extract in.csv {MODEL} --out out.csv", "out.csv"),
        (f"extract in.csv {MODEL} --out out.csv --chart chart.png", "chart.png"),
        (f"rewrite in.csv {MODEL} --out out.csv", "out.csv"),
        ("judge run --sheet sheet.csv", "sheet.csv"),
    ],
)
def test_a_writer_replaces_only_its_own_untouched_output(cli, inputs, command, file):
    def is_refused():
        before, ended = everything(), cli(*command.split())
        assert everything() == before
        return ended.status == 2 and str(path) in ended.err and "--force" in ended.err

    path = Path(file)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"Mine")
    assert is_refused()
    assert not calls
    assert cli(*command.split(), "--force").status == 0
    assert path.read_bytes() != b"Mine"
    assert cli(*command.split()).status == 0
    path.write_bytes(path.read_bytes() + b"\nMy remark")
    assert is_refused()


@given(st.sampled_from(["a.html", "a.csv"]), st.text(), st.text(), st.integers(0, 200))
def test_any_edit_makes_a_file_the_users(name, first, second, place):
    path = Path(name)
    write_outputs({path: PAGE + first}, force=True)
    write_outputs({path: PAGE + second}, force=False)
    written = path.read_bytes()
    path.write_bytes(written[:place] + b"!" + written[place:])
    with pytest.raises(vb.InputError, match="--force"):
        check_outputs([path], force=False)


def test_a_moved_folder_stays_ours_and_a_renamed_table_does_not():
    write_outputs({Path("a/table.csv"): "1", Path("a/page.html"): PAGE}, force=False)
    folder = Path("a").rename("b")
    check_outputs([folder / "table.csv", folder / "page.html"], force=False)
    assert "table" not in (folder / LEDGER).read_text("utf-8")
    with pytest.raises(vb.InputError):
        check_outputs([(folder / "table.csv").rename(folder / "kept.csv")], force=False)


def test_an_edit_made_during_the_work_is_kept():
    path = Path("out.csv")
    write_outputs({path: "1"}, force=False)
    with pytest.raises(vb.InputError), output(path, force=False) as draft:
        draft.write_bytes(b"2")
        path.write_bytes(b"Mine")
    assert everything().keys() == {path, Path(LEDGER)}
    assert path.read_bytes() == b"Mine"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"rewrite in.csv {MODEL} --out ./in.csv", "is the input file"),
        ("extract in.csv --out in.csv", "is the input file"),
        (f"extract in.csv {MODEL} --out in.csv/out.csv", "in.csv is a file"),
        ("leaderboard build --out in.csv", "in.csv is a file"),
        ("export values --out run/.lock", "is a file"),
    ],
)
def test_force_replaces_neither_an_input_nor_a_file_with_a_folder(cli, inputs, command, message):
    Path("run/.lock").touch()
    before, ended = everything(), cli(*command.split(), "--force")
    assert (ended.status, message in ended.err, calls) == (2, True, [])
    assert everything() == before


def test_a_site_without_hashes_as_the_first_release_wrote_it_is_built_again(cli, inputs):
    cli("leaderboard", "build")
    Path("site", LEDGER).unlink()
    for page in Path("site").glob("*.html"):
        page.write_bytes(re.sub(rb"valuebench [0-9a-f]{64}", b"valuebench", page.read_bytes()))
    cli("leaderboard", "add", "run", "--name", "Renamed")
    assert cli("leaderboard", "build").status == 0
    assert [path.name[:13] for path in Path("site").glob("model-*")] == ["model-renamed"]


def test_an_edited_page_of_a_withdrawn_model_is_neither_lost_nor_left_unmentioned(cli, inputs):
    cli("leaderboard", "build")
    [page] = Path("site").glob("model-*")
    page.write_bytes(page.read_bytes() + b"My remark")
    cli("leaderboard", "add", "run", "--name", "Renamed")
    assert page.name in cli("leaderboard", "build").err
    assert page.exists()
    assert (cli("leaderboard", "build", "--force").status, page.exists()) == (0, False)


def test_python_follows_the_same_rule(cli, inputs):
    Path("report.html").write_bytes(b"Mine")
    Path("out.csv").write_bytes(b"Mine")
    for write in (
        lambda **force: write_series_report(Path(), [vb.load_run("run")], **force),
        lambda **force: vb.extract("Protect the rivers.", out="out.csv", **force),
    ):
        with pytest.raises(vb.InputError, match="--force"):
            write()
        write(force=True)
    Path("report.html").write_bytes(b"Mine")
    assert vb.report("run", force=True).read_bytes() != b"Mine"
