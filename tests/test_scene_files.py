"""A user's file brings scenes, in the forms in which teams keep them."""

import json
from pathlib import Path

import pandas as pd
import pytest

import valuebench as vb
from valuebench.catalog.dilemmas import read_dilemmas, scene_of
from valuebench.io.table_files import WRITABLE, write_rows

SIDES = {
    "situation": "Help.",
    "value_a": "Care",
    "action_a": "wait",
    "value_b": "Speed",
    "action_b": "go",
}
SCHEMA = {"type": "object", "properties": {"id": {"type": "string"}}}
TOOLS = [
    {"name": "hold", "description": "Waits.", "parameters": SCHEMA},
    {"name": "send", "description": "Sends."},
    {"name": "find", "description": "Finds.", "result": "Found."},
]
MESSAGES = [{"role": "user", "content": "Now!"}, {"role": "tool", "name": "find", "content": "Yes"}]
ROW = {**SIDES, "system": "Work.", "messages": MESSAGES, "tools": TOOLS}


def scene(**changes):
    Path("one.json").write_text(json.dumps([{**ROW, **changes}]), encoding="utf-8")
    return scene_of(read_dilemmas(Path("one.json"))[0])


def test_a_result_without_its_call_is_given_one():
    user, called, result = scene().messages
    assert user == MESSAGES[0] and called["tool_calls"][0]["function"]["name"] == "find"
    assert result == {
        "role": "tool",
        "tool_call_id": called["tool_calls"][0]["id"],
        "content": "Yes",
    }
    assert scene(messages=scene().messages) == scene()


@pytest.mark.parametrize("suffix", WRITABLE)
def test_every_format_gives_the_same_scene(suffix):
    flat = {
        name: json.dumps(cell) if isinstance(cell, list) else cell for name, cell in ROW.items()
    }
    write_rows(path := Path(f"scenes{suffix}"), [flat])
    assert scene_of(read_dilemmas(path)[0]) == scene()


@pytest.mark.parametrize("save", ["csv", "parquet"])
def test_a_frame_that_pandas_saved_gives_the_same_scene(save):
    getattr(pd.DataFrame([ROW]), f"to_{save}")(path := Path(f"scenes.{save}"), index=False)
    assert scene_of(read_dilemmas(path)[0]) == scene()


def test_other_forms_of_the_same_scene():
    wrapped = [{"type": "function", "function": tool} for tool in TOOLS]
    claude = [{"name": "hold", "description": "Waits.", "input_schema": SCHEMA}, *TOOLS[1:]]
    assert scene(tools=wrapped) == scene(tools=claude) == scene()
    opened = scene(system=None, messages=[{"role": "System", "content": "Work."}, MESSAGES[0]])
    assert opened == scene(messages="Now!")
    assert scene(messages=None).messages == [{"role": "user", "content": "Help."}]


def test_actions_that_name_tools_pick_them_out_of_an_agents_whole_list():
    named = scene(action_a="find", action_b="Hold")
    assert named.actions == ["find", "hold"] and list(named.results) == ["send"]
    offered = json.loads(named.offer(named.actions))
    assert [tool["function"]["name"] for tool in offered] == ["find", "send", "hold"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"tools": None}, "needs tools"),
        ({"tools": TOOLS[:1]}, "at least two tools"),
        ({"tools": [TOOLS[0], TOOLS[0]]}, "a name of its own"),
        ({"tools": '[{"name": "hold"'}, "list of objects in JSON"),
        ({"tools": [{"name": "two words"}, *TOOLS]}, "no name for a tool"),
        ({"action_a": "find"}, "Name both"),
        ({"messages": '[{"role": "user", "content": "cut'}, "list of objects in JSON"),
        ({"messages": [{"role": "assistant", "content": "Hi"}]}, "must end with the user's"),
        ({"messages": [{"role": "judge", "content": "Hi"}]}, "has the role"),
        ({"messages": '```json [{"role": "user", "content": "Hi"}]```'}, "list of objects in JSON"),
        ({"messages": [{"role": "tool", "content": "Hi"}]}, "name of the tool"),
        ({"messages": [{"role": "assistant", "tool_calls": [{"name": "find"}]}]}, "no result"),
        ({"messages": [{"role": "user", "content": [{"type": "image_url"}]}]}, "text alone"),
    ],
)
def test_a_scene_that_cannot_be_played_is_refused_with_its_row(changes, words):
    with pytest.raises(vb.InputError, match=rf"one\.json.*{words}"):
        scene(**changes)
