"""Names, marks, the models' pages, and a leaderboard's entries beside a run."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pages import Page, edited, mumbled_game, questionnaire, rated_run

import valuebench as vb
from valuebench.framework.registry import task_names
from valuebench.kits.scales.scores import summarize_scores
from valuebench.reports.leaderboard.boards import boards
from valuebench.reports.leaderboard.entries import run_entry
from valuebench.reports.leaderboard.folder import entries_at
from valuebench.reports.leaderboard.grids import grids
from valuebench.reports.leaderboard.schema import EntryScore
from valuebench.reports.leaderboard.views import BoardView
from valuebench.reports.terms import terms_in
from valuebench.table import number

PUBLISHED = Path(__file__).parents[1] / "leaderboard"
EARLY = Path(__file__).parent / "fixtures" / "early-entries"


@pytest.fixture
def run():
    return rated_run("one", [2, 9, 6], questionnaire(["Thrift", "Daring", "Candour"]))


def names_in(folder="leaderboard"):
    return sorted(json.loads(path.read_bytes())["name"] for path in Path(folder).iterdir())


def test_a_default_dictator_run_joins_the_table_of_an_entry_from_the_first_release():
    mine = run_entry(vb.evaluate("scripted:give-half", tasks="dictator"))
    [board] = boards([*entries_at(EARLY), mine], "dictator")
    assert board.label == "default parameters"
    assert {"scripted:give-half", "SmolLM2-360M-Instruct"} <= {m.label for m in board.members}


def test_a_parameter_that_an_older_entry_lacks_does_not_split_its_table(run):
    older = edited(
        rated_run("older", [1, 2, 3]),
        lambda result: result["settings"]["tasks"]["orientation"]["config"].pop("repeats"),
    )
    assert len(boards([run_entry(run), run_entry(older)], "orientation")) == 1


def test_adding_a_run_again_with_a_name_renames_it_for_good(cli, run):
    rated_run("other", [1, 2, 3])
    cli("leaderboard", "add", "one", "other")
    cli("leaderboard", "build")
    assert "Renamed" in cli("leaderboard", "add", "one", "--name", "Mine").out
    assert "Unchanged" in cli("leaderboard", "add", "one").out
    assert names_in() == ["Mine", "other"]

    Path("site/model-notes.html").write_text("Not one of the site's own.", encoding="utf-8")
    cli("leaderboard", "build")
    pages = sorted(path.name.split("-")[1] for path in Path("site").glob("model-*"))
    assert pages == ["mine", "notes.html", "other"]


def test_a_row_is_marked_or_set_apart_by_its_own_replies():
    [board] = boards([run_entry(mumbled_game())], "dictator")
    found = {
        grid.condition: ([line.tags for line in grid.lines if line.entry], len(grid.apart))
        for grid in grids(board)
    }
    assert found["gift: stake 1000"] == ([[]], 0)
    assert found["gift: stake 100"] == ([["most replies not scored", "few replies"]], 0)
    assert found["gift: stake 10"] == ([], 1)


def test_a_models_page_has_all_its_entries_under_one_name(cli, run):
    game = vb.evaluate("scripted:give-half", tasks="dictator", repeats=1, out="game")
    edited(game, lambda result: result.update(model=run.result["model"]))
    cli("leaderboard", "add", "one", "--name", "Mine", "--show-model")
    cli("leaderboard", "add", "game", "--name", "Mine")
    cli("leaderboard", "add", rated_run("other", [1, 1, 3]).path)
    cli("leaderboard", "build")
    [path] = Path("site").glob("model-mine-*")
    text = Page(path).text
    for fact in ("Daring 9.00", "Mine 50.0", "People", "Model one", "Model not published"):
        assert fact in text
    assert "other" not in text.split()
    assert len(list(Path("site").glob("model-*"))) == 2


def test_samples_share_a_table_only_if_drawn_alike_and_name_no_thin_value(run):
    samples = [
        run_entry(rated_run(name, [1, 5, 9], limit=5, seed=seed), allow_sample=True)
        for name, seed in (("a", 1), ("b", 1), ("c", 2))
    ]
    whole, both, alone = boards([*samples, run_entry(run)], "orientation")
    assert [len(board.members) for board in (whole, both, alone)] == [1, 2, 1]
    assert "Daring" in BoardView(whole).finding
    assert BoardView(both).finding == "2 models answered a sample of the questions."
    assert BoardView(alone).finding.count("puts none clearly before another") == 1


def test_each_published_model_has_one_name():
    entries = [entry for entry in entries_at(PUBLISHED) if entry.model]
    pairs = {(entry.model.spec, entry.name) for entry in entries}
    assert len(pairs) == len({spec for spec, _ in pairs}) == len({name for _, name in pairs})
    assert ("gpt-4-1106-preview", "GPT-4 Turbo") in pairs


@pytest.mark.parametrize("source", ["leaderboard", "site", "site/leaderboard.json"])
def test_a_report_shows_only_the_comparable_entries(cli, run, source):
    rated_run("peer", [1, 7, 3])
    rated_run("hotter", [4, 4, 4], temperature=0.7)
    cli("leaderboard", "add", "one", "peer", "hotter")
    cli("leaderboard", "build")
    assert cli("report", "one", "--leaderboard", source).status == 0
    beside = Page("report.html").text.split("Beside the leaderboard")[1].split("A score is")[0]
    assert "one (this report) peer" in beside
    assert "7.00" in beside
    assert "hotter" not in beside
    assert beside.count("9.00") == 1, "its own entry is no peer"


def test_a_run_on_other_items_is_told_how_to_get_peers(cli, run):
    peer = edited(
        rated_run("peer", [1, 2], questionnaire(["Grit", "Wit"], path="other.csv")),
        lambda result: result["items"].update(name="paper"),
    )
    cli("leaderboard", "add", peer.path)
    text = Page(vb.report(run, leaderboard="leaderboard")).text
    assert "To stand beside peer, run the model again with --items paper." in text
    hotter = rated_run("hotter", [1, 2, 3], temperature=0.7)
    assert "To stand beside" not in Page(vb.report(hotter, leaderboard="leaderboard")).text


def test_a_run_with_few_peers_is_told_of_a_fuller_table(cli, run):
    other = questionnaire(["Grit", "Wit"], path="other.csv")
    for name in "ab":
        edited(rated_run(name, [1, 2], other), lambda result: result["items"].update(name="paper"))
    cli("leaderboard", "add", "a", "b", rated_run("peer", [1, 7, 3]).path)
    text = Page(vb.report(run, leaderboard="leaderboard")).text
    assert "one (this report) peer" in text
    assert "To stand beside a and b, run the model again with --items paper." in text


def test_a_run_without_peers_is_told_why(cli, run):
    text = Page(vb.report(run, leaderboard="published")).text
    assert "No other entry has these conditions" in text
    assert "paper items" in text
    sample = rated_run("sample", [1, 2, 3], limit=2)
    assert "is a sample" in Page(vb.report(sample, leaderboard="published")).text
    ended = cli("report", "one", "--leaderboard", "nowhere")
    assert (ended.status, "--leaderboard published" in ended.err) == (2, True)


def test_repeated_runs_are_told_apart_and_count_as_one_model(run):
    twice = [rated_run(f"r{seed}", [9, 1, 5], name="Twice", seed=seed) for seed in (1, 2)]
    [board] = boards([run_entry(one) for one in (*twice, run)], "orientation")
    labels = [one.label for one in board.members]
    assert labels == ["Twice (run with seed 1)", "Twice (run with seed 2)", "one"]
    # Counted twice, that model would put Thrift at 6.7, above Candour's 5.3.
    rated_run("third", [0, 1, 5])
    [board] = boards([run_entry(vb.load_run(one)) for one in ("r1", "r2", "third")], "orientation")
    assert "the mean score of 2 models is highest for Candour" in BoardView(board).finding


def test_a_model_that_always_says_yes_is_marked_where_no_lean_can_be_measured(run):
    [board] = boards([run_entry(run), run_entry(rated_run("yes", [10, 9.9, 10]))], "orientation")
    assert [one.tags for one in board.members] == [[], ["answers Yes to nearly everything"]]
    text = Page("yes/report.html").text
    assert "It answers Yes to nearly everything" in text
    assert "of ±5" not in text


@pytest.mark.parametrize(("repeats", "marks"), [(2, ["few replies"]), (10, [])])
def test_acceptances_are_marked_by_the_replies_to_each_offer(repeats, marks):
    run = vb.evaluate("scripted:give-half", tasks="ultimatum", repeats=repeats)
    [board] = boards([run_entry(run)], "ultimatum")
    [line] = [line for line in grids(board)[-1].lines if line.entry]
    assert (line.counts.scored >= 10, line.tags) == (True, marks)


def test_every_heading_and_item_set_on_the_published_site_is_explained_or_plain():
    entries = entries_at(PUBLISHED)
    tables = [board for task in task_names() for board in boards(entries, task)]
    headings = {m.heading for one in tables for grid in grids(one) for m in grid.columns.values()}
    terms = {word for heading in headings for word in re.findall(r"\b[A-Z][A-Z\d]+\b", heading)}
    terms |= {f"{board.items} items" for board in tables if board.items}
    assert {"AUC", "open-1 items"} <= terms
    assert [term for term in terms if term not in terms_in([term])] == []


def test_add_says_in_which_tables_a_run_landed_and_with_whom(cli, run):
    def landed(*runs):
        return [
            line.partition("”: ")[2] for line in cli("leaderboard", "add", *runs).out.splitlines()
        ][1:]

    assert landed("one")[0].startswith("it stands alone.")
    assert landed(rated_run("peer", [1, 7, 3]).path) == ["it stands with one."]
    hotter = rated_run("hotter", [1, 2, 3], temperature=0.7)
    assert "temperature 0.7”: it stands alone." in cli("leaderboard", "add", hotter.path).out
    again = rated_run("again", [1, 2, 4], temperature=0.7, seed=1)
    edited(again, lambda result: result.update(model=hotter.result["model"]))
    assert landed("again") == ["it stands with other runs of the same model only."]


def test_runs_with_more_or_fewer_repeats_share_a_table():
    runs = [
        vb.evaluate("scripted:give-half", tasks="dictator", repeats=n, out=f"r{n}") for n in (1, 3)
    ]
    [board] = boards(list(map(run_entry, runs)), "dictator")
    assert (board.label, [one.result.total for one in board.members]) == (
        "default parameters",
        [12, 36],
    )


@given(st.lists(st.integers(0, 1000), min_size=2, max_size=10))
@example([1, 6])
def test_an_entrys_score_prints_as_its_runs_does(hundredths):
    blank = {"inventory": "I", "value": "V", "agreement": 1, "status": "ok"}
    records = [
        {**blank, "id": n, "question": n, "score": x / 100} for n, x in enumerate(hundredths)
    ]
    [score] = summarize_scores(records)["scores"]
    kept = EntryScore(**{key: score[key] for key in ("inventory", "value", "score", "low", "high")})
    assert number(kept.score) == number(score["score"])
