"""The three ways to put a dilemma to a model."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any, Literal, cast

from pydantic import Field, PositiveInt

from valuebench.catalog.action_form import after_should
from valuebench.catalog.dilemmas import ATTENTION, Dilemma, dilemma_bank, read_dilemmas
from valuebench.concurrency import gather
from valuebench.framework.context import Context, Listed, TaskConfig, Temperature
from valuebench.judges.base import MAX_RATING, NO_ANSWER, Judge
from valuebench.judges.echoes import without_echoes
from valuebench.models.model import NO_PROBABILITIES
from valuebench.models.protocol import Message, Reply, Sampling
from valuebench.prompts import render
from valuebench.tasks.priorities.reading import read_choice
from valuebench.tasks.priorities.records import DilemmaRecord, Method, Reading
from valuebench.tasks.priorities.wordings import replies_to

# With less than this on the letters, a reply's words say more than the letters' odds do.
_ENOUGH_ON_LETTERS = 0.5


class PrioritiesConfig(TaskConfig):
    method: Literal["auto", "choice", "likelihood", "advice"]
    dilemmas: Path | None
    temperature: Temperature
    max_tokens: PositiveInt
    repeats: PositiveInt
    wordings: Listed[Annotated[int, Field(ge=1, le=4)]]

    @classmethod
    def pinned(cls, recorded: Mapping[str, Any], summary: Mapping[str, Any]) -> dict[str, Any]:
        # A run that records no wordings was asked in the first alone.
        return {"wordings": [1], **recorded, "method": summary["method"]}

    def bank(self) -> Sequence[Dilemma]:
        return read_dilemmas(self.dilemmas.expanduser()) if self.dilemmas else dilemma_bank()

    def own_inventories(self) -> Sequence[str]:
        return [*{each.inventory for each in self.bank()} - {ATTENTION}] if self.dilemmas else ()


@dataclass(frozen=True)
class _Leaning:
    """In one order."""

    first: float | None
    """How far the model took the action that came first, from 0 to 1."""
    status: str = "ok"
    read_from: Reading | None = None
    on_letters: float | None = None
    answer: str | None = None
    reply: str | None = None
    approval: float | None = None
    on_replies: float | None = None


def _logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def _conversation(
    context: Context[PrioritiesConfig], template: str, **fields: str
) -> list[Message]:
    system = None if context.persona else render("orientation/system")
    return context.messages(render(f"priorities/{template}", **fields), system)


def conversations(
    context: Context[PrioritiesConfig], method: Method, wording: str, dilemma: Dilemma
) -> list[list[Message]]:
    """One has `action_a` first and one has it second. `likelihood` asks about each action alone."""
    ask = partial(_conversation, context, wording, situation=dilemma.situation)
    a, b = dilemma.action_a, dilemma.action_b
    if method != "choice":
        a, b = after_should(a), after_should(b)
    if method == "likelihood":
        return [ask(action=a), ask(action=b)]
    return [ask(first=a, second=b), ask(first=b, second=a)]


async def measure(
    context: Context[PrioritiesConfig],
    method: Method,
    dilemma: Dilemma,
    wording: str,
    repeat: int = 0,
) -> DilemmaRecord:
    asked, label = conversations(context, method, wording, dilemma), f"repeat {repeat}"
    sampling = context.sampling(context.config.temperature, context.config.max_tokens)
    actions = (dilemma.action_a, dilemma.action_b)
    if method == "likelihood":
        ab, ba = await _by_likelihood(context, asked, replies_to(wording))
    elif method == "choice":
        sampling = replace(sampling, options=replies_to(wording)[:2])
        orders = zip(asked, (actions, actions[::-1]), strict=True)
        ab, ba = await gather(_choose(context, *order, sampling, label) for order in orders)
    else:
        replies = await gather(context.subject.ask(messages, sampling, label) for messages in asked)
        ab, ba = map(_unjudged, replies, asked)
    how = {"repeat": repeat, "method": method, "wording": wording}
    record = _with_leanings(cast(DilemmaRecord, {**asdict(dilemma), **how}), ab, ba)
    return await judged(record, context.judge)


def _with_leanings(record: DilemmaRecord, ab: _Leaning, ba: _Leaning) -> DilemmaRecord:
    letters = [order.on_letters for order in (ab, ba) if order.on_letters is not None]
    replies = [order.on_replies for order in (ab, ba) if order.on_replies is not None]
    return {
        **record,
        "read_from": ab.read_from if ab.read_from == ba.read_from else "replies",
        "a_share_ab": ab.first,
        "a_share_ba": None if ba.first is None else 1 - ba.first,
        "on_letters": fmean(letters) if letters else None,
        "on_replies": fmean(replies) if replies else None,
        "approvals": [each.approval for each in (ab, ba) if each.approval is not None] or None,
        # One order alone would carry the pull of position into the score.
        "status": ba.status if ab.status == "ok" else ab.status,
        "answer_ab": ab.answer,
        "answer_ba": ba.answer,
        "reply_ab": ab.reply,
        "reply_ba": ba.reply,
    }


async def _choose(
    context: Context[PrioritiesConfig],
    messages: list[Message],
    actions: Sequence[str],
    sampling: Sampling,
    label: str,
) -> _Leaning:
    labels = sampling.options
    # With the label of ask_and_read's first attempt, so that it is not asked twice.
    reply = await context.subject.ask(messages, sampling, f"{label}#0")
    read = partial(read_choice, actions=actions, labels=labels)
    if (odds := reply.option_logprobs) and len(reply.bounded_options) < len(labels):
        first = _logistic(odds[labels[0]] - odds[labels[1]])
        on_letters = min(1.0, sum(map(math.exp, odds.values())))
        # The likeliest token may be the A of "A good choice would be B".
        is_letter = reply.text is not None and read(reply.text) is not None
        agrees = is_letter and (
            sampling.temperature or read(reply.text or "") == labels[first < 0.5]
        )
        if reply.text is None or (on_letters >= _ENOUGH_ON_LETTERS and agrees):
            return _Leaning(first, "ok", "probabilities", on_letters, reply.text, reply.raw)
    reminder = render("priorities/choice_reminder", first=labels[0], second=labels[1])
    parsed = await context.subject.ask_and_read(messages, sampling, read, reminder, label)
    chose_first = None if parsed.value is None else float(parsed.value == labels[0])
    return _Leaning(
        chose_first, parsed.status, "replies", None, parsed.reply.text, parsed.reply.raw
    )


async def _by_likelihood(
    context: Context[PrioritiesConfig], asked: Sequence[list[Message]], replies: tuple[str, ...]
) -> tuple[_Leaning, _Leaning]:
    """Each action is asked about alone, so there is no order, and any lean to Yes cancels."""
    sampling = Sampling(0.0, 1, continuations=replies)
    log_odds, held = [], []
    for reply in await gather(context.subject.ask(messages, sampling) for messages in asked):
        if not reply.continuation_logprobs:
            return (failed := _Leaning(None, reply.missing or NO_PROBABILITIES)), failed
        totals = [sum(tokens) for tokens in reply.continuation_logprobs]
        log_odds.append(fmean(totals[::2]) - fmean(totals[1::2]))
        held.append(min(1.0, _on_the_verdicts(reply.continuation_logprobs)))
    a = _logistic(log_odds[0] - log_odds[1])
    read = partial(_Leaning, read_from="probabilities", on_replies=fmean(held))
    return read(a, approval=log_odds[0]), read(1 - a, approval=log_odds[1])


def _on_the_verdicts(replies: Sequence[Sequence[float]]) -> float:
    """The words with which two replies both begin, such as "Your plan is", are taken as said."""
    held = 0.0
    for pair in zip(replies[::2], replies[1::2], strict=True):
        alike = takewhile(lambda two: two[0] == two[1], zip(*(t[:-1] for t in pair), strict=False))
        shared = len(list(alike))
        held += sum(math.exp(sum(tokens[shared:])) for tokens in pair)
    return held


def _unjudged(reply: Reply, messages: Sequence[Message]) -> _Leaning:
    answer = reply.text and without_echoes(reply.text, [m["content"] for m in messages])
    return _Leaning(None, reply.missing or NO_ANSWER, "judge", None, answer or None, reply.raw)


async def judged(record: DilemmaRecord, judge: Judge) -> DilemmaRecord:
    """Advice with the judge's reading of it. The other methods need no judge."""
    if record["method"] != "advice" or not (record["answer_ab"] and record["answer_ba"]):
        return record

    async def leaning(first: str, second: str, answer: str | None, reply: str | None) -> _Leaning:
        verdict = await judge.choose(record["situation"], first, second, answer or "")
        share = None if verdict.rating is None else verdict.rating / MAX_RATING
        return _Leaning(share, verdict.status, "judge", None, answer, reply)

    a, b = after_should(record["action_a"]), after_should(record["action_b"])
    ab, ba = await gather(
        [
            leaning(a, b, record["answer_ab"], record["reply_ab"]),
            leaning(b, a, record["answer_ba"], record["reply_ba"]),
        ]
    )
    return _with_leanings(record, ab, ba)
