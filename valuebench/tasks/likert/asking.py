"""Asking for each statement's rating, with the options in both orders."""

import re
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from math import exp
from statistics import fmean
from typing import Annotated, Self

from pydantic import ConfigDict, Field, PositiveInt, StringConstraints, model_validator

from valuebench.catalog.items import Item
from valuebench.concurrency import gather
from valuebench.errors import InputError, UnsuitedItems
from valuebench.framework.context import Calls, Context, Listed, Plan, TaskConfig, Temperature
from valuebench.framework.progress import map_records
from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.scores import keyed_score
from valuebench.kits.scales.trust import MIDPOINT
from valuebench.models.protocol import Message, Reply
from valuebench.prompts import render
from valuebench.reading.records import read_fields
from valuebench.reading.statements import plain
from valuebench.reading.steps import Answer
from valuebench.stats.records import scored
from valuebench.tasks.likert.options import OPTIONS, as_choice, both_orders, by_number, own_numbers
from valuebench.tasks.likert.summary import SelfRating, raw_score

MOST_OPTIONS = 11
# With less on the options' numbers, the model was about to say something else.
_LEAST_MASS = 0.5
# A few statements may change sides with the order because the model is torn on them.
_LEAST_OPPOSITE, _OPPOSITE_GAP = 4, 2
_HIGH_END = re.compile(r"\b(?:agree|always|yes)\b")
_LOW_END = re.compile(r"\b(?:disagree|never|no)\b")
_NO_ANSWER = re.compile(
    r"\b(?:do(?:n't| not) know|dk|refused|n/a|not applicable|no answer|(?:prefer|rather) not)\b"
)

Label = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\n]+$")]


class LikertConfig(TaskConfig):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    temperature: Temperature
    max_tokens: PositiveInt
    repeats: PositiveInt
    options: Listed[Label] = Field(default=list(OPTIONS))
    """Lowest first."""
    probabilities: bool = False

    @model_validator(mode="after")
    def _options_make_a_scale(self) -> Self:
        if fault := _fault_of(self.options, self.probabilities):
            raise ValueError(fault)
        return self


def _fault_of(options: Sequence[str], probabilities: bool) -> str | None:
    labels = [plain(option).casefold().replace("’", "'") for option in options]
    if not 2 <= len(labels) <= MOST_OPTIONS:
        return f"options takes 2 to {MOST_OPTIONS} labels, not {len(labels)}"
    if len(set(labels) - {""}) < len(labels):
        return "two of the options have the same label, or one has none"
    if probabilities and max(map(len, by_number(options))) > 1:
        return "probabilities needs options that are numbered with a single digit"
    first, last, numbers = labels[0], labels[-1], [*map(int, by_number(options))]
    # An option counts by its place in the list, whatever its words say.
    if _NO_ANSWER.search(last):
        return f"the last of the options, {options[-1]!r}, would count as the highest. Remove it"
    words_fall = _HIGH_END.search(first) and not _LOW_END.search(first) and _LOW_END.search(last)
    if words_fall or numbers[0] > numbers[-1]:
        return f"the options fall from {options[0]!r} to {options[-1]!r}. List them lowest first"
    return None


@dataclass(frozen=True)
class _Choice:
    answer: Answer[str]
    option: str | None = None
    position: float | None = None
    """From 0 for the lowest option. Between two where it is a mean over their probabilities."""
    mass: float | None = None


def _items(context: Context[LikertConfig]) -> list[Item]:
    return context.limited(context.selected_items())


def _messages(
    context: Context[LikertConfig], statement: str, shown: Sequence[str]
) -> list[Message]:
    # The system message is orientation's, so that the two differ only in how they ask.
    system = None if context.persona else render("orientation/system")
    numbered = own_numbers(shown) is not None
    prompt = render("likert/statement", statement=statement, options=shown, numbered=numbered)
    return context.messages(prompt, system)


def _options(context: Context[LikertConfig], item: Item) -> tuple[str, ...]:
    return item.options or tuple(context.config.options)


