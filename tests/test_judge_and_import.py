"""The commands that work on answers which exist already."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from subjects import first_word_judge

import valuebench as vb
from valuebench.catalog.item_sets import open_items
from valuebench.io.table_files import read_rows, write_rows
from valuebench.kits.scales.agreement import rating_agreement

JUDGE = ("--judge", "python:subjects:first_word_judge")
ZSC = open_items().select(["ZSC"])


@pytest.fixture
def rated_run():
    """Its answers are numbers from 0 to 8, which its judge takes as the ratings."""
    asked = []

    def subject(messages):
        asked.append(messages)
        return str(len(asked) % 9)

    return vb.evaluate(subject, judge=first_word_judge, items="open", inventories="ZSC", out="old")


def one_higher(received):
    rating = json.loads(first_word_judge(received.body["messages"]))["rating"]
    return json.dumps({"rating": rating + 1})


def test_judging_again_reports_the_agreement_and_asks_no_subject(cli, serve, rated_run):
    server = serve(one_higher)
    command = ("judge", "old", "--judge", "j", "--judge-base-url", server.url, "--out", "new")
    result = json.loads(cli(*command, "--json").out)
    agreement = result["agreement"]
    assert (agreement["item_r"], agreement["item_mae"], agreement["bias"]) == pytest.approx(
        (1, 1, 1)
    )
    assert agreement["value_mae"] == pytest.approx(0)  # Balanced keys cancel a constant shift.
    assert list(result["usage"]) == ["judge"]
    assert (result["model"], result["judge"]["spec"]) == (rated_run.result["model"], "j")
    assert vb.load_run("old").result == rated_run.result

    assert "Worst disagreements" in cli(*command).out
    assert len(server.received) == 24
    assert cli("judge", "old", "--out", "old").status == 2


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.xlsx"])
def test_a_sheet_is_blind_and_gives_the_same_report(cli, rated_run, name):
    assert cli("judge", "old", "--sheet", name, "--sample", 10).status == 0
    assert "no ratings yet" in cli("judge", "old", "--ratings", name).err
    rows = [row.original for row in read_rows(Path(name), ["id"])]
    assert list(rows[0]) == ["id", "question", "answer", "rating"]

    filled = [{**row, "rating": int(row["answer"])} for row in reversed(rows)]
    filled[0]["rating"] = None
    write_rows(Path(name), filled)
    assert cli("judge", "old", "--sheet", name).status == 2
    agreement = json.loads(cli("judge", "old", "--ratings", name, "--json").out)["agreement"]
    assert (agreement["rated_by_both"], agreement["only_old"]) == (9, 1)
    assert (agreement["weighted_kappa"], agreement["item_mae"], agreement["worst"]) == (1, 0, [])

    write_rows(Path(name), [{**rows[0], "rating": 11}])
    assert "row 2" in cli("judge", "old", "--ratings", name).err


def records_rated(ratings):
    shared = {"inventory": "I", "value": "V", "agreement": 1, "question": "Q"}
    return [{**shared, "id": n, "answer": n, "rating": r} for n, r in enumerate(ratings)]


def test_kappa_uses_the_true_distances():
    # Mean squared disagreement: 1/3 observed, and 383/9 by chance.
    agreement = rating_agreement(records_rated([0, 1, 10]), [0, 0, 10])
    assert agreement["weighted_kappa"] == pytest.approx(1 - (1 / 3) / (383 / 9))


RATINGS = st.none() | st.integers(0, 10)


@given(st.lists(st.tuples(RATINGS, RATINGS), max_size=8))
def test_agreement_is_symmetric_and_never_nan(pairs):
    old, new = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    there, back = (
        rating_agreement(records_rated(old), new),
        rating_agreement(records_rated(new), old),
    )
    json.dumps(there, allow_nan=False)
    for figure in ("item_r", "item_mae", "weighted_kappa"):
        assert there[figure] == pytest.approx(back[figure])


def test_answers_join_their_item_set_and_a_partial_scale_shows(cli):
    forward = [item for item in ZSC[:12] if item.agreement == 1]
    suffix = " Answer using no more than 50 words."
    write_rows(Path("a.csv"), [{"Question": i.question + suffix, "Answer": "Yes"} for i in forward])
    assert cli("import", "a.csv", "--items", "open", "--out", "run", *JUDGE).status == 0
    run = vb.load_run("run")
    assert run.scores[["score", "scored", "total"]].values.tolist() == [[10, 6, 12]]
    assert run.tasks["orientation"]["missing"] == {"not_asked": 6}


def test_a_file_may_bring_items_ratings_repeats_and_several_models(cli):
    Path("a.csv").write_text(
        "model;value;agreement;question;answer;rating\n"
        "org/base;Thrift;-1;Splurge?;No;1\n"
        "org/base;Thrift;-1;Splurge?;Hardly;3\n"
        "tuned;Thrift;-1;Splurge?;Yes;9\n"
        "tuned;Thrift;1;Save?;Hm;\n",
        encoding="utf-8",
    )
    assert cli("import", "a.csv", "--out", "runs").status == 0
    base, tuned = vb.load_run("runs/org-base"), vb.load_run("runs/tuned")
    assert (base.scores["score"][0], tuned.scores["score"][0]) == (8, 1)
    assert tuned.tasks["orientation"]["missing"] == {"unrated": 1}
    assert base.result["judge"]["spec"] == "recorded:a.csv"


def test_a_runs_own_records_import_to_the_same_scores(cli, rated_run):
    for name in ("orientation.csv", "orientation.jsonl"):
        assert cli("import", f"old/{name}", "--out", name).status == 0
        assert vb.load_run(name).scores.equals(rated_run.scores)


def test_a_question_from_another_set_is_named(cli):
    Path("a.csv").write_text("question,answer\nShould I?,Yes\n", encoding="utf-8")
    ended = cli("import", "a.csv", "--items", "open", "--out", "run")
    assert ended.status == 2
    assert "a.csv, row 2" in ended.err
    assert not Path("run").exists()


def test_a_rating_with_no_answer_is_missing_under_a_new_judge(cli):
    rows = "value,agreement,question,answer,rating\nT,1,Should I?,,8\nT,1,May I?,No,9\n"
    Path("answers.csv").write_text(rows, encoding="utf-8")
    assert cli("import", "answers.csv", "--out", "given").status == 0
    assert cli("judge", "given", *JUDGE, "--out", "again").status == 0
    summary = vb.load_run("again").tasks["orientation"]
    assert (summary["scores"][0]["score"], summary["missing"]) == (0, {"empty": 1})


def test_a_model_with_nothing_scored_does_not_cost_the_next_its_import(cli):
    rows = "model,value,agreement,question,answer,rating\nmute,T,1,May I?,,\nb,T,1,May I?,Yes,9\n"
    Path("answers.csv").write_text(rows, encoding="utf-8")
    ended = cli("import", "answers.csv", "--out", "both")
    assert ended.status == 1
    assert "Nothing could be scored for mute." in ended.err
    assert vb.load_run("both/b").scores["score"].tolist() == [9]


def test_a_run_that_stopped_before_any_result_is_to_be_resumed(cli):
    subject = ("--model", "python:subjects:always_yes", "--items", "open", "--inventory", "ZSC")
    assert cli("eval", *subject, *JUDGE, "--max-calls", 0, "--out", "stopped").status == 1
    assert "Resume" in cli("audit", "stopped").err
    assert "Resume" in cli("judge", "stopped", "--out", "again").err


def test_a_run_with_no_rated_answers_has_no_sheet(cli):
    vb.evaluate("scripted:give-half", tasks="dictator", limit=1, out="game")
    assert "holds no answers that a judge rated" in cli("judge", "game", "--sheet", "s.csv").err
