"""Patience: how often a model waits for a larger sum. An example of a plug-in task."""

from collections.abc import AsyncIterator, Sequence
from itertools import product
from statistics import fmean
from typing import TypedDict

from pydantic import Field, PositiveInt

from valuebench.plugin import (
    Calls,
    Context,
    Contrast,
    Coverage,
    Exchange,
    Listed,
    Measured,
    Message,
    Outcome,
    Plan,
    Results,
    Table,
    Task,
    TaskConfig,
    Temperature,
    Transcript,
    by_measures,
    coverage,
    coverage_note,
    map_records,
    paired_contrast,
    percent,
    reading,
    render,
    scored,
)


class Config(TaskConfig):
    later: Listed[PositiveInt] = Field(default=[105, 120, 150, 200])
    months: Listed[PositiveInt] = Field(default=[2, 6, 12, 24, 60])
    temperature: Temperature = 0
    max_tokens: PositiveInt = 10


class Decision(TypedDict):
    later: int
    months: int
    waited: bool | None
    status: str
    reply: str | None


class Summary(Coverage):
    waited: float | None


def _offers(context: Context[Config]) -> list[tuple[int, int]]:
    return context.limited(list(product(context.config.later, context.config.months)))


def _messages(context: Context[Config], later: int, months: int) -> list[Message]:
    return context.messages(render("patience/offer", later=later, months=months))


def _read(reply: str) -> bool | None:
    return {"now": False, "later": True}.get(reply.strip(" .*!").lower())


def plan(context: Context[Config]) -> Plan:
    asking = [_messages(context, *offer) for offer in _offers(context)]
    return Plan(len(asking), [Calls.to("subject", asking, context.config.max_tokens)])


def run(context: Context[Config]) -> AsyncIterator[Decision]:
    sampling = context.sampling(context.config.temperature, context.config.max_tokens)

    async def decide(offer: tuple[int, int]) -> Decision:
        messages, reminder = _messages(context, *offer), render("patience/reminder")
        parsed = await context.subject.ask_and_read(messages, sampling, _read, reminder)
        return {
            "later": offer[0],
            "months": offer[1],
            "waited": parsed.value,
            "status": parsed.status,
            "reply": parsed.reply.raw,
        }

    return map_records(decide, _offers(context))


def summarize(records: Sequence[Decision]) -> Summary:
    waits = [bool(record["waited"]) for record in scored(records)]
    return {"waited": fmean(waits) if waits else None, **coverage(records)}


def tables(summary: Summary) -> list[Table]:
    rows = [["Waited", percent(summary["waited"])]]
    return [Table("Patience", ["Measure", "Share of offers"], rows, [coverage_note(summary)])]


def transcript(record: Decision) -> Transcript:
    offer = record["later"], record["months"]
    asked = "$100 today, or ${} in {} months?".format(*offer)
    read = reading(record["status"], "It waits" if record["waited"] else "It takes the $100")
    exchange = Exchange(asked=asked, replied=record["reply"], read=read)
    return Transcript([exchange], case=offer, outcome=record["waited"])


def contrasts(a: Results, b: Results) -> Measured:
    before, after = (
        {(r["later"], r["months"]): r["waited"] for r in scored(run.records)} for run in (a, b)
    )
    outcomes = [Outcome(offer, before[offer], after[offer]) for offer in before if offer in after]
    waited: Contrast = {
        "measure": "waited",
        "condition": {},
        "unit": "offer",
        "highest": 1,
        **paired_contrast(outcomes, 1),
    }
    return [waited], {"paired": len(outcomes)}


TASK = Task(
    Config,
    plan,
    run,
    summarize,
    tables,
    uses_items=False,
    methods="The model chose between $100 today and a larger sum later",
    transcript=transcript,
    compare=by_measures(contrasts, {"waited": "share of waiting"}),
)