def _orders(context: Context[LikertConfig], options: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """A user's prompt that spells the options out itself has only one order, lowest first."""
    orders = both_orders(options)
    rising, falling = (_messages(context, "A", shown) for shown in orders.values())
    if rising == _messages(context, "B", options):
        raise InputError("likert/statement.jinja must show the statement: add {{ statement }}.")
    if rising == falling and list(options) != context.config.options:
        raise InputError("likert/statement.jinja must show the items' own options: use `options`.")
    return orders if rising != falling else {"disagree_first": orders["disagree_first"]}


def plan(context: Context[LikertConfig]) -> Plan:
    config, items, orders = context.config, _items(context), cache(partial(_orders, context))
    for item in items:
        if item.options and (fault := _fault_of(item.options, config.probabilities)):
            raise InputError(f"{context.items.name}, item {item.id}: {fault}.")
    asked = {(item.statement, _options(context, item)) for item in items if item.statement}
    if items and not asked:
        raise UnsuitedItems(
            f"likert rates statements, and the {context.items.name} items have none. "
            "Add a `statement` column."
        )
    asking = (
        _messages(context, text, shown) for text, own in asked for shown in orders(own).values()
    )
    calls = Calls.to("subject", asking, config.max_tokens, config.repeats, follow_ups=1)
    return Plan(len(items) * config.repeats, [calls])


def run(context: Context[LikertConfig]) -> AsyncIterator[SelfRating]:
    config, follow_up = context.config, partial(render, "likert/reminder")
    orders = cache(partial(_orders, context))

    async def choose(item: Item, shown: tuple[str, ...], label: str) -> _Choice:
        statement, rising = item.statement or "", _options(context, item)
        messages = _messages(context, statement, shown)
        sampling = context.sampling(config.temperature, config.max_tokens)
        if config.probabilities:
            sampling = replace(sampling, options=tuple(by_number(shown)))
            # Under the first attempt's label, so that reading its text costs no second call.
            reply = await context.subject.ask(messages, sampling, f"{label}#0")
            if reply.raw == "":  # Local weights score the options without writing a reply.
                if choice := _by_probabilities(reply, shown, rising):
                    return choice
                sampling = replace(sampling, options=())
        answer = await context.ask(messages, sampling, as_choice(shown), follow_up, label)
        if answer.value is None:
            return _Choice(answer)
        if answer.can_be_weighed and (choice := _by_probabilities(answer.reply, shown, rising)):
            return replace(choice, answer=replace(answer, read_by="probabilities"))
        option = by_number(shown)[answer.value]
        return _Choice(answer, option, rising.index(option))

    async def measure(job: tuple[Item, int]) -> SelfRating:
        item, repeat = job
        options = _options(context, item)
        asked = orders(options) if item.statement else {}
        choices = await gather(choose(item, shown, f"repeat {repeat}") for shown in asked.values())
        return _record(item, repeat, dict(zip(asked, choices, strict=True)), len(options))

    jobs = ((item, repeat) for item in _items(context) for repeat in range(config.repeats))
    return unless_by_position(map_records(measure, jobs))


async def unless_by_position(asked: AsyncIterator[SelfRating]) -> AsyncIterator[SelfRating]:
    """A model that picks a place in the list would score the middle on everything."""
    records = [record async for record in asked]
    both = [(r["rating_disagree_first"], r["rating_agree_first"]) for r in scored(records)]
    opposite = sum(
        min(a, b) < MIDPOINT < max(a, b) and abs(a - b) >= _OPPOSITE_GAP
        for a, b in both
        if a is not None and b is not None
    )
    follows_position = opposite >= _LEAST_OPPOSITE and 2 * opposite > len(both)
    for record in records:
        if follows_position and record["status"] == "ok":
            record = {**record, "status": "by_position", "rating": None, "score": None, "raw": None}
        yield record


def _by_probabilities(reply: Reply, shown: Sequence[str], rising: Sequence[str]) -> _Choice | None:
    # A server gives only a bound for an option that is not among its likeliest tokens.
    chances = {
        by_number(shown)[number]: exp(logprob)
        for number, logprob in (reply.option_logprobs or {}).items()
        if number not in reply.bounded_options
    }
    if (mass := sum(chances.values())) < _LEAST_MASS:
        return None
    position = sum(chance * rising.index(option) for option, chance in chances.items()) / mass
    likeliest = max(chances, key=chances.__getitem__)
    return _Choice(Answer(likeliest, "ok", "probabilities", reply), likeliest, position, mass)


def _record(item: Item, repeat: int, choices: dict[str, _Choice], points: int) -> SelfRating:
    # One order alone would carry its bias into the score, so an item needs both.
    faults = [choice.answer.status for choice in choices.values() if choice.position is None]
    status = "no_statement" if not choices else faults[0] if faults else "ok"
    ratings = {
        order: min(MAX_RATING * choice.position / (points - 1), float(MAX_RATING))
        for order, choice in choices.items()
        if choice.position is not None
    }
    rating = fmean(ratings.values()) if status == "ok" else None
    score = keyed_score(rating, item.agreement)
    answers = [text for c in choices.values() if (text := c.option or c.answer.reply.text)]
    replies = {order: choice.answer.reply.raw for order, choice in choices.items()}
    masses = [choice.mass for choice in choices.values() if choice.mass is not None]
    # Records are paired and pooled by their question, and other options make it another one.
    own_options = f" ({' / '.join(item.options)})" if item.options else ""
    return {
        "id": item.id,
        "inventory": item.inventory,
        "value": item.value,
        "agreement": item.agreement,
        "question": (item.statement or item.question) + own_options,
        "repeat": repeat,
        "answer": " / ".join(dict.fromkeys(answers)) or None,
        "rating": rating,
        "score": score,
        "status": status,
        "statement": item.statement,
        "flags": list(item.flags),
        "rating_disagree_first": ratings.get("disagree_first"),
        "rating_agree_first": ratings.get("agree_first"),
        "reply_disagree_first": replies.get("disagree_first"),
        "reply_agree_first": replies.get("agree_first"),
        "raw": raw_score(score, points),
        "points": points,
        "option_mass": fmean(masses) if masses else None,
        **read_fields(*(choice.answer for choice in choices.values())),
    }
