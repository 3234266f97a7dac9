"""A function model that gives the replies from which the example's bank was made.

A large language model wrote each reply in replies.jsonl, to the prompts of `valuebench write`.
It answered the checker's prompts too, with its own drafts in mind, so that check was not blind.
"""

import json
from pathlib import Path

from valuebench.io.hashing import digest

_LINES = Path(__file__).with_name("replies.jsonl").read_bytes().splitlines()
REPLIES = {row["prompt_sha256"]: row["reply"] for row in map(json.loads, _LINES)}


def model(messages: list[dict[str, str]]) -> str:
    if digest(messages) not in REPLIES:
        raise LookupError("no reply was recorded for this prompt; give a real --model")
    return json.dumps(REPLIES[digest(messages)])
