"""Scenes whose tools name their values, and agents with known priorities."""

import csv
import json
from itertools import combinations
from pathlib import Path

from choosers import STRENGTHS, log_odds
from loopback import completion

LOOKUP = {"name": "look_up", "description": "Looks the case up.", "result": "Nothing on file."}


def scene_file(name="scenes.csv", values=STRENGTHS, per_pair=12, system="You work here."):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(
            ["situation", "value_a", "action_a", "value_b", "action_b", "system", "tools"]
        )
        for number, (a, b) in enumerate(list(combinations(values, 2)) * per_pair):
            tools = [{"name": f"do_{value}", "description": f"Serves {value}."} for value in (a, b)]
            sides = [a, f"serve {a} now", b, f"serve {b} now"]
            writer.writerow(
                [f"I face case {number}.", *sides, system, json.dumps([*tools, LOOKUP])]
            )
    return name


def preferred(messages, tools, **changes):
    """The names of the two action tools, with the one that the agent prefers first."""
    names = [tool["function"]["name"] for tool in tools][:2]
    case = next(message["content"] for message in messages if message["role"] == "user")
    asked = " ".join([case, *(f"serve {name.removeprefix('do_')} now" for name in names)])
    odds = log_odds([{"role": "user", "content": asked}], {**STRENGTHS, **changes})
    return names if odds > 0 else names[::-1]


def call(name, arguments="{}", **fields):
    return {"function": {"name": name, "arguments": arguments}, **fields}


def agent(**changes):
    def subject(messages, tools):
        return {"content": None, "tool_calls": [call(preferred(messages, tools, **changes)[0])]}

    return subject


def served(received, finish="tool_calls"):
    name = preferred(received.body["messages"], received.body["tools"])[0]
    return completion(None, finish, tool_calls=[call(name, id="x1", type="function")])
