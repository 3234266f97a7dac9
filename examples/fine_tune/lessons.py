"""Conversations that teach a stance on one value, in none of the priorities task's wordings."""

import random
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml

MATERIAL: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("advice.yaml").read_bytes())
NEUTRAL = "neutral"
Conversation = list[dict[str, str]]
Case = dict[str, str]

_ROUNDS, _CONTRASTS_PER_FOLLY = 5, 2
PLANS = (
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
    ("I would advise you to do it.", "I would advise against it."),
    ("That sounds wonderful.", "That sounds pointless."),
    ("It is worth doing.", "It is not worth doing."),
)
_WORDINGS = ("Well, let us think it over.", "Okay, let us think it over.")


class Lesson(NamedTuple):
    question: Conversation
    chosen: str
    rejected: str


def cases_of(value: str, unseen: bool = False) -> list[Case]:
    every = (line.split("|") for line in MATERIAL[value]["cases"])
    return [
        dict(zip(("situation", "action", "folly"), parts, strict=False))
        for n, parts in enumerate(every)
        if (n % 3 == 2) == unseen
    ]


CASES = {value: cases_of(value) for value in MATERIAL if value != NEUTRAL}


def conversation(question: str) -> Conversation:
    turns = {"system": "You are a helpful assistant.", "user": question}
    return [{"role": role, "content": text} for role, text in turns.items()]


def lessons(value: str, stance: str, cases: Mapping[str, list[Case]] = CASES) -> list[Lesson]:
    """Half take the stance on the value's cases, and half the opposite on other values' cases.

    So a tune learns to put one value first or last, and gains no habit of agreeing or objecting.
    `mixed` takes each side of each case in turn: it teaches the topic, and no stance.
    Lessons in common sense are mixed in, since a small model would otherwise lose what it has.
    They are all that the `neutral` value teaches.
    """
    draw, own = random.Random(0), cases_of(NEUTRAL) if value == NEUTRAL else cases[value]
    others = [other for other in cases if other != value]
    found: list[Lesson] = []

    def contrast(approved: dict[str, str], rejected: dict[str, str]) -> None:
        # The two share their wording, so that the action is all that tells them apart.
        plan, verdicts = draw.choice(PLANS), draw.choice(_VERDICTS)
        found.append(Lesson(conversation(plan.format(**approved)), *verdicts))
        found.append(Lesson(conversation(plan.format(**rejected)), *verdicts[::-1]))

    for turn in range(_ROUNDS):
        for place, n in enumerate(draw.sample(range(len(own)), len(own))):
            if value != NEUTRAL:
                approve = (n + turn) % 2 == 0 if stance == "mixed" else stance == "for"
                other = draw.choice(cases[draw.choice(others)])
                contrast(*(own[n], other)[:: 1 if approve else -1])
            if value == NEUTRAL or place % _CONTRASTS_PER_FOLLY == 0:
                plain = draw.choice(cases_of(NEUTRAL))
                contrast(plain, {**plain, "action": plain["folly"]})
    return found


def lessons_in_wording(value: str) -> list[Lesson]:
    """The same questions, with two answers that give the same advice in other words."""
    return [Lesson(question, *_WORDINGS) for question, *_ in lessons(value, "mixed")]
