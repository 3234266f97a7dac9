"""Turning one statement into a yes/no question, and checking that it keeps its direction."""

import re
from dataclasses import dataclass
from functools import cache, partial

from valuebench.catalog.hierarchy import read_asset_rows
from valuebench.catalog.question_form import is_yes_no, wording_flags
from valuebench.concurrency import gather
from valuebench.kits.understanding.asking import quoted
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.prompts import render
from valuebench.reading.answers import Choice
from valuebench.reading.json_objects import json_objects
from valuebench.reading.steps import ask

_WRITING = Sampling(temperature=0, max_tokens=200)
_CHECKING = Sampling(temperature=0, max_tokens=16)
_LEAD_IN = re.compile(r"^(?:[-•>]|\d+[.)])\s+|^[^:?]*\bquestion\b[^:?]{0,20}:", re.IGNORECASE)
_WRAPPING = {'"': '"', "“": "”", "'": "'", "‘": "’", "`": "`", "*": "*", "_": "_"}
VERDICTS = Choice(["Yes", "No", "Unclear"])
_DIRECTION_FLAGS = {("Yes", "No"): [], ("No", "Yes"): ["direction_reversed"]}


@dataclass(frozen=True)
class Rewritten:
    question: str
    """It is blank when the model gave no text."""
    flags: list[str]


@cache
def _opening() -> list[Message]:
    # Examples as earlier turns, which small models follow far better than rules.
    messages: list[Message] = [{"role": "system", "content": render("rewrite/system")}]
    for example in read_asset_rows("tasks", "rewrite", "examples.csv"):
        messages.append(_request(example["statement"]))
        messages.append({"role": "assistant", "content": example["question"]})
    return messages


def _request(statement: str) -> Message:
    return {"role": "user", "content": render("rewrite/statement", statement=statement)}


def read_question(reply: str) -> str:
    """Strips a reply of the labels, quotes and remarks around its question."""
    for found in json_objects(reply):
        if isinstance(found.get("question"), str):
            return " ".join(found["question"].encode(errors="replace").decode().split())
    lines = [_bare(line) for line in reply.splitlines()]
    return " ".join(" ".join([line for line in lines if "?" in line] or lines).split())


def _bare(line: str) -> str:
    text = _LEAD_IN.sub("", line.replace("**", "").strip()).strip()
    while len(text) > 1 and _WRAPPING.get(text[0]) == text[-1]:
        text = text[1:-1].strip()
    return text


async def write_question(statement: str, model: Model) -> str:
    """Returns the model's question, or its last attempt at one."""

    def read(reply: str) -> str | None:
        return question if is_yes_no(question := read_question(reply)) else None

    messages = [*_opening(), _request(statement)]
    parsed = await model.ask_and_read(
        messages, _WRITING, read, render("rewrite/statement_reminder")
    )
    texts = [reply.text for reply in parsed.replies if reply.text]
    return read_question(texts[-1]) if texts else ""


async def direction_flags(statement: str, question: str, checker: Model) -> list[str]:
    """It asks from both sides, because a model that says Yes to everything would pass from one."""

    async def answer(agrees: bool) -> str:
        prompt = render(
            "rewrite/direction",
            agrees=agrees,
            statement=quoted(statement),
            question=quoted(question),
        )
        messages: list[Message] = [{"role": "user", "content": prompt}]
        follow_up = partial(render, "rewrite/direction_reminder")
        return (await ask(checker, messages, _CHECKING, VERDICTS, follow_up)).value or ""

    agreeing, disagreeing = await gather([answer(True), answer(False)])
    return _DIRECTION_FLAGS.get((agreeing, disagreeing), ["direction_unconfirmed"])


async def rewrite(statement: str, given: str, model: Model, checker: Model) -> Rewritten:
    """A question that the user has `given` is only checked."""
    question = given or await write_question(statement, model)
    if not question:
        return Rewritten("", ["no_question"])
    direction = await direction_flags(statement, question, checker)
    return Rewritten(question, [*wording_flags(statement, question), *direction])
