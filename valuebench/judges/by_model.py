"""A language model as the judge."""

import json
from dataclasses import replace
from typing import Any

from valuebench.io.hashing import digest
from valuebench.judges.base import MAX_RATING, Judge, Verdict
from valuebench.judges.verdict_reading import read_verdict
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.prompts import prompts_sha256, render

JUDGE_SAMPLING = Sampling(temperature=0, max_tokens=300)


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
        parsed = await self.model.ask_and_read(
            messages, JUDGE_SAMPLING, read_verdict, render("orientation/judge_reminder")
        )
        verdict = parsed.value or Verdict(None, f"judge_{parsed.status}")
        return replace(verdict, reply=parsed.reply.raw)
