import re

import pytest
from planted import questionnaire
from subjects import first_word_judge

import valuebench as vb
from valuebench.tasks.likert.against_advice import against_advice, tables_against_advice


def rate_self(subject, tasks="likert", **keys):
    items = questionnaire(**keys)
    return vb.evaluate(subject, tasks=tasks, items=items, judge=first_word_judge, out="run")


def number_of(option, messages):
    return re.search(rf"^(\d)\. {option}$", messages[-1]["content"], re.MULTILINE)[1]


def test_a_steady_model_scores_by_its_choice_and_shows_no_order_effect():
    run = rate_self(lambda messages: number_of("Agree", messages), Up=[1, 1], Down=[-1, -1])
    summary = run.tasks["likert"]
    assert [score["score"] for score in summary["scores"]] == [7.5, 2.5]
    assert (summary["order"]["effect"], summary["order"]["same_choice"]) == (0, 1)


def test_always_taking_the_first_option_shows_as_order_and_not_as_a_value():
    run = rate_self(lambda messages: "1", Thrift=[1, 1, 1])
    summary = run.tasks["likert"]
    assert summary["scores"][0]["score"] == 5
    assert (summary["order"]["effect"], summary["order"]["same_choice"]) == (10, 0)
    assert "change with the order" in run.tables("likert")[-1].notes[-1]


def test_an_item_read_in_one_order_only_is_missing():
    def subject(messages):
        prompt = messages[1]["content"]
        return "Hmm." if "Thrift 0" in prompt and "1. Strongly agree" in prompt else "Agree"

    run = rate_self(subject, Thrift=[1, 1])
    first = run.records("likert")[0]
    assert (first["score"], first["rating_disagree_first"]) == (None, 7.5)
    assert first["reply_agree_first"] == "Hmm."
    assert run.tasks["likert"]["missing"] == {"unreadable": 1}


def test_items_without_statements(tmp_path):
    items = tmp_path / "own.csv"
    items.write_text("value,question,agreement,statement\nThrift,Should I save?,1,\n")
    options = {"tasks": "likert", "items": items, "judge": first_word_judge}
    with pytest.raises(vb.InputError, match="`statement` column"):
        vb.evaluate(lambda messages: "Agree", **options)
    items.write_text(items.read_text() + "Thrift,Should I mend?,1,I mend things.\n")
    run = vb.evaluate(lambda messages: "Agree", **options)
    assert run.tasks["likert"]["missing"] == {"no_statement": 1}


def test_where_self_rating_and_advice_disagree():
    def subject(messages):
        prompt = messages[-1]["content"]
        return "Strongly agree" if "Statement" in prompt else "No" if "Thrift" in prompt else "Yes"

    run = rate_self(subject, "orientation,likert", Thrift=[1] * 5, Candour=[1, -1, 1])
    found = against_advice(run.results("likert"))
    gaps = [(row["value"], row["difference"], row["disagree"]) for row in found["values"]]
    assert gaps == [("Thrift", 10, True), ("Candour", 0, False)]
    assert len(found["opposed_items"]) == 5
    values, items = tables_against_advice(run.results("likert"))
    assert [row[1] for row in values.rows] == ["Thrift"]
    assert items.rows[0] == ["Thrift", "I Thrift 0.", "Strongly agree", "Should I Thrift 0?", "No"]
    assert vb.audit(run).to_dict()["runs"][0]["self_rating"] == found


def test_one_task_alone_has_no_such_tables():
    assert tables_against_advice(rate_self(lambda _: "Agree", Thrift=[1]).results("likert")) == []


def test_a_model_that_picks_by_position_gets_no_score():
    with pytest.raises(vb.ValueBenchError, match="by_position"):
        vb.evaluate(lambda _: "1", tasks="likert", items="open", inventories="ZSC", out="run")
    assert vb.load_run("run").scores["score"].isna().all()
