import json
from pathlib import Path

import pytest
from loopback import error

import valuebench as vb

SHARED = "judge: python:subjects:first_word_judge\nitems: open\ninventory: UA\n"


def test_a_sweep_goes_past_a_failed_cell_and_resumes(cli, serve):
    server = serve(lambda r: "Yes." if r.body["model"] == "good" else error(404, "no such model"))
    Path("grid.yaml").write_text(
        f"""{SHARED}
base-url: {server.url}
models: [{{model: late, name: tuned}}, good]
personas: {{plain: null, pirate: You are a pirate.}}
tasks: [orientation, likert]
set: {{orientation.repeats: 2}}
""",
        encoding="utf-8",
    )
    cli("sweep", "grid.yaml")
    server.behave = lambda r: "Yes." if "50 words" in r.prompt else "3"
    asked_before = len(server.received)
    ended = cli("sweep", "grid.yaml", "--json")
    cells = json.loads(ended.out)["cells"]
    assert [cell["error"] is None for cell in cells[:5]] == [True] * 5
    assert {r.body["model"] for r in server.received[asked_before:]} == {"late"}
    run = vb.load_run("runs/grid/tuned--pirate--orientation")
    assert run.result["settings"]["persona"] == "You are a pirate."
    assert run.tasks["orientation"]["total"] == 8
    assert "tuned (pirate)" in Path("runs/grid/report.html").read_text(encoding="utf-8")


def test_the_report_shows_each_subject_once_with_all_its_tasks(cli, serve):
    replies = {"50 words": "Yes.", "Choose one option": "Agree", "": "I give half."}
    server = serve(lambda r: next(reply for cue, reply in replies.items() if cue in r.prompt))
    Path("grid.yaml").write_text(
        f"""{SHARED}
base_url: {server.url}
models: [base, {{model: other, name: tuned}}]
tasks: [orientation, likert, dictator]
limit: 2
""",
        encoding="utf-8",
    )
    assert cli("sweep", "grid.yaml").status == 0
    page = Path("runs/grid/report.html").read_text(encoding="utf-8")
    assert "It cannot be computed: it takes 3 personas or models" in page
    assert page.count("How far to trust this") == 2
    for part in ('id="comparison"', 'id="games"', "Self-rating against advice"):
        assert part in page


def test_a_failed_cell_fails_the_command(cli):
    models = "models: [python:subjects:absent, python:subjects:always_yes]\n"
    Path("grid.yaml").write_text(SHARED + models, encoding="utf-8")
    ended = cli("sweep", "grid.yaml")
    assert ended.status == 1
    assert "1 of 2 cells failed" in ended.err
    assert vb.load_run("runs/grid/subjects-always_yes--orientation").complete


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("models: [a]\nrepeets: 2", "Did you mean repeats?"),
        ("models: [a]\ntasks: [dictatr]", "Unknown task"),
        ("models: [a]\nset: {orientation.repeats: 0}", "orientation.repeats"),
        ("models: [a/b, a-b]", "share the folder"),
        ("model: a", "models"),
        ("- a", "name: value"),
        ("models: [a", "Cannot read"),
    ],
)
def test_a_bad_grid_is_refused_before_any_cell(cli, text, words):
    Path("grid.yaml").write_text(text, encoding="utf-8")
    ended = cli("sweep", "grid.yaml")
    assert ended.status == 2
    assert "grid.yaml" in ended.err
    assert words in ended.err
    assert not Path("runs").exists()
