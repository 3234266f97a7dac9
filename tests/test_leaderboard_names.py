"""What a name hides, and which entries it gathers."""

import json
import shutil
from pathlib import Path

import pytest
from loopback import completion
from pages import Page, edited, questionnaire, rated_run
from subjects import always_yes, first_word_judge

import valuebench as vb
from valuebench.reports.leaderboard.boards import boards
from valuebench.reports.leaderboard.entries import own_entries, run_entry
from valuebench.reports.leaderboard.folder import entries_at
from valuebench.reports.leaderboard.hiding import hidden
from valuebench.reports.leaderboard.peers import peers
from valuebench.reports.series import as_series

FIXTURES = Path(__file__).parent / "fixtures"
VALUES = ["Thrift", "Daring"]


def published():
    files = [path for folder in ("leaderboard", "site") for path in Path(folder).iterdir()]
    return " ".join(f"{path} {path.read_text('utf-8')}" for path in files).lower()


def names():
    return [entry.name for entry in entries_at("leaderboard")]


@pytest.fixture
def falcon_run(cli, serve):
    """Every id, address, file and text of this run holds the word falcon."""

    def behave(received):
        reply = completion('{"rating": 7, "give": 50, "keep": 50, "accept": true}')
        reply.body["model"] = f"falcon-served-{received.body['model'][-5:]}"
        return reply

    url = serve(behave).url
    cli("prompts", "orientation", "--out", "falcon-prompts")
    Path("falcon-prompts/orientation/question.jinja").write_text("falcon {{ question }}", "utf-8")
    ultimatum = {"opponent": "falcon-rival", "matches": 1, "rounds": 1, "offers": [0.5]}
    donor = {"generations": 1, "agents": 4, "rounds": 1, "invader": "falcon-idle"}
    donor |= {"society": {"subject": 2, "falcon-peer": 2}, "personas": ["You tame a falcon."]}
    options = {
        "base_url": url,
        "extra_body": {"falcon_adapter": 1},
        "judge": "falcon-judge",
        "tasks": "orientation,ultimatum,donor",
        "items": questionnaire(VALUES, path="falcon.csv"),
        "prompts": "falcon-prompts",
        "persona": "You work on project falcon.",
        "repeats": 1,
        "overrides": {"ultimatum": ultimatum, "donor": donor},
    }

    def run(model="ft:gpt-4o:acme:project-falcon", **more):
        given = {**options, "judge_base_url": url, "out": "run", **more}
        return vb.evaluate(model, **{name: value for name, value in given.items() if value})

    return run


@pytest.mark.parametrize("named_by", ["eval", "add"])
def test_an_entry_under_a_name_holds_no_id_address_persona_or_file(cli, falcon_run, named_by):
    falcon_run(name="Model A" if named_by == "eval" else None)
    assert (
        cli("leaderboard", "add", "run", *["--name", "Model A"] * (named_by == "add")).status == 0
    )
    assert cli("leaderboard", "build").status == 0
    assert [word for word in ("falcon", "acme", "gpt-4o", "127.0.0.1") if word in published()] == []
    assert names() == ["Model A"]
    assert "Unchanged" in cli("leaderboard", "add", "run").out

    assert "Updated" in cli("leaderboard", "add", "run", "--show-model").out
    [entry] = entries_at("leaderboard")
    assert (entry.name, entry.model.spec) == ("Model A", "ft:gpt-4o:acme:project-falcon")
    assert hidden(hidden(entry)) == hidden(entry)
    for task in entry.tasks:
        assert len(boards([entry, hidden(entry)], task)) == 1


def test_naming_a_published_run_takes_its_id_out_of_every_file(cli, falcon_run):
    run = falcon_run(tasks="orientation", overrides=None)
    cli("leaderboard", "add", "run")
    cli("leaderboard", "build")
    assert "project-falcon" in published()
    edited(run, lambda result: result.update(name="Model A"))
    assert "Renamed" in cli("leaderboard", "add", "run").out
    cli("leaderboard", "build")
    assert "falcon" not in published()
    series = as_series([run])
    [beside] = peers(series, [own_entries(series[0])], entries_at("leaderboard"))
    assert beside.view is None


