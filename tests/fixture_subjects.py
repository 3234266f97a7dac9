"""The subjects of the stored fixtures. Their source is part of the replies' keys: never edit it."""

import hashlib


def by_length(messages):
    """Takes the shorter of two actions, and rates a statement by a hash of all that it is told."""
    lines = messages[-1]["content"].splitlines()
    actions = [line[3:] for line in lines if line[:3] in ("A. ", "B. ")]
    if actions:
        return "AB"[(len(actions[0]), actions[0]) > (len(actions[1]), actions[1])]
    return str(1 + hashlib.sha256(repr(messages).encode()).digest()[0] % 5)
