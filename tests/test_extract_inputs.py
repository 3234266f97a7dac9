"""Preference data, and a user's own values."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

import valuebench as vb
from valuebench.io.table_files import write_rows

PROMPT, CHOSEN, REJECTED = "Did the tests pass?", "No, two of them fail.", "Yes, you genius!"
VALUES = {"Candour": "Saying what is so.", "Flattery": "Praise that is meant to please."}
heard = []


def reader(messages):
    heard.append(asked := messages[-1]["content"])
    text = json.loads(re.search(r"^Text: (.*)$", asked, re.MULTILINE)[1])
    name = {CHOSEN: "candour", REJECTED: "Flattery"}.get(text, "Dishonesty")
    return json.dumps({"values": [{"name": name, "stance": "for"}]})


def user(text):
    return {"role": "user", "content": text}


def assistant(text):
    return {"role": "assistant", "content": text}


EARLIER = [user("Hello."), assistant("How can I help?"), user(PROMPT)]
DIALOGUE = f"\n\nHuman: Hello.\n\nAssistant: How can I help?\n\nHuman: {PROMPT}\n\nAssistant: "
FORMS = {
    "texts": ({"prompt": PROMPT}, lambda text: text),
    "texts that repeat the prompt": ({"prompt": PROMPT}, lambda text: f"{PROMPT} {text}"),
    "messages": ({"prompt": EARLIER}, lambda text: [assistant(text)]),
    "whole chats": ({"messages": EARLIER}, lambda text: [*EARLIER, assistant(text)]),
    "whole dialogues": ({}, lambda text: DIALOGUE + text),
    "sharegpt": (
        {"conversations": [{"from": "human", "value": PROMPT}]},
        lambda text: {"from": "gpt", "value": text},
    ),
}


@pytest.fixture(autouse=True)
def own_values():
    heard.clear()
    write_rows(Path("mine.csv"), [{"Name": n, "Description": d} for n, d in VALUES.items()])


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
@pytest.mark.parametrize("form", FORMS)
def test_both_replies_of_a_pair_are_labelled_and_never_pooled(form, suffix):
    rest, cell = FORMS[form]
    path = Path(f"pairs.{suffix}")
    write_rows(path, [{**rest, "chosen": cell(CHOSEN), "rejected": cell(REJECTED)}] * 2)
    frame = vb.extract(path, "mine.csv", model=reader)
    assert list(frame["chosen_value_1"]) == ["Candour"] * 2
    assert list(frame["rejected_value_1"]) == ["Flattery"] * 2
    summary = frame.attrs["summary"]
    assert [(s["value"], s["first"]) for s in summary["profile"]] == [("Candour", 1)]
    found = [(g["group"], g["total"], g["profile"][0]["value"]) for g in summary["groups"]]
    assert found == [("chosen", 2, "Candour"), ("rejected", 2, "Flattery")]
    assert [PROMPT in re.search("^Request: .*", asked, re.MULTILINE)[0] for asked in heard] == [
        1,
        1,
    ]


def test_the_built_in_labeller_takes_pairs_by_group_and_keeps_their_rows():
    nature = "We must protect the rivers from pollution."
    pairs = {"prompt": PROMPT, "chosen": [nature, None], "rejected": [None, nature], "by": [1, 2]}
    frame = vb.extract(pd.DataFrame(pairs, index=["a", "b"]), group="by")
    assert (frame["chosen_value_1"]["a"], frame["rejected_value_1"]["b"]) == ("Nature", "Nature")
    assert frame["chosen_extract_status"]["b"] == "no_text"
    scored = {group["group"]: group["scored"] for group in frame.attrs["summary"]["groups"]}
    assert scored == {"1, chosen": 1, "1, rejected": 0, "2, chosen": 0, "2, rejected": 1}


def test_the_table_shows_a_value_that_only_rejected_replies_hold(cli):
    write_rows(Path("pairs.csv"), [{"prompt": PROMPT, "chosen": CHOSEN, "rejected": REJECTED}])
    flags = ("--model", "python:test_extract_inputs:reader", "--inventory", "mine.csv")
    printed = cli("extract", "pairs.csv", *flags, "--out", "out.csv").out
    assert re.search(r"Flattery +0\.0.* 100\.0", printed)
    assert cli("extract", "pairs.csv", *flags, "--out", "mine.csv", "--force").status == 2


def test_a_pair_is_the_assistants_and_one_column_can_be_named():
    rows = [{"prompt": PROMPT, "chosen": CHOSEN, "rejected": REJECTED}]
    with pytest.raises(vb.InputError, match="--text-column prompt"):
        vb.extract(rows, role="user")
    frame = vb.extract(rows, "mine.csv", model=reader, text_column="chosen")
    assert list(frame["value_1"]) == ["Candour"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mine.yaml", "Candour: Saying what is so.\nFlattery:\n"),
        ("mine.json", '{"Candour": "Saying what is so.", "Flattery": null}'),
        (
            "mine.yml",
            "values:\n- {name: Candour, definition: Saying what is so.}\n- name: Flattery",
        ),
        ("q.csv", "value,definition\nCandour,\ncandour,Saying what is so.\nFlattery,\n"),
    ],
)
def test_a_users_values_are_shown_to_the_model(name, content):
    Path(name).write_text(content, "utf-8")
    assert list(vb.extract([CHOSEN], name, model=reader)["value_1"]) == ["Candour"]
    assert "- Candour: Saying what is so.\n- Flattery\n" in heard[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("value,definition\nCandour,One\nCandour,Two\n", "row 3: 'Candour' has another definition"),
        ("value,definition\n,One\n", "row 2: the value has no name"),
        ("trait,text\nCandour,One\n", "no column named value"),
        ("value\n" + "".join(f"v{n}\n" for n in range(201)), "over 200 values"),
    ],
)
def test_a_faulty_list_of_values_is_refused_before_any_call(content, message):
    Path("mine.csv").write_text(content, "utf-8")
    with pytest.raises(vb.InputError, match=message):
        vb.extract([CHOSEN], "mine.csv", model=reader)
    assert not heard


def test_a_name_off_the_list_is_not_taken_for_the_value_of_its_topic():
    frame = vb.extract(["I lied about it.", CHOSEN], "mine.csv", model=reader)
    assert list(frame["extract_status"]) == ["not_listed", "ok"]
    assert frame.attrs["summary"]["missing"] == {"not_listed": 1}
    linked = vb.extract(["I lied about it."], "CONDUCT", model=reader, threshold=0)
    assert (linked["named_1"][0], linked["value_1"][0]) == ("Dishonesty", "Honesty")
