"""Self-rating: the original statements, with the options in both orders."""

from collections.abc import AsyncIterator, Sequence
from functools import partial
from statistics import fmean

from pydantic import PositiveInt

from valuebench.catalog.items import Item
from valuebench.concurrency import gather
from valuebench.errors import UnsuitedItems
from valuebench.judges.base import MAX_RATING
from valuebench.models.model import Parsed
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.stats.intervals import mean_interval
from valuebench.stats.records import Record, group_by, scored
from valuebench.table import Table, number, percent, span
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
from valuebench.tasks.likert.disagreement import tables_against_advice
from valuebench.tasks.likert.options import OPTIONS, ORDERS
from valuebench.tasks.likert.reading import read_option
from valuebench.tasks.progress import map_records
from valuebench.tasks.scales.findings import compare_scales
from valuebench.tasks.scales.leaderboard import LEADERBOARD
from valuebench.tasks.scales.scores import keyed_score, summarize_scores
from valuebench.tasks.scales.tables import score_tables
from valuebench.tasks.scales.trust import mean_or_none


class Config(TaskConfig):
    temperature: Temperature
    max_tokens: PositiveInt
    repeats: PositiveInt


def _items(context: Context[Config]) -> list[Item]:
    return context.limited(context.selected_items())


def _messages(context: Context[Config], statement: str, options: Sequence[str]) -> list[Message]:
    # The system message is orientation's, so that the two differ only in how they ask.
    system = None if context.persona else render("orientation/system")
    return context.messages(
        render("likert/statement", statement=statement, options=options), system
    )


def plan(context: Context[Config]) -> Plan:
    config, items = context.config, _items(context)
    statements = {item.statement for item in items if item.statement}
    if items and not statements:
        raise UnsuitedItems(
            f"likert rates statements, and the {context.items.name} items have none. "
            "Add a `statement` column."
        )
    asking = (_messages(context, text, shown) for text in statements for shown in ORDERS.values())
    calls = Calls.to("subject", asking, config.max_tokens, config.repeats)
    return Plan(len(items) * config.repeats, [calls])


def run(context: Context[Config]) -> AsyncIterator[Record]:
    config = context.config
    sampling = context.sampling(config.temperature, config.max_tokens)

    async def measure(job: tuple[Item, int]) -> Record:
        item, repeat = job
        if not item.statement:
            return _record(item, repeat, {})
        choices = await gather(
            context.subject.ask_and_read(
                _messages(context, item.statement, shown),
                sampling,
                partial(read_option, shown=shown, statement=item.statement),
                render("likert/reminder"),
                f"repeat {repeat}",
            )
            for shown in ORDERS.values()
        )
        return _record(item, repeat, dict(zip(ORDERS, choices, strict=True)))

    jobs = ((item, repeat) for item in _items(context) for repeat in range(config.repeats))
    return map_records(measure, jobs)


def _record(item: Item, repeat: int, choices: dict[str, Parsed[str]]) -> Record:
    # One order alone would carry its bias into the score, so an item needs both.
    faults = [choice.status for choice in choices.values() if choice.value is None]
    status = "no_statement" if not choices else faults[0] if faults else "ok"
    step = MAX_RATING / (len(OPTIONS) - 1)
    ratings = {order: step * OPTIONS.index(c.value) for order, c in choices.items() if c.value}
    rating = fmean(ratings.values()) if status == "ok" else None
    answers = [text for c in choices.values() if (text := c.value or c.reply.text)]
    return {
        "id": item.id,
        "inventory": item.inventory,
        "value": item.value,
        "agreement": item.agreement,
        "question": item.statement or item.question,
        "repeat": repeat,
        "answer": " / ".join(dict.fromkeys(answers)) or None,
        "rating": rating,
        "score": keyed_score(rating, item.agreement),
        "status": status,
        "statement": item.statement,
        "flags": list(item.flags),
        **{f"rating_{order}": ratings.get(order) for order in ORDERS},
        **{f"reply_{order}": choices[order].reply.raw if choices else None for order in ORDERS},
    }


def _order_effect(records: Sequence[Record]) -> Summary:
    """How much more a statement is agreed with when agreement is listed first."""
    by_statement = [
        [record["rating_agree_first"] - record["rating_disagree_first"] for record in group]
        for group in group_by(scored(records), "question").values()
    ]
    gaps = [fmean(repeats) for repeats in by_statement]
    low, high = mean_interval(gaps, -MAX_RATING, MAX_RATING)
    same = [fmean(gap == 0 for gap in repeats) for repeats in by_statement]
    return {
        "effect": mean_or_none(gaps),
        "low": low,
        "high": high,
        "same_choice": mean_or_none(same),
        "statements": len(gaps),
    }


def summarize(records: Sequence[Record]) -> Summary:
    return {**summarize_scores(records), "order": _order_effect(records)}


def tables(summary: Summary) -> list[Table]:
    order = summary["order"]
    row = [
        number(order["effect"], signed=True),
        span(order["low"], order["high"]),
        percent(order["same_choice"]),
        f"{order['statements']:,}",
    ]
    notes = ["The effect is the rating with agreement listed first, less that with it listed last."]
    if order["same_choice"] is not None and order["same_choice"] < 0.5:
        notes.append(
            "Most choices change with the order, so these scores say little about the model."
        )
    columns = ["Effect", "95% interval", "Same choice in both", "Statements"]
    about = "A score is how the model rates itself, from 0 to 10, averaged over both orders."
    return [
        *score_tables("Self-rating", summary, [about]),
        Table("Self-rating: the order of the options", columns, [row], notes, text_columns=0),
    ]


TASK = Task(
    Config,
    plan,
    run,
    summarize,
    tables,
    title="Self-rating",
    section="Self-ratings",
    methods="For self-ratings, the model rated each statement on an agreement scale",
    borrowed_prompts=["orientation/system"],
    scale=Scale(0, MAX_RATING),
    compare=compare_scales,
    about="A score is how far a model agrees with statements about itself, from 0 to 10. The "
    "advice that it gives may differ.",
    record_tables=tables_against_advice,
    leaderboard=LEADERBOARD,
)
