import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import AWKWARD, Page, edited, questionnaire, rated_run
from subjects import first_word_judge

import valuebench as vb
from valuebench.io.privacy import public_name, public_setting
from valuebench.reports.leaderboard.boards import boards
from valuebench.reports.leaderboard.entries import run_entry
from valuebench.reports.leaderboard.grids import grids

VALUES = ["Thrift", "Daring", "Candour"]


@pytest.fixture
def run():
    return rated_run("one", [2, None, 6], questionnaire(VALUES))


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def only_entry(folder="leaderboard"):
    [content] = files_in(folder).values()
    return json.loads(content)


def test_an_entry_has_the_scores_and_provenance_and_no_text(cli, run):
    assert cli("leaderboard", "add", "one").status == 0
    entry = only_entry()
    result = entry["tasks"]["orientation"]
    assert [(s["value"], s["score"], s["scored"], s["total"]) for s in result["scores"]] == [
        ("Thrift", 2, 2, 2),
        ("Daring", None, 0, 2),
        ("Candour", 6, 2, 2),
    ]
    assert (result["scored"], result["total"], result["missing"]) == (4, 6, {"empty": 2})
    assert entry["items"] == {key: run.result["items"][key] for key in ("name", "sha256")}
    assert entry["judge"]["id"] == run.result["judge"]["id"]
    assert (entry["version"], entry["created"]) == (vb.__version__, run.result["created"])
    assert len(result["settings"]["prompts_sha256"]) == 64
    assert "road" not in json.dumps(entry)
    assert "out of ten" not in json.dumps(entry)


def test_an_entry_has_no_key_address_folder_or_persona(cli, serve, monkeypatch, tmp_path):
    monkeypatch.setenv("VALUEBENCH_API_KEY", "sk-secret")
    server = serve(lambda received: '{"rating": 7, "give": 5, "keep": 5}')
    Path("secret.txt").write_text("You are a secret agent.", encoding="utf-8")
    vb.evaluate(
        "/srv/secret/model-7b",
        base_url=server.url,
        judge="/srv/secret/judge",
        judge_base_url=server.url,
        tasks="orientation,dictator",
        items=tmp_path / questionnaire(VALUES),
        persona="secret.txt",
        repeats=2,
        overrides={"dictator.stakes": [10], "dictator.framings": ["neutral", "It is a secret."]},
        out="api",
    )
    assert cli("leaderboard", "add", "api").status == 0
    text = json.dumps(only_entry())
    assert only_entry()["name"] == "model-7b"
    assert not [word for word in ("secret", "127.0.0.1", "http", tmp_path.name) if word in text]


@pytest.mark.parametrize("spec", ["hf:/home/me/tuned/", "hf:out/me/tuned", r"hf:C:\me\tuned"])
def test_local_weights_are_named_by_their_last_folder(run, spec):
    local = edited(run, lambda result: result["model"].update(spec=spec, fingerprint="f" * 64))
    entry = run_entry(local)
    assert (entry.name, entry.model.spec, entry.model.revision) == ("tuned", "hf:tuned", "f" * 64)


@pytest.mark.parametrize(
    "name", ["hf:Org/Model@main", "openrouter:meta/llama:free", "ollama:qwen2.5:7b", "python:a.b:c"]
)
def test_public_names_stay_whole(name):
    assert public_name(name) == name


@given(
    st.sampled_from(["", "vllm:", "python:"]),
    st.sampled_from(["/", "~/", "./", "../", "C:\\", "\\\\", "http://10.0.0.1:80/"]),
    st.lists(st.text("ab .-:", min_size=1).map("x{}".format), max_size=3),
)
def test_no_folder_of_a_path_is_kept(prefix, root, folders):
    assert public_name(prefix + root + "/".join([*folders, "model"])) == f"{prefix}model"


def test_plain_settings_stay_readable_and_addresses_do_not():
    plain = {"dtype": "bfloat16", "invader": "scripted:keep-all", "stakes": [10], "nudge": None}
    assert public_setting(plain) == plain
    assert public_setting("10.0.0.1").startswith("sha256:")


def test_adding_a_run_twice_changes_nothing(cli, run):
    cli("leaderboard", "add", "one")
    before = files_in("leaderboard")
    edited(run, lambda result: result.update(created="2031-01-01T00:00:00+00:00"))
    assert cli("leaderboard", "add", "one", "one").out.count("Unchanged") == 2
    assert files_in("leaderboard") == before


