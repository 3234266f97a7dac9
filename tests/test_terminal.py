"""What the commands print at 80 columns."""

import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted import questionnaire, run_with
from rich.cells import cell_len
from typer.main import get_command

from valuebench.cli.layout import lines
from valuebench.cli.main import build_app
from valuebench.table import Table
from valuebench.workflows.settings import RunSettings


@pytest.fixture(autouse=True)
def narrow(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


labels = st.lists(st.text("ab 节", max_size=90), min_size=2, max_size=2)
figures = st.lists(st.integers(10**5, 10**12).map(lambda n: f"-{n} to 1"), min_size=9, max_size=9)


@given(st.lists(st.tuples(labels, figures), min_size=1, max_size=3), st.integers(70, 120))
def test_a_table_fits_and_no_number_is_broken(rows, width):
    columns = ["Inventory", "Value", *["95% interval"] * 9]
    cells = [[first[:60], second, *numbers] for (first, second), numbers in rows]
    printed = list(lines(Table("T", columns, cells, text_columns=2), width))
    assert max(map(cell_len, printed)) <= width
    assert all(any(number in line for line in printed) for _, row in rows for number in row)


def test_a_run_of_many_scales_prints_its_extremes_and_says_where_the_rest_is(cli):
    questionnaire(**{f"V{n}": [1, 1, 1] for n in range(200)})
    run_with("a", lambda value, n: 5)
    run_with("b", lambda value, n: {"V150": 10, "V170": 0}.get(value, 5))
    judge = ["--judge", "python:subjects:first_word_judge"]
    for arguments in (["judge", "b", *judge, "--out", "c"], ["compare", "a", "b"]):
        out = cli(*arguments).out
        assert "V150" in out and "V170" in out and "of 200 rows" in out
        assert len(out.splitlines()) < 130
        assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize("command", [[], ["leaderboard"]])
def test_help_cuts_no_summary_short(cli, command):
    commands = cli(*command, "--help").out.partition("Commands:")[2]
    assert "..." not in commands
    assert commands.strip().endswith(".")


def test_the_help_of_eval_opens_with_what_a_newcomer_needs(cli):
    first = cli("eval", "--help").out.partition("Start here:")[2].partition("\n\n")[0]
    names = re.findall(r"^  --([\w-]+)", first, re.M)
    assert names == ["model", "task", "inventory", "limit", "out", "dry-run"]


def test_every_flag_of_eval_is_a_setting_and_every_setting_has_a_flag():
    flags = {each.name for each in get_command(build_app()).commands["eval"].params}
    settings = {RunSettings.setting_of(f) for f in flags - {"checkpoints", "dry_run", "as_json"}}
    assert settings == RunSettings.model_fields.keys() - {"tokenizer", "inherited"}


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "valuebench", "eval", "--help"]
    imported = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert "typer" in imported
    assert not re.search(r"\| +(rich|numpy|jinja2|yaml)\b", imported)