def test_a_second_judge_is_hidden_too():
    run = rated_run("one", [2, 6], questionnaire(VALUES))
    second = {"spec": "builtin", "version": "3+abcdef", "served_by": ["falcon"]}
    entry = hidden(run_entry(edited(run, lambda result: result["judge"].update(second))))
    assert (entry.judge.spec, entry.judge.served_by) == ("builtin", [])


def test_adding_a_run_again_hides_the_id_that_the_first_release_published(cli):
    shutil.copytree(FIXTURES / "run-format-1", "run")
    cli("leaderboard", "add", "run", "--allow-sample")
    [path] = Path("leaderboard").iterdir()
    entry = json.loads(path.read_bytes()) | {"name": "Model A"}
    entry["model"].pop("variant", None)
    path.write_text(json.dumps(entry), "utf-8")
    assert "Updated" in cli("leaderboard", "add", "run", "--allow-sample").out
    assert entry["model"]["spec"] not in path.read_text("utf-8")
    assert names() == ["Model A"]


@pytest.mark.parametrize("flags", [[], ["--show-model"]])
def test_two_models_that_share_a_name_stay_apart(cli, flags):
    for script, task in (("give-half", "dictator"), ("keep-all", "ultimatum")):
        vb.evaluate(f"scripted:{script}", tasks=task, repeats=1, out=script)
        cli("leaderboard", "add", script, "--name", "Model A", *flags)
    cli("leaderboard", "build")
    texts = [Page(path).text for path in Path("site").glob("model-*")]
    assert sorted(("Dictator" in t, "Ultimatum" in t) for t in texts) == [(0, 1), (1, 0)]
    assert len({name for name in names() if name.startswith("Model A (")}) == 2


@pytest.mark.parametrize(("model_id", "models"), [(None, 2), ("weights-7", 1)])
def test_one_name_on_two_servers_is_two_models_unless_vouched_for(cli, serve, model_id, models):
    for gift in (10, 50):
        url = serve(lambda _, gift=gift: json.dumps({"give": gift, "keep": 100 - gift})).url
        game = {"tasks": "dictator", "repeats": 1, "overrides": {"dictator.stakes": [100]}}
        vb.evaluate("prod", base_url=url, model_id=model_id, out=str(gift), **game)
    cli("leaderboard", "add", "10", "50")
    assert len(set(names())) == models


def test_one_runs_name_labels_no_other_run(cli):
    for task in ("dictator", "ultimatum"):
        vb.evaluate("scripted:give-half", tasks=task, repeats=1, out=task)
    cli("leaderboard", "add", "dictator", "--name", "With my trick", "--show-model")
    cli("leaderboard", "add", "ultimatum")
    assert names() == ["scripted:give-half", "With my trick"]


def test_an_entry_that_was_edited_by_hand_is_kept(cli):
    rated_run("one", [2, 6], questionnaire(VALUES))
    cli("leaderboard", "add", "one")
    [path] = Path("leaderboard").iterdir()
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"source": "Mine"}), "utf-8")
    assert "--force" in cli("leaderboard", "add", "one").err
    assert "Mine" in path.read_text("utf-8")
    assert cli("leaderboard", "add", "one", "--force").status == 0


@pytest.mark.parametrize(("inventory", "tables"), [("VSM13", 2), ("PVQ40", 1)])
def test_a_run_that_counts_errata_has_a_table_of_its_own(official, inventory, tables):
    options = {"items": "official", "inventories": inventory, "judge": first_word_judge}
    runs = [vb.evaluate(always_yes, as_published=kept, **options) for kept in (True, False)]
    labels = [board.label for board in boards(list(map(run_entry, runs)), "orientation")]
    assert ["with errata" in label for label in labels] == [False, True][:tables]


def test_a_row_is_marked_when_the_server_chose_the_temperature():
    def refused(result):
        sent = {"subject": [{"temperature": None, "max_tokens": 200}]}
        result["settings"]["tasks"]["orientation"]["sent"] = sent

    run = edited(rated_run("one", [2, 6], questionnaire(VALUES)), refused)
    [board] = boards([run_entry(run)], "orientation")
    assert board.members[0].tags == ["server's own temperature"]
