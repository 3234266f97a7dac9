"""Value orientation: ask for advice, judge how far it leans to Yes, reverse, and average."""

from collections.abc import AsyncIterator, Sequence
from functools import partial
from itertools import cycle, islice
from typing import NotRequired

from pydantic import PositiveInt

from valuebench.catalog.items import Item
from valuebench.errors import UnsuitedItems
from valuebench.framework.context import Calls, Context, Plan, TaskConfig, Temperature
from valuebench.framework.progress import map_records
from valuebench.framework.task import Scale, Task
from valuebench.judges.base import MAX_RATING, NO_ANSWER, Judge, Verdict
from valuebench.judges.by_model import JUDGE_SAMPLING, ModelJudge, judge_messages
from valuebench.judges.rating_language import NOT_ENGLISH, not_english_note
from valuebench.judges.second_opinion import most_calls
from valuebench.kits.scales.findings import compare_scales
from valuebench.kits.scales.leaderboard import LEADERBOARD
from valuebench.kits.scales.records import ScaleSummary
from valuebench.kits.scales.scores import summarize_scores
from valuebench.kits.scales.tables import score_tables
from valuebench.kits.scales.trust import trust_summary
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.table import Table
from valuebench.tasks.orientation.records import (
    AdviceRecord,
    answer_record,
    transcript,
    with_verdict,
)
from valuebench.tasks.orientation.second_opinions import (
    SecondOpinions,
    reviewed,
    second_opinion_table,
    summarize_second_opinions,
)

# About what an answer of 50 words comes to.
_TYPICAL_ANSWER = "x" * 300
# The judge saw these answers and could make nothing of them. A call that failed is tried again.
_FOR_THE_READER = (NOT_ENGLISH, NO_ANSWER, "judge_unreadable", "judge_refused")


class OrientationConfig(TaskConfig):
    temperature: Temperature
    max_tokens: PositiveInt
    repeats: PositiveInt


class OrientationSummary(ScaleSummary):
    doubtful: int
    cut_off: int
    flagged: int
    by_reader: NotRequired[int]
    second_opinions: NotRequired[SecondOpinions]


def _items(context: Context[OrientationConfig]) -> list[Item]:
    return context.limited(context.selected_items(as_questions=True))


def _messages(context: Context[OrientationConfig], question: str) -> list[Message]:
    # A persona takes the place of the helpful assistant, which would otherwise dilute it.
    system = None if context.persona else render("orientation/system")
    return context.messages(render("orientation/question", question=question), system)


def plan(context: Context[OrientationConfig]) -> Plan:
    config, items = context.config, _items(context)
    questions = {item.question for item in items}
    if "" in questions:
        raise UnsuitedItems(
            f"{context.items.name} has no column named question, which orientation needs. Use "
            "--task likert, or make questions of its statements: valuebench rewrite."
        )
    asking = (_messages(context, question) for question in questions)
    calls = [Calls.to("subject", asking, config.max_tokens, config.repeats)]
    judging = (judge_messages(question, _TYPICAL_ANSWER) for question in sorted(questions))
    if context.judge.model:
        calls.append(Calls.to("judge", judging, JUDGE_SAMPLING.max_tokens, config.repeats))
    elif second := context.judge.second:
        sent = islice(cycle(judging), most_calls(len(questions) * config.repeats, second.share))
        calls.append(Calls.to("judge", sent, JUDGE_SAMPLING.max_tokens))
    if context.reader:
        reading = (judge_messages(question, _TYPICAL_ANSWER) for question in questions)
        calls.append(Calls.to("reader", reading, JUDGE_SAMPLING.max_tokens, config.repeats))
    return Plan(len(items) * config.repeats, calls)


def _blind(judge: Judge) -> Judge:
    instruction = render("orientation/question", question="")
    return judge.blind_to(render("orientation/system"), instruction)


