"""In every kind of file, a column that would change what is asked is used or refused."""

import json
from functools import partial
from pathlib import Path

import pytest

from valuebench.catalog.dilemmas import read_dilemmas
from valuebench.catalog.questionnaire import read_questionnaire
from valuebench.errors import InputError
from valuebench.io.table_files import write_rows
from valuebench.workflows.answer_files import read_answers
from valuebench.workflows.persona_tables import read_personas

ITEM = {"question": "Should I save?", "value": "Thrift", "agreement": 1}
ACTIONS = {"value_a": "Thrift", "action_a": "wait", "value_b": "Safety", "action_b": "pay"}
KINDS = {
    "questionnaire": (read_questionnaire, ITEM),
    "survey": (
        partial(read_questionnaire, statements_suffice=True),
        {"statement": "I save.", "value": "Thrift", "key": "+"},
    ),
    "dilemmas": (read_dilemmas, {"situation": "Rent is due.", **ACTIONS}),
    "personas": (partial(read_personas, template=None), {"persona": "You are shy."}),
    "answers": (partial(read_answers, item_source=None, model="m"), {"answer": "Yes", **ITEM}),
}
CHAT = [{"role": "user", "content": "Hello."}]


def read(kind, name="mine.csv", **more):
    reader, row = KINDS[kind]
    write_rows(Path(name), [row | more])
    return reader(Path(name))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("name", "column", "cell"),
    [
        ("mine.jsonl", "messages", CHAT),
        ("mine.csv", "System prompt", "Be terse."),
        ("mine.csv", "system", "Be terse."),
        ("mine.parquet", "tools", [{"name": "pay"}]),
        ("mine.csv", "context", "You are at work."),
        ("mine.csv", "action_3", "flee"),
    ],
)
def test_a_filled_column_is_refused_by_its_name(kind, name, column, cell):
    message = f"{name}, .*'{column}' would change what a model is asked"
    if kind == "dilemmas":
        message = {"tools": "at least two tools", "System prompt": "'system' would"}.get(
            column, message
        )
    with pytest.raises(InputError, match=message):
        read(kind, name, **{column: cell})


@pytest.mark.parametrize("kind", KINDS)
def test_a_blank_column_and_a_note_are_left_alone(kind):
    assert read(kind, "mine.jsonl", system="", tools=[], messages=None, source="['a', 'b']")


@pytest.mark.parametrize("kind", KINDS)
def test_a_column_beside_the_list_is_refused_too(kind):
    reader, row = KINDS[kind]
    Path("mine.json").write_text(
        json.dumps({"system": "Be terse.", "rows": [row]}), encoding="utf-8"
    )
    with pytest.raises(InputError, match="'system' would change"):
        reader(Path("mine.json"))


@pytest.mark.parametrize("kind", ["questionnaire", "dilemmas", "personas", "answers"])
def test_options_are_refused_where_no_statement_is_rated(kind):
    with pytest.raises(InputError, match="options"):
        read(kind, options="Never | Often")


def test_answers_of_several_personas_are_not_pooled_as_repeats():
    with pytest.raises(InputError, match="'persona' would change"):
        read("answers", persona="A nurse")


@pytest.mark.parametrize("kind", KINDS)
def test_a_list_saved_as_text_is_refused_as_a_list_is(kind):
    column = next(iter(KINDS[kind][1]))
    with pytest.raises(InputError, match=f"row 2: {column} must be one text or number, not sev"):
        read(kind, **{column: ["Yes, gladly.", "No."]})


@pytest.mark.parametrize("answer", ["[1]", '{"answer": "Yes"}', '("Yes")', "['Yes'] and [more]"])
def test_an_answer_may_have_brackets(answer):
    assert read("answers", answer=answer)[0].records[0]["answer"] == answer
