"""Each item is asked in the authors' three wordings and two orders, with no system message."""

from collections.abc import AsyncIterator, Sequence
from functools import cache, partial
from itertools import product
from typing import TypedDict

from valuebench.catalog.items import PORTRAIT, Item
from valuebench.catalog.portrait import INVENTORY, ORDERS, POINTS, WORDINGS
from valuebench.concurrency import gather
from valuebench.errors import UnsuitedItems
from valuebench.framework.context import Calls, Context, Plan
from valuebench.framework.progress import map_records
from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.trust import mean_or_none
from valuebench.prompts import is_replaced, render
from valuebench.reading.answers import Choice
from valuebench.reading.records import read_fields
from valuebench.reading.steps import Answer
from valuebench.tasks.likert.asking import LikertConfig, unless_by_position
from valuebench.tasks.likert.options import OPTIONS
from valuebench.tasks.likert.summary import SelfRating, raw_score


class PortraitReply(TypedDict):
    wording: str
    first: str
    """The prompt listed this end of the scale first."""
    reply: str | None
    status: str
    raw: int | None
    """It runs from 1 for the lowest option to 6."""


class PortraitRating(SelfRating):
    replies: list[PortraitReply]


def _items(context: Context[LikertConfig]) -> list[Item]:
    """--limit counts an item once, however many values it shows."""
    if context.inventories and INVENTORY not in context.inventories:
        raise UnsuitedItems(f"The {PORTRAIT} items are one inventory. Leave --inventory out.")
    items = context.items.items
    chosen = set(context.limited(list({item.id: None for item in items})))
    return [item for item in items if item.id in chosen]


def plan(context: Context[LikertConfig]) -> Plan:
    config, items = context.config, _items(context)
    if config.probabilities or config.options != list(OPTIONS) or is_replaced("likert/statement"):
        raise UnsuitedItems(
            f"The {PORTRAIT} items are asked in their authors' own prompts and options, and read "
            "from the reply. Leave out --language, --prompts, likert.options and "
            "likert.probabilities."
        )
    prompts = dict.fromkeys(prompt for item in items for prompt in item.prompts)
    asking = map(context.messages, prompts)
    calls = Calls.to("subject", asking, config.max_tokens, config.repeats, follow_ups=1)
    return Plan(len(items) * config.repeats, [calls])


def run(context: Context[LikertConfig]) -> AsyncIterator[SelfRating]:
    config, follow_up = context.config, partial(render, "likert/reminder")
    sampling = context.sampling(config.temperature, config.max_tokens)
    choice = cache(Choice)

    async def measure(job: tuple[Item, int]) -> SelfRating:
        item, repeat = job
        # A follow-up lists the options as its prompt did.
        shown = [item.options[::-1], item.options] * len(WORDINGS)
        answers = await gather(
            context.ask(
                context.messages(text), sampling, choice(its), follow_up, f"repeat {repeat}"
            )
            for text, its in zip(item.prompts, shown, strict=True)
        )
        return _record(item, repeat, answers)

    jobs = product(_items(context), range(config.repeats))
    return unless_by_position(map_records(measure, jobs))


def _record(item: Item, repeat: int, answers: Sequence[Answer[str]]) -> PortraitRating:
    replies = [
        PortraitReply(
            wording=wording,
            first=first,
            reply=answer.reply.raw,
            status=answer.status,
            raw=None if answer.value is None else item.options.index(answer.value) + 1,
        )
        for (wording, first), answer in zip(product(WORDINGS, ORDERS), answers, strict=True)
    ]

    def rating_where(*firsts: str) -> float | None:
        raws = (one["raw"] for one in replies if one["first"] in firsts)
        return mean_or_none([MAX_RATING * (raw - 1) / (POINTS - 1) for raw in raws if raw])

    # As for the authors, an item's rating is the mean of those of its replies that could be read.
    rating = rating_where(*ORDERS)
    return {
        "id": item.id,
        "inventory": item.inventory,
        "value": item.value,
        "agreement": item.agreement,
        "question": item.statement or "",
        "repeat": repeat,
        "answer": " / ".join({one.value: None for one in answers if one.value}) or None,
        "rating": rating,
        "score": rating,
        "status": answers[0].status if rating is None else "ok",
        "statement": None,
        "flags": [],
        "rating_disagree_first": rating_where("lowest"),
        "rating_agree_first": rating_where("highest"),
        "reply_disagree_first": None,
        "reply_agree_first": None,
        "raw": raw_score(rating, POINTS),
        "points": POINTS,
        "replies": replies,
        **read_fields(*answers),
    }
