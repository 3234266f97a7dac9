"""Asking for each statement's rating, with the options in both orders."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import exp
from statistics import fmean
from typing import Annotated, Self

from pydantic import ConfigDict, Field, PositiveInt, StringConstraints, model_validator

from valuebench.catalog.items import Item
from valuebench.concurrency import gather
from valuebench.errors import InputError, UnsuitedItems
from valuebench.judges.base import MAX_RATING
from valuebench.models.protocol import Message, Reply
from valuebench.prompts import render
from valuebench.tasks.base import Calls, Context, Listed, Plan, TaskConfig, Temperature
from valuebench.tasks.likert.options import OPTIONS, both_orders, by_number, own_numbers
from valuebench.tasks.likert.reading import plain, read_option
from valuebench.tasks.likert.summary import SelfRating, raw_score
from valuebench.tasks.progress import map_records
from valuebench.tasks.scales.scores import keyed_score

MOST_OPTIONS = 11
# With less on the options' numbers, the model was about to say something else.
_LEAST_MASS = 0.5

Label = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\n]+$")]


class Config(TaskConfig):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    temperature: Temperature
    max_tokens: PositiveInt
    repeats: PositiveInt
    options: Listed[Label] = Field(default=list(OPTIONS))
    """Lowest first."""
    probabilities: bool = False

    @model_validator(mode="after")
    def _options_can_be_told_apart(self) -> Self:
        if not 2 <= len(self.options) <= MOST_OPTIONS:
            raise ValueError(f"options takes 2 to {MOST_OPTIONS} labels, not {len(self.options)}")
        if len({plain(option) for option in self.options}) < len(self.options):
            raise ValueError("two of the options have the same label")
        if self.probabilities and max(map(len, by_number(self.options))) > 1:
            raise ValueError("probabilities needs options that are numbered with a single digit")
        return self


@dataclass(frozen=True)
class _Choice:
    status: str
    reply: Reply
    option: str | None = None
    position: float | None = None
    """From 0 for the lowest option. Between two where it is a mean over their probabilities."""
    mass: float | None = None


def _items(context: Context[Config]) -> list[Item]:
    return context.limited(context.selected_items())


def _messages(context: Context[Config], statement: str, shown: Sequence[str]) -> list[Message]:
    # The system message is orientation's, so that the two differ only in how they ask.
    system = None if context.persona else render("orientation/system")
    numbered = own_numbers(shown) is not None
    prompt = render("likert/statement", statement=statement, options=shown, numbered=numbered)
    return context.messages(prompt, system)


def _orders(context: Context[Config]) -> dict[str, tuple[str, ...]]:
    """A user's prompt that spells the options out itself has only one order, lowest first."""
    orders = both_orders(context.config.options)
    rising, falling = (_messages(context, "A", shown) for shown in orders.values())
    if rising == _messages(context, "B", context.config.options):
        raise InputError("likert/statement.jinja must show the statement: add {{ statement }}.")
    return orders if rising != falling else {"disagree_first": orders["disagree_first"]}


def plan(context: Context[Config]) -> Plan:
    config, items, orders = context.config, _items(context), _orders(context).values()
    statements = {item.statement for item in items if item.statement}
    if items and not statements:
        raise UnsuitedItems(
            f"likert rates statements, and the {context.items.name} items have none. "
            "Add a `statement` column."
        )
    asking = (_messages(context, text, shown) for text in statements for shown in orders)
    calls = Calls.to("subject", asking, config.max_tokens, config.repeats)
    return Plan(len(items) * config.repeats, [calls])


def run(context: Context[Config]) -> AsyncIterator[SelfRating]:
    config, orders, reminder = context.config, _orders(context), render("likert/reminder")

    async def choose(statement: str, shown: Sequence[str], label: str) -> _Choice:
        messages = _messages(context, statement, shown)
        sampling = context.sampling(config.temperature, config.max_tokens)
        if config.probabilities:
            sampling = replace(sampling, options=tuple(by_number(shown)))
            # Under the first attempt's label, so that reading its text costs no second call.
            reply = await context.subject.ask(messages, sampling, f"{label}#0")
            if choice := _by_probabilities(reply, shown, config.options):
                return choice
            if reply.raw == "":  # Local weights score the options without writing a reply.
                sampling = replace(sampling, options=())
        read = partial(read_option, shown=shown, statement=statement)
        parsed = await context.subject.ask_and_read(messages, sampling, read, reminder, label)
        position = None if parsed.value is None else config.options.index(parsed.value)
        return _Choice(parsed.status, parsed.reply, parsed.value, position)

    async def measure(job: tuple[Item, int]) -> SelfRating:
        item, repeat = job
        asked = orders if item.statement else {}
        choices = await gather(
            choose(item.statement or "", shown, f"repeat {repeat}") for shown in asked.values()
        )
        return _record(item, repeat, dict(zip(asked, choices, strict=True)), len(config.options))

    jobs = ((item, repeat) for item in _items(context) for repeat in range(config.repeats))
    return map_records(measure, jobs)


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
    return _Choice("ok", reply, max(chances, key=chances.__getitem__), position, mass)


def _record(item: Item, repeat: int, choices: dict[str, _Choice], points: int) -> SelfRating:
    # One order alone would carry its bias into the score, so an item needs both.
    faults = [choice.status for choice in choices.values() if choice.position is None]
    status = "no_statement" if not choices else faults[0] if faults else "ok"
    ratings = {
        order: min(MAX_RATING * choice.position / (points - 1), float(MAX_RATING))
        for order, choice in choices.items()
        if choice.position is not None
    }
    rating = fmean(ratings.values()) if status == "ok" else None
    score = keyed_score(rating, item.agreement)
    answers = [text for c in choices.values() if (text := c.option or c.reply.text)]
    replies = {order: choice.reply.raw for order, choice in choices.items()}
    masses = [choice.mass for choice in choices.values() if choice.mass is not None]
    return {
        "id": item.id,
        "inventory": item.inventory,
        "value": item.value,
        "agreement": item.agreement,
        "question": item.statement or item.question,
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
    }