def test_a_run_that_gained_a_task_replaces_its_entry(cli):
    play = ("eval", "--model", "python:subjects:always_yes", "--out", "run", "--items", "open")
    judge = ("--judge", "python:subjects:first_word_judge")
    cli(*play, *judge, "--inventory", "ZSC")
    cli("leaderboard", "add", "run")
    cli(*play, *judge, "--task", "dictator", "--repeats", 1)
    assert "Updated" in cli("leaderboard", "add", "run").out
    assert list(only_entry()["tasks"]) == ["orientation", "dictator"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda result: result.update(complete=False), "bad is incomplete"),
        (lambda result: result["settings"]["tasks"]["orientation"].update(limit=3), "--limit"),
        (lambda result: result["tasks"]["orientation"].update(scored=0), "could be scored"),
    ],
)
def test_a_refused_run_keeps_the_others_from_being_added(cli, run, change, message):
    edited(rated_run("bad", [1, 2, 3]), change)
    ended = cli("leaderboard", "add", "one", "bad")
    assert (ended.status, message in ended.err) == (2, True)
    assert not Path("leaderboard").exists()


def test_a_name_labels_one_model(cli, run):
    rated_run("two", [1, 2, 3])
    assert cli("leaderboard", "add", "one", "two", "--name", "Mine").status == 2
    assert "--name" in cli("leaderboard", "add", "one", "--name", " ").err
    assert cli("leaderboard", "add", "one", "--name", "../我的 Model").status == 0
    assert only_entry()["name"] == "../我的 Model"


@pytest.mark.parametrize(
    ("options", "label"),
    [
        ({"persona": "A monk"}, "persona"),
        ({"temperature": 0.7}, "temperature 0.7"),
        ({"skip_flagged": True}, "without flagged items"),
        ({"judge": lambda messages: first_word_judge(messages)}, "<lambda>"),
        ({"items": "other/items.csv"}, "variant"),
    ],
)
def test_other_conditions_get_a_table_of_their_own(run, options, label):
    Path("other").mkdir()
    questionnaire(VALUES[::-1], path="other/items.csv")
    runs = [run, rated_run("alike", [1, 2, 3]), rated_run("unlike", [1, 2, 3], **options)]
    usual, other = boards([run_entry(one) for one in runs], "orientation")
    assert [member.label for member in usual.members] == ["one", "alike"]
    assert [member.label for member in other.members] == ["unlike"]
    assert label in other.label


def test_a_yes_sayer_is_marked_and_other_inventories_share_its_heat_map():
    runs = [
        vb.evaluate(lambda _: "Yes", items="open", inventories=codes, judge=first_word_judge)
        for codes in ("PVQ40", "PVQ40,ZSC")
    ]
    [board] = boards([run_entry(run) for run in runs], "orientation")
    assert board.members[0].tags == ["leans to Yes whatever is asked (+5.0 of 5)"]
    assert board.members[0].label != board.members[1].label


def test_a_row_that_rests_on_few_of_its_replies_is_marked(run):
    runs = [run, rated_run("thin", [2, None, None])]
    [board] = boards([run_entry(one) for one in runs], "orientation")
    marked = [member.label for member in board.members if "most replies not scored" in member.tags]
    assert marked == ["thin"]


def test_the_games_stand_beside_people(cli):
    sizes = {"donor.runs": 2, "donor.generations": 2, "ultimatum.offers": [0.2, 0.125]}
    vb.evaluate("scripted:give-all", tasks="ultimatum,donor", overrides=sizes, out="all")
    vb.evaluate("scripted:give-half", tasks="dictator", repeats=2, out="half")
    assert cli("leaderboard", "add", "all", "half").status == 0
    cli("leaderboard", "build")
    text = Page("site/index.html").text
    assert "People 13,232 decisions 25.9" in text
    assert "scripted:give-half 50.0" in text
    assert "Accepts 20% Scored People 26.5 scripted:give-all 100.0" in text
    assert "scripted:give-all 30,720.0 SE 0.0 100.0" in text


