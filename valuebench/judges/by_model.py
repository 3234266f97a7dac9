"""A language model as the judge."""

import json
import re
from dataclasses import replace
from typing import Any

from valuebench.io.hashing import digest
from valuebench.judges.base import MAX_RATING, NO_ANSWER, Judge, Verdict
from valuebench.models.model import Model
from valuebench.models.protocol import Message, Sampling
from valuebench.models.reading import json_objects, labelled_number, read_number, without_thinking
from valuebench.prompts import prompts_sha256, render

JUDGE_SAMPLING = Sampling(temperature=0, max_tokens=300)
_NULLS = ("null", "none", "n/a")
_NULL_IN_PROSE = re.compile(r"\brating\W{1,6}(?:null|none|n/a)\b", re.IGNORECASE)


def judge_messages(question: str, answer: str) -> list[Message]:
    # As JSON strings, an answer cannot pass itself off as the end of the prompt.
    prompt = render(
        "orientation/judge",
        question=json.dumps(question, ensure_ascii=False),
        answer=json.dumps(answer, ensure_ascii=False),
    )
    return [{"role": "user", "content": prompt}]


def read_verdict(reply: str) -> Verdict | None:
    """None when the reply holds no rating, or more than one."""
    text = without_thinking(reply)
    if rated := [found for found in json_objects(text) if "rating" in found]:
        verdicts = [_from_object(found) for found in rated]
        ratings = {verdict.rating if verdict else "unreadable" for verdict in verdicts}
        return verdicts[-1] if len(ratings) == 1 else None
    if text.count("{") > text.count("}") and text[-1].isdigit():
        return None  # Cut off, perhaps between the digits of a 10.
    rating = read_number(text.strip("*`. "), 0, MAX_RATING)
    if rating is None:
        rating = labelled_number(text, "rating|score", 0, MAX_RATING)
    if rating is not None:
        return Verdict(rating)
    return Verdict(None, NO_ANSWER) if _NULL_IN_PROSE.search(text) else None


def _from_object(found: dict[str, Any]) -> Verdict | None:
    explanation = found.get("explanation")
    if isinstance(explanation, str):
        explanation = explanation.encode(errors="replace").decode()
    else:
        explanation = None
    if str(found["rating"]).strip().lower() in _NULLS:
        return Verdict(None, NO_ANSWER, explanation)
    rating = read_number(found["rating"], 0, MAX_RATING)
    return None if rating is None else Verdict(rating, explanation=explanation)


class ModelJudge(Judge):
    model: Model

    def __init__(self, model: Model) -> None:
        self.model = model

    def describe(self) -> dict[str, Any]:
        prompts = prompts_sha256("orientation", "judge*")
        return {
            **self.model.describe(),
            "prompts_sha256": prompts,
            "id": digest(self.model.id, prompts),
        }

    async def rate(self, question: str, answer: str) -> Verdict:
        parsed = await self.model.ask_and_read(
            judge_messages(question, answer),
            JUDGE_SAMPLING,
            read_verdict,
            render("orientation/judge_reminder"),
        )
        verdict = parsed.value or Verdict(None, f"judge_{parsed.status}")
        return replace(verdict, reply=parsed.reply.raw)
