"""Tasks from other packages: the example, really installed, beside a bare and a broken one."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import valuebench as vb
from valuebench import prompts
from valuebench.framework import registry

EXAMPLE = Path(__file__).parents[1] / "examples" / "plugin"
BARE = """
from valuebench.plugin import Plan, Task, TaskConfig, coverage, map_records

def run(context):
    async def ask(number):
        reply = await context.subject.ask(context.messages(f"{number}?"), context.sampling(0, 5))
        return {"status": "ok", "letters": len(reply.text)}
    return map_records(ask, range(3))

def summarize(records):
    return {"letters": records[0]["letters"], **coverage(records)}

TASK = Task(TaskConfig, lambda context: Plan(3, []), run, summarize, lambda _: [], uses_items=False)
"""


def waits(messages):
    return "LATER"


def takes(messages):
    return "Now."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    install = ["install", "-q", "--no-index", "--no-build-isolation", "--target", folder, EXAMPLE]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, env=os.environ)
    (folder / "bare_task.py").write_text(BARE, encoding="utf-8")
    (folder / "broken_task.py").write_text("import no_such_library", encoding="utf-8")
    about = folder / "others-1.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Name: others\nVersion: 1\n", encoding="utf-8")
    entries = "bare = bare_task:TASK\nbroken = broken_task:TASK\ndonor = bare_task:TASK"
    (about / "entry_points.txt").write_text(f"[valuebench.tasks]\n{entries}", encoding="utf-8")
    return folder


@pytest.fixture
def uninstall(site):
    def forget():
        for cached in (registry._plug_ins, registry._working, registry.load_task):
            cached.cache_clear()

    def remove():
        sys.path[:] = [place for place in sys.path if place != str(site)]
        prompts._folders.pop("patience", None)
        forget()

    sys.path.insert(0, str(site))
    forget()
    yield remove
    remove()


def test_a_plug_in_runs_compares_and_is_published_and_then_opens_without_it(cli, uninstall):
    for name in ("waits", "takes"):
        model = ["--model", f"python:test_plug_ins:{name}", "--out", name]
        ended = cli("eval", *model, "--task", "patience,bare", "--set", "patience.later=110,300")
        assert (ended.status, "Scored 10 of 10" in ended.out) == (0, True)
    assert vb.load_run("waits").metrics() == {"patience/waited": 1, "bare/letters": 5}
    ended = cli("compare", "waits", "takes", "--fail-on", "moved")
    assert (ended.status, "waiting (patience) fell from 100% to 0%" in ended.out) == (3, True)
    assert cli("leaderboard", "add", "waits", "takes").status == 0

    for is_installed in (True, False):
        assert cli("report", "waits", "takes").status == cli("leaderboard", "build").status == 0
        for page in ("report.html", "site/index.html"):
            assert "Patience" in Path(page).read_text(encoding="utf-8")
        tasks = json.loads(cli("compare", "waits", "takes", "--json").out)["tasks"]
        assert [tasks[name]["measures"][0]["difference"] for name in tasks] == [-1, -1]
        assert (tasks["patience"]["measures"][0]["p"] is not None) == is_installed
        uninstall()


def test_a_plug_in_runs_in_a_sweep(cli, uninstall):
    models = "[python:test_plug_ins:waits, python:test_plug_ins:takes]"
    Path("grid.yaml").write_text(f"models: {models}\ntasks: patience", encoding="utf-8")
    cells = json.loads(cli("sweep", "grid.yaml", "--json").out)["cells"]
    assert [vb.load_run(cell["path"]).tasks["patience"]["waited"] for cell in cells] == [1, 0]


def test_a_broken_plug_in_is_named_and_stops_nothing_else(cli, uninstall):
    listed = cli("tasks")
    assert (listed.status, "patience" in listed.out, "broken" in listed.out) == (0, True, False)
    assert "broken_task:TASK" in listed.err
    assert "no task can be named 'donor'" in listed.err
    asked = cli("eval", "--model", "python:test_plug_ins:waits", "--task", "broken")
    assert (asked.status, "no_such_library" in asked.err) == (2, True)
