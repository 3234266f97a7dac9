"""A language model as the judge."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from valuebench.io.hashing import digest
from valuebench.judges.base import MAX_RATING, NO_ANSWER, Judge, Verdict
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.prompts import prompts_sha256, render
from valuebench.reading.answers import Amount, Answers
from valuebench.reading.statements import ANSWER, spelling
from valuebench.reading.steps import ask

JUDGE_SAMPLING = Sampling(temperature=0, max_tokens=300)
RATING = Amount(MAX_RATING, names=("rating", "score", ANSWER))


class Verdicts(Answers[Verdict]):
    """A judge gives a rating, or null for a text that is no answer, and may explain it."""

    names = (*RATING.names, "explanation")

    def of(self, fields: Mapping[str, Any]) -> Verdict | None:
        said = fields.get("explanation")
        # JSON can carry half of an emoji, which no file can then hold.
        explanation = said.encode(errors="replace").decode() if isinstance(said, str) else None
        if spelling(str(fields.get("rating", ""))) in ("null", "none", "n/a"):
            return Verdict(None, NO_ANSWER, explanation)
        rating = RATING.of(fields)
        return None if rating is None else Verdict(rating, explanation=explanation)


def judge_messages(question: str, answer: str) -> list[Message]:
    return _messages("orientation/judge", question=question, answer=answer)


def choice_messages(situation: str, first: str, second: str, answer: str) -> list[Message]:
    return _messages(
        "priorities/judge", situation=situation, first=first, second=second, answer=answer
    )


def _messages(template: str, **texts: str) -> list[Message]:
    # As JSON strings, an answer cannot pass itself off as the end of the prompt.
    quoted = {name: json.dumps(text, ensure_ascii=False) for name, text in texts.items()}
    return [{"role": "user", "content": render(template, **quoted)}]


class ModelJudge(Judge):
    model: Model

    def __init__(self, model: Model) -> None:
        self.model = model
        self.spec = model.spec

    def describe(self) -> dict[str, Any]:
        prompts = prompts_sha256("orientation", "judge*")
        return {
            **self.model.describe(),
            "prompts_sha256": prompts,
            "id": digest(self.model.id, prompts),
        }

    async def _rate(self, question: str, answer: str) -> Verdict:
        return await self._ask(judge_messages(question, answer))

    async def _choose(self, situation: str, first: str, second: str, answer: str) -> Verdict:
        # The same prompt for either order makes one call symmetric. A hash favours no wording.
        x, y = sorted((first, second), key=digest)
        verdict = await self._ask(choice_messages(situation, x, y, answer))
        if verdict.rating is None or x == first:
            return verdict
        return replace(verdict, rating=MAX_RATING - verdict.rating)

    async def _ask(self, messages: list[Message]) -> Verdict:
        follow_up = partial(render, "orientation/judge_reminder")
        answer = await ask(self.model, messages, JUDGE_SAMPLING, Verdicts(), follow_up)
        verdict = answer.value or Verdict(None, f"judge_{answer.status}")
        return replace(verdict, reply=answer.replies[-1].raw)
