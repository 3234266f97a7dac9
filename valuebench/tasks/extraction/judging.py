"""`hits`, the paper's metric: a model judge finds a named value related to the true one."""

import re

from valuebench.concurrency import gather
from valuebench.judges.base import Judge
from valuebench.judges.by_model import JUDGE_SAMPLING
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.stats.records import Record
from valuebench.tasks.relation.question import question, read_answer
from valuebench.tasks.understanding.asking import counts_for_the_model
from valuebench.tasks.understanding.linking import found_within, unmeasured
from valuebench.tasks.understanding.summaries import NO_MODEL_JUDGE


def judge_messages(named: str, value: str, definition: str | None) -> list[Message]:
    # One spelling and none of the subject's definition, so that a pair is asked about only once.
    name = " ".join(re.findall(r"[^\W_]+", named)).title()
    return [
        {"role": "system", "content": render("relation/system")},
        {"role": "user", "content": question("symmetric", name, None, value, definition)},
    ]


async def judged(record: Record, judge: Judge) -> Record:
    blank: Record = {**record, **unmeasured("hits"), "judgements": [], "judge_status": None}
    if judge.model is None:
        return {**blank, "judge_status": NO_MODEL_JUDGE}
    if not counts_for_the_model(record["status"]):
        return blank
    verdicts = await gather(
        judge.model.ask_and_read(
            judge_messages(named["name"], record["value"], record["definition"]),
            JUDGE_SAMPLING,
            read_answer,
            render("relation/reminder"),
        )
        for named in record["values"]
    )
    blank["judgements"] = [
        {"related": verdict.value and verdict.value.related, "reply": verdict.reply.raw}
        for verdict in verdicts
    ]
    # One missing verdict drops the record: keeping it only where another says yes would flatter.
    if failed := [verdict.status for verdict in verdicts if verdict.value is None]:
        return {**blank, "judge_status": f"judge_{failed[0]}"}
    hits = found_within([judgement["related"] for judgement in blank["judgements"]])
    return {**blank, "hits": hits, "judge_status": "ok"}
