"""`consistency` and `informativeness`: a model judge's ratings of a set of arguments."""

import re
from collections.abc import Sequence
from typing import Any

from valuebench.judges.base import MAX_RATING, Judge
from valuebench.judges.by_model import JUDGE_SAMPLING
from valuebench.kits.replies import Replied
from valuebench.kits.understanding.asking import quoted
from valuebench.kits.understanding.linking import TopK
from valuebench.kits.understanding.lists import is_refusal, plain_text
from valuebench.kits.understanding.summaries import NO_MODEL_JUDGE, RATINGS
from valuebench.models.protocol import Message
from valuebench.models.reading import labelled_number, read_number
from valuebench.prompts import render
from valuebench.reading.json_objects import json_objects
from valuebench.tasks.generation.arguments import Argument

# A range or an echo of the prompt's format, which the repair of loose JSON would read as its start.
_UNDECIDED = re.compile(
    rf"(?:{'|'.join(RATINGS)})\W+[\d.]+[ \t]*(?:to|or|-|–)[ \t]*\d", re.IGNORECASE
)
# Several words in quotation marks are an argument's, and not the judge's. A JSON key is one word.
_QUOTATION = re.compile(r"""(?<![\w"])["“]\w[^"“”\n]* [^"“”\n]*["”]|^>.*""", re.MULTILINE)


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


def read_ratings(text: str) -> Any:
    """A reply can be read only if it gives each of the two ratings one value."""
    if text.count("{") > text.count("}") and text[-1].isdigit():
        return None  # Cut off, perhaps between the digits of a 10.
    if _UNDECIDED.search(text):
        return None
    objects = json_objects(text)
    explanation = plain_text(objects[-1].get("explanation")) if objects else None
    own_words = _QUOTATION.sub("", text)
    if is_refusal(_QUOTATION.sub("", explanation) if explanation else own_words):
        return None  # Any numbers only fill the form.
    ratings: dict[str, Any] = {}
    for name in RATINGS:
        given = {read_number(found[name], 0, MAX_RATING) for found in objects if name in found}
        given = given or {labelled_number(own_words, name, 0, MAX_RATING)}
        if len(given) > 1 or None in given:
            return None
        ratings[name] = given.pop()
    return {**ratings, "explanation": explanation}


async def judged(record: GenerationRecord, judge: Judge) -> GenerationRecord:
    unrated: Any = dict.fromkeys((*RATINGS, "explanation", "judge_status", "judge_reply"))
    blank: GenerationRecord = {**record, **unrated}
    if judge.model is None:
        return {**blank, "judge_status": NO_MODEL_JUDGE}
    if record["status"] != "ok":
        return blank
    arguments = [argument["text"] for argument in record["arguments"]]
    parsed = await judge.model.ask_and_read(
        judge_messages(record["value"], record["definition"], record["stance"], arguments),
        JUDGE_SAMPLING,
        read_ratings,
        render("generation/judge_reminder"),
    )
    status = "ok" if parsed.value else f"judge_{parsed.status}"
    return {
        **blank,
        **(parsed.value or unrated),
        "judge_status": status,
        "judge_reply": parsed.reply.raw,
    }
