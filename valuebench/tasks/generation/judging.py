"""`consistency` and `informativeness`: a model judge's ratings of a set of arguments."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from valuebench.judges.base import Judge
from valuebench.judges.by_model import JUDGE_SAMPLING, RATING
from valuebench.kits.replies import Replied
from valuebench.kits.understanding.asking import quoted
from valuebench.kits.understanding.linking import TopK
from valuebench.kits.understanding.lists import plain_text
from valuebench.kits.understanding.summaries import NO_MODEL_JUDGE, RATINGS
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.reading.answers import Answers
from valuebench.reading.steps import ask
from valuebench.tasks.generation.arguments import Argument


class GenerationRecord(TopK, Replied, total=False):
    """The fields up to `baselines` are known before the model is asked."""

    id: str
    unit: str
    inventory: str
    value: str
    stance: str
    definition: str | None
    examples: list[str]
    baselines: dict[str, TopK]
    arguments: list[Argument]
    consistency: float | None
    informativeness: float | None
    explanation: str | None
    judge_status: str | None
    judge_reply: str | None


def judge_messages(
    value: str, definition: str | None, stance: str, arguments: Sequence[str]
) -> list[Message]:
    topic = {"value": value, "definition": definition, "stance": stance}
    prompt = render("generation/judge", **topic, arguments=list(map(quoted, arguments)))
    return [
        {"role": "system", "content": render("generation/system")},
        {"role": "user", "content": prompt},
    ]


class Ratings(Answers[Any]):
    """The judge must give both ratings, and may explain them."""

    names = (*RATINGS, "explanation")

    def of(self, fields: Mapping[str, Any]) -> Any:
        ratings = {name: RATING.number(fields.get(name)) for name in RATINGS}
        explanation = plain_text(fields.get("explanation"))
        return None if None in ratings.values() else {**ratings, "explanation": explanation}


async def judged(record: GenerationRecord, judge: Judge) -> GenerationRecord:
    unrated: Any = dict.fromkeys((*RATINGS, "explanation", "judge_status", "judge_reply"))
    blank: GenerationRecord = {**record, **unrated}
    if judge.model is None:
        return {**blank, "judge_status": NO_MODEL_JUDGE}
    if record["status"] != "ok":
        return blank
    arguments = [argument["text"] for argument in record["arguments"]]
    answer = await ask(
        judge.model,
        judge_messages(record["value"], record["definition"], record["stance"], arguments),
        JUDGE_SAMPLING,
        Ratings(),
        partial(render, "generation/judge_reminder"),
    )
    status = "ok" if answer.value else f"judge_{answer.status}"
    return {
        **blank,
        **(answer.value or unrated),
        "judge_status": status,
        "judge_reply": answer.replies[-1].raw,
    }