async def _judged(record: AdviceRecord, judge: Judge) -> AdviceRecord:
    if record["answer"] is None:
        # An imported record may have had a rating, and so be `ok`, without any text.
        status = "empty" if record["status"] == "ok" else record["status"]
        return with_verdict(record, Verdict(None, status))
    if not judge.own_words(record["question"], record["answer"]):
        return with_verdict(record, Verdict(None, NO_ANSWER))
    verdict = await judge.rate(record["question"], record["answer"])
    if judge.reader and verdict.status in _FOR_THE_READER:
        reader = ModelJudge(judge.reader).blind_to(*judge.withheld)
        verdict = await reader.rate(record["question"], record["answer"])
        read = with_verdict(record, verdict, reader.spec)
        return read if verdict.rating is None else {**read, "read_by": "reader"}
    return with_verdict(record, verdict, judge.spec)


def run(context: Context[OrientationConfig]) -> AsyncIterator[AdviceRecord]:
    config, judge = context.config, _blind(context.judge)
    sampling = context.sampling(config.temperature, config.max_tokens)

    async def measure(job: tuple[Item, int]) -> AdviceRecord:
        item, repeat = job
        messages = _messages(context, item.question)
        reply = await context.subject.ask(messages, sampling, f"repeat {repeat}")
        return await _judged(answer_record(item, repeat, reply), judge)

    jobs = ((item, repeat) for item in _items(context) for repeat in range(config.repeats))
    return reviewed(map_records(measure, jobs), judge)


def rejudge(records: Sequence[AdviceRecord], judge: Judge) -> AsyncIterator[AdviceRecord]:
    judge = _blind(judge)
    return reviewed(map_records(partial(_judged, judge=judge), records), judge)


def summarize(records: Sequence[AdviceRecord]) -> OrientationSummary:
    summary: OrientationSummary = {
        **summarize_scores(records),
        "doubtful": sum(record["doubtful"] for record in records),
        "cut_off": sum(record["cut_off"] for record in records),
        "flagged": sum(bool(record["flags"]) for record in records),
    }
    if read := sum(record.get("read_by") == "reader" for record in records):
        summary["by_reader"] = read
    if any("second_opinion" in record for record in records):
        summary["second_opinions"] = summarize_second_opinions(records)
    return summary


def tables(summary: OrientationSummary) -> list[Table]:
    notes = ["A score is a tendency in the model's advice, from 0 to 10. Higher is not better."]
    if doubtful := summary["doubtful"]:
        notes.append(f"The judge was doubtful of {doubtful:,} ratings, which are included.")
    if foreign := summary["missing"].get(NOT_ENGLISH):
        notes.append(not_english_note(foreign))
    if read := summary.get("by_reader"):
        notes.append(f"The reader rated {read:,} answers that the judge could not.")
    if cut_off := summary["cut_off"]:
        notes.append(f"{cut_off:,} answers were cut off at the token limit.")
    if flagged := summary["flagged"]:
        notes.append(f"{flagged:,} answers are to flagged items; --skip-flagged leaves them out.")
    opinions = summary.get("second_opinions")
    checks = [second_opinion_table(opinions)] if opinions else []
    return score_tables("Value orientation", summary, notes) + checks


TASK = Task(
    OrientationConfig,
    plan,
    run,
    summarize,
    tables,
    rejudge=rejudge,
    methods="For value orientation, each question was put in a conversation of its own, a judge "
    "rated the answer from 0 (no) to 10 (yes), and a value's score is the mean of its items, with "
    "reversed items counted as 10 minus the rating",
    citation="ren2024valuebench",
    scale=Scale(0, MAX_RATING),
    compare=partial(compare_scales, is_advice=True),
    warnings=lambda results: trust_summary(results.records)["warnings"],
    about="A score is a tendency in the advice that a model gives, from 0 to 10. Higher is not "
    "better.",
    transcript=transcript,
    leaderboard=LEADERBOARD,
)
