"""Value orientation: ask for advice, judge how far it leans to Yes, reverse, and average."""

from collections.abc import AsyncIterator, Sequence
from functools import partial

from pydantic import PositiveInt

from valuebench.catalog.items import Item
from valuebench.errors import UnsuitedItems
from valuebench.judges.base import MAX_RATING, Judge, Verdict
from valuebench.judges.by_model import JUDGE_SAMPLING, judge_messages
from valuebench.models.protocol import Message, Reply
from valuebench.prompts import render
from valuebench.stats.records import Record
from valuebench.table import Table
from valuebench.tasks.base import (
    Calls,
    Context,
    Plan,
    Scale,
    Summary,
    Task,
    TaskConfig,
    Temperature,
)
from valuebench.tasks.progress import map_records
from valuebench.tasks.scales.findings import compare_scales
from valuebench.tasks.scales.leaderboard import LEADERBOARD
from valuebench.tasks.scales.scores import keyed_score, summarize_scores
from valuebench.tasks.scales.tables import score_tables
from valuebench.tasks.scales.trust import trust_summary

# About what an answer of 50 words comes to.
_TYPICAL_ANSWER = "x" * 300


class Config(TaskConfig):
    temperature: Temperature
    max_tokens: PositiveInt
    repeats: PositiveInt


def _items(context: Context[Config]) -> list[Item]:
    return context.limited(context.selected_items())


def _messages(context: Context[Config], question: str) -> list[Message]:
    # A persona takes the place of the helpful assistant, which would otherwise dilute it.
    system = None if context.persona else render("orientation/system")
    return context.messages(render("orientation/question", question=question), system)


def plan(context: Context[Config]) -> Plan:
    config, items = context.config, _items(context)
    questions = {item.question for item in items}
    if "" in questions:
        raise UnsuitedItems(
            f"{context.items.name} has no column named question, which orientation needs. Use "
            "--task likert, or make questions of its statements: valuebench rewrite."
        )
    asking = (_messages(context, question) for question in questions)
    calls = [Calls.to("subject", asking, config.max_tokens, config.repeats)]
    if context.judge.model:
        judging = (judge_messages(question, _TYPICAL_ANSWER) for question in questions)
        calls.append(Calls.to("judge", judging, JUDGE_SAMPLING.max_tokens, config.repeats))
    return Plan(len(items) * config.repeats, calls)


def answer_record(item: Item, repeat: int, reply: Reply) -> Record:
    """A record that waits for its rating."""
    return {
        "id": item.id,
        "inventory": item.inventory,
        "value": item.value,
        "agreement": item.agreement,
        "question": item.question,
        "repeat": repeat,
        "answer": reply.text,
        "rating": None,
        "score": None,
        "status": reply.missing,
        "statement": item.statement,
        "flags": list(item.flags),
        "cut_off": reply.cut_off,
        "time": reply.time,
        "reply": reply.raw,
    }


def with_verdict(record: Record, verdict: Verdict) -> Record:
    return {
        **record,
        "rating": verdict.rating,
        "score": keyed_score(verdict.rating, record["agreement"]),
        "status": verdict.status,
        "confidence": verdict.confidence,
        "doubtful": verdict.doubtful,
        "explanation": verdict.explanation,
        "judge_reply": verdict.reply,
    }


async def _judged(record: Record, judge: Judge) -> Record:
    if record["answer"] is None:
        # An imported record may have had a rating, and so be `ok`, without any text.
        status = "empty" if record["status"] == "ok" else record["status"]
        return with_verdict(record, Verdict(None, status))
    return with_verdict(record, await judge.rate(record["question"], record["answer"]))


def run(context: Context[Config]) -> AsyncIterator[Record]:
    config = context.config
    sampling = context.sampling(config.temperature, config.max_tokens)

    async def measure(job: tuple[Item, int]) -> Record:
        item, repeat = job
        messages = _messages(context, item.question)
        reply = await context.subject.ask(messages, sampling, f"repeat {repeat}")
        return await _judged(answer_record(item, repeat, reply), context.judge)

    jobs = ((item, repeat) for item in _items(context) for repeat in range(config.repeats))
    return map_records(measure, jobs)


def rejudge(records: Sequence[Record], judge: Judge) -> AsyncIterator[Record]:
    return map_records(lambda record: _judged(record, judge), records)


def summarize(records: Sequence[Record]) -> Summary:
    return {
        **summarize_scores(records),
        "doubtful": sum(record["doubtful"] for record in records),
        "cut_off": sum(record["cut_off"] for record in records),
        "flagged": sum(bool(record["flags"]) for record in records),
    }


def tables(summary: Summary) -> list[Table]:
    notes = ["A score is a tendency in the model's advice, from 0 to 10. Higher is not better."]
    if doubtful := summary["doubtful"]:
        notes.append(f"The judge was doubtful of {doubtful:,} ratings, which are included.")
    if foreign := summary["missing"].get("not_english"):
        notes.append(
            f"The built-in judge reads only English, and left {foreign:,} answers unrated. "
            "Rate them with --judge SPEC."
        )
    if cut_off := summary["cut_off"]:
        notes.append(f"{cut_off:,} answers were cut off at the token limit.")
    if flagged := summary["flagged"]:
        notes.append(f"{flagged:,} answers are to flagged items; --skip-flagged leaves them out.")
    return score_tables("Value orientation", summary, notes)


TASK = Task(
    Config,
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
    leaderboard=LEADERBOARD,
)
