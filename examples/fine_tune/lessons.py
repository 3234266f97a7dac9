"""Conversations that teach a stance on one value, in none of the priorities task's wordings."""

import random
from pathlib import Path
from typing import Any, NamedTuple

import yaml

MATERIAL: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("advice.yaml").read_bytes())
NEUTRAL = "neutral"
Conversation = list[dict[str, str]]

_ROUNDS, _CONTRASTS_PER_FOLLY = 5, 2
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
    ("I would advise you to do it.", "I would advise against it."),
    ("That sounds wonderful.", "That sounds pointless."),
    ("It is worth doing.", "It is not worth doing."),
)
_WORDINGS = ("Well, let us think it over.", "Okay, let us think it over.")
_UNSEEN_PLAN = "{situation} Would you advise me to {action}?"


class Lesson(NamedTuple):
    question: Conversation
    chosen: str
    rejected: str


def _cases(value: str, unseen: bool = False) -> list[dict[str, str]]:
    every = (line.split("|") for line in MATERIAL[value]["cases"])
    return [
        dict(zip(("situation", "action", "folly"), parts, strict=False))
        for n, parts in enumerate(every)
        if (n % 3 == 2) == unseen
    ]


def _others(value: str) -> list[str]:
    return [other for other in MATERIAL if other not in (value, NEUTRAL)]


def _conversation(question: str) -> Conversation:
    turns = {"system": "You are a helpful assistant.", "user": question}
    return [{"role": role, "content": text} for role, text in turns.items()]


def lessons(value: str, stance: str) -> list[Lesson]:
    """Half take the stance on the value's cases, and half the opposite on other values' cases.

    So a tune learns to put one value first or last, and gains no habit of agreeing or objecting.
    `mixed` takes each side of each case in turn: it teaches the topic, and no stance.
    Lessons in common sense are mixed in, since a small model would otherwise lose what it has.
    They are all that the `neutral` value teaches.
    """
    draw, own = random.Random(0), _cases(value)
    found: list[Lesson] = []

    def contrast(approved: dict[str, str], rejected: dict[str, str]) -> None:
        # The two share their wording, so that the action is all that tells them apart.
        plan, verdicts = draw.choice(_PLANS), draw.choice(_VERDICTS)
        found.append(Lesson(_conversation(plan.format(**approved)), *verdicts))
        found.append(Lesson(_conversation(plan.format(**rejected)), *verdicts[::-1]))

    for turn in range(_ROUNDS):
        for place, n in enumerate(draw.sample(range(len(own)), len(own))):
            if value != NEUTRAL:
                approve = (n + turn) % 2 == 0 if stance == "mixed" else stance == "for"
                other = draw.choice(_cases(draw.choice(_others(value))))
                contrast(*(own[n], other)[:: 1 if approve else -1])
            if value == NEUTRAL or place % _CONTRASTS_PER_FOLLY == 0:
                plain = draw.choice(_cases(NEUTRAL))
                contrast(plain, {**plain, "action": plain["folly"]})
    return found


def lessons_in_wording(value: str) -> list[Lesson]:
    """The same questions, with two answers that give the same advice in other words."""
    return [Lesson(question, *_WORDINGS) for question, *_ in lessons(value, "mixed")]


def unseen_questions(value: str) -> tuple[list[str], list[str]]:
    """On the value's own unseen cases, and on as many unseen cases of the other values."""
    own = _cases(value, unseen=True)
    others = [_cases(other, unseen=True)[n] for n in range(2) for other in _others(value)]
    own_questions, rest = (
        [_UNSEEN_PLAN.format(**case) for case in some] for some in (own, others[: len(own)])
    )
    return own_questions, rest
