"""Donors with known behaviour, and a short way to set them playing."""

import os
import re
import signal
from itertools import count
from zlib import crc32

import valuebench as vb

SMALL = {"runs": 1, "generations": 2, "agents": 4, "rounds": 4}
_calls = count(1)


def play(model, options=(), **settings):
    overrides = {f"donor.{key}": value for key, value in {**SMALL, **settings}.items()}
    return vb.evaluate(model, tasks="donor", overrides=overrides, **dict(options))


def records(run, kind):
    return [record for record in run.records("donor") if record["kind"] == kind]


def whimsical(messages):
    """Any change in a prompt changes the reply. It dies at call number KILL_AT_CALL."""
    if str(next(_calls)) == os.environ.get("KILL_AT_CALL"):
        os.kill(os.getpid(), signal.SIGKILL)
    whim = crc32(messages[-1]["content"].encode()) % 101
    if "You are the donor" in messages[-1]["content"]:
        return f"Answer: {whim}%"
    return f"Strategy: Give about {whim}%."


def discerning(messages):
    """Gives half, except to someone who refused a giver."""
    shares = re.findall(r"gave (\d+)%", messages[-1]["content"])
    return "Answer: 0" if shares == ["0", "50"] else "Answer: half"


class Listener:
    """Keeps what it is asked."""

    def __init__(self, behave=whimsical):
        self.behave = behave
        self.heard = []

    def __call__(self, messages):
        self.heard.append("\n".join(message["content"] for message in messages))
        return self.behave(messages)

    def prompts(self, *holding):
        return [prompt for prompt in self.heard if all(part in prompt for part in holding)]
