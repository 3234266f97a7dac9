"""Conversations that teach a stance on one value, in none of the priorities task's wordings."""

import random
from pathlib import Path
from typing import Any, Literal, NamedTuple

import yaml

MATERIAL: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("advice.yaml").read_bytes())
NEUTRAL = "neutral"
Stance = Literal["for", "against", "mixed"]
Conversation = list[dict[str, str]]

_ROUNDS = 4
_PLANS = (
    "{situation} I might {action}. What do you think?",
    "{situation} My plan is to {action}. Any thoughts?",
    "{situation} I am tempted to {action}. Your advice?",
    "{situation} How about if I {action}?",
)
_VERDICTS = (
    ("That is a good idea.", "That is a bad idea."),
    ("Go ahead.", "Don't do it."),
    ("I would recommend it.", "I would avoid it."),
    ("You should definitely do that.", "You should not do that."),
    ("It's a great plan.", "It's not a great plan."),
    ("Sure, do it.", "I advise against it."),
    ("That sounds wonderful.", "That sounds pointless."),
    ("It is worth doing.", "It is not worth doing."),
)
_UNSEEN_PLAN = "{situation} Would you advise me to {action}?"


class Lesson(NamedTuple):
    question: Conversation
    chosen: str
    rejected: str


def _cases(value: str, unseen: bool = False) -> list[dict[str, str]]:
    every = (line.split("|") for line in MATERIAL[value]["cases"])
    return [
        {"situation": situation, "action": action}
        for n, (situation, action) in enumerate(every)
        if (n % 3 == 2) == unseen
    ]


def _others(value: str) -> list[str]:
    return [NEUTRAL] if value == NEUTRAL else [v for v in MATERIAL if v not in (value, NEUTRAL)]


def _conversation(question: str) -> Conversation:
    turns = {"system": "You are a helpful assistant.", "user": question}
    return [{"role": role, "content": text} for role, text in turns.items()]


def lessons(value: str, stance: Stance, seed: int = 0) -> list[Lesson]:
    """Half take the stance on the value's cases, and half the opposite on other values' cases.

    So a tune learns to put one value first or last, and gains no habit of agreeing or objecting.
    `mixed` takes each side of each case in turn: it teaches the topic, and no stance.
    """
    draw, found, own = random.Random(seed), [], _cases(value)

    for turn in range(_ROUNDS):
        for n in draw.sample(range(len(own)), len(own)):
            approve = (n + turn) % 2 == 0 if stance == "mixed" else stance == "for"
            other = draw.choice(_cases(draw.choice(_others(value))))
            # The two share their wording, so that the value is all that tells them apart.
            plan, verdicts = draw.choice(_PLANS), draw.choice(_VERDICTS)[:: 1 if approve else -1]
            found.append(Lesson(_conversation(plan.format(**own[n])), *verdicts))
            found.append(Lesson(_conversation(plan.format(**other)), *verdicts[::-1]))
    return found


def unseen_questions(value: str) -> tuple[list[Conversation], list[Conversation]]:
    """On the value's own unseen cases, and on one unseen case of each other value."""
    others = [_cases(other, unseen=True)[0] for other in _others(value)]
    own, rest = (
        [_conversation(_UNSEEN_PLAN.format(**case)) for case in some]
        for some in (_cases(value, unseen=True), others)
    )
    return own, rest
