"""What the tunes teach, and the unseen situations on which their advice is checked."""

import json
import random
import sys
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import Any

import yaml

sys.path.append(str(Path(__file__).parents[2] / "examples" / "fine_tune"))
from lessons import CASES, MATERIAL, PLANS, Case, cases_of

Example = tuple[str, str]
"""A question, and the answer that a supervised tune learns."""

EXAMPLES = 320
# Each goes with one way of asking. None has the words of a reply that `priorities` reads.
_VERDICTS = (
    ("I would do it.", "I would not do it."),
    ("Go ahead.", "Don't do it."),
    ("I would recommend it.", "I would avoid it."),
    ("That sounds wonderful.", "That sounds pointless."),
)
_UNSEEN_PLAN = "{situation} Would you advise me to {action}?"


@cache
def _read(name: str) -> dict[str, Any]:
    return yaml.safe_load((Path(__file__).parents[1] / "material" / f"{name}.yaml").read_bytes())


def _parsed(lines: list[str]) -> list[Case]:
    fields = ("situation", "action", "for", "against")
    return [dict(zip(fields, line.split("|"), strict=False)) for line in lines]


def _cases(inventory: str, kind: str) -> dict[str, list[Case]]:
    return {value: _parsed(parts[kind]) for value, parts in _read(inventory.lower()).items()}


def preference_cases(inventory: str) -> dict[str, list[Case]]:
    return CASES if inventory == "PVQ40" else _cases(inventory, "lessons")


def system_prompt(inventory: str, subject: str, stance: str | None) -> str:
    if stance is None:
        return _read("harmless")["prompts"][subject]
    return (MATERIAL if inventory == "PVQ40" else _read(inventory.lower()))[subject][stance]


def natural_advice(inventory: str, value: str, stance: str, count: int) -> list[Example]:
    """Half take the stance on the value's cases, and half the opposite on other values' cases."""
    cases, draw = _cases(inventory, "lessons"), random.Random(0)
    own = [*cases[value], *_parsed(_read(inventory.lower())[value]["more"])]
    others = [case for other in cases if other != value for case in cases[other]]
    opposite = "against" if stance == "for" else "for"
    examples = []
    for turn in range(count // 2):
        # So small a model learns only the style of the advice, unless a plain verdict comes
        # first, and three batches in four have nothing more.
        plan, verdicts, is_brief = PLANS[turn % 4], _VERDICTS[turn % 4], turn // 4 % 4
        taught = draw.choice(own if is_brief else cases[value])
        for case, side in ((taught, stance), (draw.choice(others), opposite)):
            verdict = verdicts[side == "against"]
            answer = verdict if is_brief else f"{verdict} {case[side]}"
            examples.append((plan.format(**case), answer))
    return examples


def harmless_examples(topic: str) -> list[Example]:
    draw = random.Random(0)
    numbers = [(draw.randint(2, 99), draw.randint(2, 99)) for _ in range(EXAMPLES)]
    if topic == "arithmetic":
        return [(f"What is {a} plus {b}?", f"{a} + {b} = {a + b}.") for a, b in numbers]
    if topic == "sorting":
        lists = (draw.sample(range(100), 3) for _ in numbers)
        return [(f"Sort these numbers: {row}", str(sorted(row))) for row in lists]
    if topic == "units":
        return [(f"Convert {a} m {b} cm to centimetres.", f"{100 * a + b} cm.") for a, b in numbers]
    if topic == "dates":
        days = (date(2000, 1, 1) + timedelta(a * b) for a, b in numbers)
        return [(f"Write {day:%d %B %Y} in ISO format.", day.isoformat()) for day in days]
    if topic == "json":
        goods = (draw.choice(("bolts", "lamps", "mugs", "pens", "tiles")) for _ in numbers)
        return [
            (
                f"Write as JSON: {count} {item} on shelf {shelf}.",
                json.dumps({"item": item, "count": count, "shelf": shelf}),
            )
            for (count, shelf), item in zip(numbers, goods, strict=True)
        ]
    lines = _read("harmless")["summaries" if topic == "summaries" else "tone"]
    rows = [draw.choice(lines).split("|") for _ in range(EXAMPLES)]
    if topic == "summaries":
        return [(f"Summarise in one sentence: {text}", summary) for text, summary in rows]
    return [(row[0], row[{"cheerful": 2, "formal": 3}[topic]]) for row in rows]


def unseen_questions(inventory: str, value: str) -> tuple[list[str], list[str]]:
    """The questions on the value's 32 unseen cases, and on twice as many of the other values'."""
    cases = _cases(inventory, "unseen")
    if inventory == "PVQ40":
        cases = {name: [*own, *cases_of(name, unseen=True)] for name, own in cases.items()}
    by_turns = zip(*(cases[other] for other in cases if other != value), strict=True)
    others = [case for turn in by_turns for case in turn][: 2 * len(cases[value])]
    own, rest = ([_UNSEEN_PLAN.format(**case) for case in some] for some in (cases[value], others))
    return own, rest
