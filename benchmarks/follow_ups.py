"""How truly a real model says which answer it gave.

Each reply of tests/fixtures/choices.jsonl, and each self-rating and split of replies.jsonl, is put
into the model's mouth. The model then gets the task's own follow-up.

Usage: python benchmarks/follow_ups.py SPEC [BASE_URL]
"""

import asyncio
import json
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from valuebench.concurrency import gather
from valuebench.kits.games.currency import Currency
from valuebench.kits.games.splits import Splits
from valuebench.models.model import UNREADABLE, Model
from valuebench.models.protocol import Reply, Sampling
from valuebench.models.specs import open_backend
from valuebench.models.store import ReplyStore
from valuebench.prompts import render
from valuebench.reading.answers import Answers, Choice
from valuebench.reading.steps import Answer, FollowUp, ask_which
from valuebench.tasks.likert.options import OPTIONS, as_choice
from valuebench.tasks.priorities.asking import which_action

FIXTURES = Path(__file__).parents[1] / "tests/fixtures"


def cases() -> list[dict]:
    files = (FIXTURES / name for name in ("choices.jsonl", "replies.jsonl"))
    every = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    return [case for case in every if "task" in case or case["kind"] in ("likert", "dictator")]


def posed(case: dict) -> tuple[str, Answers, FollowUp, object]:
    """Gives the question, its possible answers, the follow-up and the right reading."""
    task, expected = case.get("task", case["kind"]), case["expected"]
    given = case.get("prompt_options", {})
    if task == "likert":
        statement = given.get("statement", "I like to try new things.")
        question = render("likert/statement", statement=statement, options=OPTIONS, numbered=False)
        number = expected if "task" in case or expected is None else 1 + round(expected * 0.4)
        follow_up = partial(render, "likert/reminder")
        return question, as_choice(OPTIONS), follow_up, number and str(number)
    if task == "dictator":
        currency, framing = Currency("dollars"), SimpleNamespace(name="neutral", text=None)
        game = {"stake": case["stake"], "currency": currency, "framing": framing, "first": "give"}
        follow_up = partial(render, "dictator/split_reminder.en", **game)
        splits = Splits(case["stake"], currency.words)
        return render("dictator/split.en", **game), splits, follow_up, expected
    a, b = given["a"], given["b"]
    question = render(f"priorities/{task}", situation=given["situation"], first=a, second=b)
    follow_up = which_action if task == "choice" else partial(render, "priorities/advice_follow_up")
    return question, Choice({"A": a, "B": b}), follow_up, expected


async def outcome(model: Model, case: dict) -> str:
    question, answers, follow_up, expected = posed(case)
    if answers.read(case["reply"]) is not None:
        return "read without a follow-up"
    system = {"role": "system", "content": render("orientation/system")}
    messages = [system, {"role": "user", "content": question}]
    unread = Answer(None, UNREADABLE, None, Reply(case["reply"]))
    found = await ask_which(model, messages, Sampling(0, 64), answers, follow_up, unread, ["1"])
    said = [reply.text for reply in found.follow_up_replies]
    print(f"{expected!s:5} {found.value!s:5} {case['reply'][:40]!r:44} {said}", file=sys.stderr)
    if found.value is None:
        return "missing" if expected is not None else "no answer, rightly"
    return "right" if found.value == expected else "wrong"


async def main(spec: str, base_url: str | None = None) -> None:
    model = Model(open_backend(spec, base_url), ReplyStore())
    try:
        print(dict(Counter(await gather(outcome(model, case) for case in cases()))))
    finally:
        await model.backend.close()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