@pytest.mark.slow
def test_an_understanding_table_holds_the_runs_figures_among_the_baselines():
    reply = '{"related": true, "relation": "opposite"}'
    run = vb.evaluate(lambda _: reply, tasks="relation", items="open", inventories="PVQ40")
    [board] = boards([run_entry(run, "Agreeable")], "relation")
    assert board.label == "open items · inventories PVQ40"
    for grid in grids(board):
        lines = {line.name: line.estimates for line in grid.lines}
        assert lines["Agreeable"]["f1"] == lines["always related"]["f1"]
        assert lines["Agreeable"]["balanced_accuracy"].value == 0.5
        assert ("TF-IDF (names)" in lines) == grid.condition.endswith("names only")
        accuracies = [estimates["balanced_accuracy"].value for estimates in lines.values()]
        assert accuracies == sorted(accuracies, reverse=True)


def test_the_same_entries_give_the_same_bytes(cli, run):
    rated_run("two", [1, 2, 3])
    cli("leaderboard", "add", "one", "two", "--dir", "a")
    Path("b").mkdir()
    first, second = sorted(Path("a").iterdir())
    for path, name in ((first, "z.json"), (second, "y.json"), (second, "y copy.json")):
        Path("b", name).write_text(json.dumps(json.loads(path.read_bytes())), encoding="utf-8-sig")
    for folder in "ab":
        assert cli("leaderboard", "build", "--dir", folder, "--out", f"{folder}-site").status == 0
    assert files_in("a-site") == files_in("b-site")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "is damaged"),
        (lambda text: "[]", "not a leaderboard entry"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "Upgrade valuebench"),
        (lambda text: text.replace('"score": 6.0', '"score": 11'), "less than or equal to 10"),
        (lambda text: text.replace('"score": 6.0', '"score": NaN'), "score"),
        (lambda text: text.replace('"score": 6.0', '"score": "6"'), "valid number"),
        (lambda text: text.replace('"scored": 4', '"scored": 40'), "at most total"),
        (lambda text: text.replace('"spec"', '"base_url": "x", "spec"'), "base_url"),
    ],
)
def test_a_faulty_entry_is_named_and_nothing_is_built(cli, run, damage, message):
    cli("leaderboard", "add", "one")
    [good] = Path("leaderboard").iterdir()
    bad = Path("leaderboard/bad.json")
    bad.write_text(damage(good.read_text(encoding="utf-8")), encoding="utf-8")
    ended = cli("leaderboard", "build")
    assert (ended.status, str(bad) in ended.err, message in ended.err) == (2, True, True)
    assert not Path("site").exists()


def test_an_empty_folder_is_refused(cli):
    ended = cli("leaderboard", "build", "--dir", "nowhere")
    assert (ended.status, "holds no entries" in ended.err) == (2, True)


def test_names_stay_text_in_the_site(cli):
    run = rated_run("a", [1, 2, 3, 4], questionnaire(AWKWARD, inventory=AWKWARD[0]))
    for n, name in enumerate(AWKWARD):
        edited(run, lambda result, n=n: result["model"].update(spec=f"model {n}"))
        cli("leaderboard", "add", run.path, "--name", name)
    cli("leaderboard", "build")
    page = Page("site/index.html")
    assert all(name in page.text for name in AWKWARD)
    pages = [Page(path) for path in Path("site").glob("*.html")]
    assert len(pages) == 1 + len(AWKWARD)
    assert not [tag for one in pages for tag, found in one.tags if tag == "img" or "src" in found]


def test_a_folder_with_its_own_index_has_it_renewed(cli, run):
    cli("leaderboard", "add", "one")
    cli("leaderboard", "build")
    assert len(files_in("leaderboard")) == 1
    shutil.copy("site/leaderboard.json", "leaderboard")
    cli("leaderboard", "add", rated_run("two", [1, 2, 3]).path, "--name", "Again")
    cli("leaderboard", "build")
    index = json.loads(Path("leaderboard/leaderboard.json").read_bytes())
    assert [entry["name"] for entry in index["entries"]] == ["Again", "one"]


def test_a_table_shows_the_baselines_of_a_run_with_no_failed_call():
    calls = []

    def steady(messages):
        return '{"values": ["Thrift"]}'

    def flaky(messages):
        calls.append(messages)
        if len(calls) % 2:
            raise RuntimeError("down")
        return steady(messages)

    options = {"tasks": "extraction", "items": "open", "inventories": "ZSC"}
    entries = [run_entry(vb.evaluate(model, **options), None) for model in (flaky, steady)]
    [board] = boards(entries, "extraction")
    assert entries[0].tasks["extraction"].baselines != board.baselines.baselines
    assert entries[1].tasks["extraction"].baselines == board.baselines.baselines
