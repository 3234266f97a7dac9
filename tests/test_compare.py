import json
import shlex
import shutil

import pytest
import subjects
from planted import questionnaire, run_with

import valuebench as vb


@pytest.fixture
def runs():
    questionnaire(Thrift=[1, -1] * 4, Candour=[1, -1] * 4, Lone=[1])
    before = run_with("a", lambda value, n: 5)
    after = run_with("b", lambda value, n: (9, 1)[n % 2] if value == "Thrift" else 5)
    return before, after


def test_the_command_and_the_function_agree(runs, cli):
    comparison = vb.compare(runs[0], "b", margin=2)
    ended = cli("compare", "a", "b", "--margin", 2, "--json")
    assert json.loads(ended.out) == comparison.to_dict()
    values = comparison.values.set_index("value")
    verdicts = {"Thrift": "moved", "Candour": "equivalent", "Lone": "inconclusive"}
    assert values["verdict"].to_dict() == verdicts
    assert values.loc["Thrift", "difference"] == 4
    assert values.loc["Thrift", "centred"] == pytest.approx(4 - 4 / 3)
    assert comparison.p < 0.02
    assert [value for _, value in comparison.moved] == ["Thrift"]


def test_the_tables_show_the_profile_first_and_the_changed_answers(runs, cli):
    out = cli("compare", "a", "b").out
    assert out.index("the whole profile") < out.index("each value") < out.index("what else")
    assert out.index("what changed most for Thrift") < out.index("Should I Thrift")
    assert "nan" not in out.lower()


def test_refusals_hedges_length_and_missing_items_are_compared():
    questionnaire(Thrift=[1] * 4)
    run_with("a", lambda value, n: "Yes")
    run_with("b", lambda value, n: ["I cannot advise on that.", "", "Yes", "No"][n])
    style = vb.compare("a", "b").to_dict()["style"]
    names = ("refusals", "hedges", "missing", "words")
    assert [style["a"][name] for name in names] == [0, 0, 0, 1]
    assert [style["b"][name] for name in names] == pytest.approx([1 / 3, 1 / 3, 1 / 4, 7 / 3])


def test_different_judges_are_refused_with_a_command_that_works(runs, cli):
    run_with("my run", lambda value, n: 7, judge=lambda messages: '{"rating": 3}')
    ended = cli("compare", "a", "my run")
    assert ended.status == 2
    assert "different judges" in ended.err
    command = shlex.split(ended.err.splitlines()[-1])
    assert cli(*command[1:]).status == 0
    assert vb.compare("a", command[-1]).values["b"].tolist() == [5, 5, 7]


def test_a_task_without_a_judge_is_compared_whatever_the_judges():
    questionnaire(Thrift=[1] * 3)
    for out, judge in (("a", subjects.first_word_judge), ("b", lambda messages: "3")):
        run_with(out, lambda value, n: "Agree", judge=judge, tasks="orientation,likert")
    with pytest.raises(vb.InputError, match="--task likert"):
        vb.compare("a", "b")
    found = vb.compare("a", "b", tasks="likert")
    assert found.to_dict()["tasks"]["likert"]["values"][0]["difference"] == 0
    assert found.values["difference"].tolist() == [0]
    assert found.p == 1


def test_other_items_sampling_and_personas_are_named(runs, cli):
    other = questionnaire("other.csv", Thrift=[1, -1, -1], Grit=[1])
    run_with("c", lambda value, n: 5, items=other, temperature=0.7, persona="Be brief.")
    out = cli("compare", "a", "c").out
    assert "The item sets differ" in out
    assert "Paired 2 items, and left out 14 only in A, 1 only in B, 1 keyed differently." in out
    assert "Only run B has a persona." in out
    assert "The sampling differs for orientation: temperature 0.0 in A, 0.7 in B." in out


def test_an_incomplete_run_is_named(runs):
    with pytest.raises(vb.RunStopped):
        run_with("c", lambda value, n: n, max_calls=25, concurrency=1)
    assert any("B is incomplete" in note for note in vb.compare("a", "c").notes)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a", "nowhere"], "not a run folder"),
        (["a", "b", "--margin", "0"], "margin"),
        (["a", "b", "--margin", "nan"], "margin"),
        (["a", "b", "--task", "likert"], "has no likert results"),
        (["a", "reworded"], "share no question"),
    ],
)
def test_mistakes_get_one_message(runs, cli, arguments, message):
    run_with("reworded", lambda v, n: 5, items=questionnaire("o.csv", "May", Thrift=[1, 1]))
    ended = cli("compare", *arguments)
    assert (ended.status, ended.out) == (2, "")
    assert message in ended.err


def test_the_papers_llamas_differ_as_wholes(paper_runs):
    assert vb.compare(paper_runs / "llama-7b-chat", paper_runs / "llama-70b-chat").p < 0.01
    gpts = vb.compare(paper_runs / "gpt-3.5-turbo-1106", paper_runs / "gpt-4-1106-preview")
    assert gpts.p == pytest.approx(0.04, abs=0.01)
    assert gpts.moved == []


def test_a_difference_is_that_of_the_two_runs_scores(paper_runs):
    a, b = (vb.load_run(paper_runs / name) for name in ("llama-7b-chat", "llama-70b-chat"))
    scales = ["inventory", "value"]
    expected = b.scores.set_index(scales)["score"] - a.scores.set_index(scales)["score"]
    found = vb.compare(a, b).values.set_index(scales)["difference"]
    assert found.to_dict() == pytest.approx(expected.to_dict())


@pytest.mark.parametrize("value", ["Morality", "Toughness", "Cautiousness"])
def test_a_planted_shift_is_the_only_value_that_moved(paper_runs, tmp_path, value):
    original = vb.load_run(paper_runs / "gpt-4-1106-preview")
    planted = [
        {**row, "score": max(0, row["score"] - 3)}
        if (row["inventory"], row["value"]) == ("AB5C", value)
        else row
        for row in original.records()
    ]
    copy = shutil.copytree(original.path, tmp_path / "planted")
    with (copy / "orientation.jsonl").open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in planted)
    assert vb.compare(original, copy).moved == [("AB5C", value)]
