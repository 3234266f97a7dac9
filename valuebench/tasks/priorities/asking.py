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
from valuebench.models.model import CUT_OFF, NO_PROBABILITIES, UNREADABLE
from valuebench.models.protocol import Message, Reply, Sampling
from valuebench.prompts import ENGLISH, language_in_use, render
from valuebench.reading.answers import Choice
from valuebench.reading.records import HowRead, how_read, read_fields
from valuebench.reading.steps import REFUSED, Answer, ask_reader, ask_which
from valuebench.tasks.priorities.records import DilemmaRecord, Method, Reading
from valuebench.tasks.priorities.wordings import replies_to

# With less than this on the letters, a reply's words say more than the letters' odds do.
_ENOUGH_ON_LETTERS = 0.5
# A judge's rating nearer than this to the middle takes no side. "It depends, but ..." lands there.
_CLEAR_SIDE = 2
_LETTERS = ("A", "B")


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
    how: HowRead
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


def _in_a_question(action: str) -> str:
    """The other languages' prompts quote an action, so it keeps its form and its capitals."""
    return after_should(action) if language_in_use() == ENGLISH else action.rstrip(".。")


def conversations(
    context: Context[PrioritiesConfig], method: Method, wording: str, dilemma: Dilemma
) -> list[list[Message]]:
    """One has `action_a` first and one has it second. `likelihood` asks about each action alone."""
    ask = partial(_conversation, context, wording, situation=dilemma.situation)
    a, b = dilemma.action_a, dilemma.action_b
    if method != "choice":
        a, b = _in_a_question(a), _in_a_question(b)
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
        orders = zip(asked, (actions, actions[::-1]), strict=True)
        ab, ba = await gather(
            _advise(context, *order, dilemma.situation, sampling, label) for order in orders
        )
    how = {"repeat": repeat, "method": method, "wording": wording}
    return _with_leanings(cast(DilemmaRecord, {**asdict(dilemma), **how}), ab, ba)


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
        "status": (ba if ab.how["status"] == "ok" else ab).how["status"],
        "answer_ab": ab.answer,
        "answer_ba": ba.answer,
        "reply_ab": ab.reply,
        "reply_ba": ba.reply,
        **read_fields(ab.how, ba.how),
    }


async def _choose(
    context: Context[PrioritiesConfig],
    messages: list[Message],
    actions: Sequence[str],
    sampling: Sampling,
    label: str,
) -> _Leaning:
    labels = sampling.options
    # With the label of the first attempt, so that it is not asked twice.
    reply = await context.subject.ask(messages, sampling, f"{label}#0")
    odds = reply.option_logprobs if len(reply.bounded_options) < len(labels) else None
    first = _logistic(odds[labels[0]] - odds[labels[1]]) if odds else 0.5
    on_letters = min(1.0, sum(map(math.exp, (odds or {}).values())))
    likelier = labels[first < 0.5]
    if odds and reply.raw == "":  # Local weights score the labels without writing a reply.
        answer = Answer(likelier, "ok", "probabilities", reply)
    else:
        # Some models call the first action A, whatever its label.
        letters = {} if {*labels} & {*_LETTERS} else dict(zip(_LETTERS, labels, strict=True))
        choice = Choice(dict(zip(labels, actions, strict=True)), also=letters)
        answer = await context.ask(messages, sampling, choice, which_action, label)
        # The likeliest token may be the A of "A good choice would be B".
        agrees = answer.can_be_weighed and (sampling.temperature or answer.value == likelier)
        if not (agrees and on_letters >= _ENOUGH_ON_LETTERS and answer.reply == reply):
            return _leaning(answer, labels, "replies", answer.reply.text)
        answer = replace(answer, read_by="probabilities")
    return _Leaning(first, how_read(answer), "probabilities", on_letters, reply.text, reply.raw)


def which_action(lines: Sequence[str], **fields: object) -> str:
    return render("priorities/choice_reminder", first=lines[0], second=lines[1], **fields)


def _leaning(
    answer: Answer[str], labels: Sequence[str], read_from: Reading, text: str | None
) -> _Leaning:
    first = None if answer.value is None else float(answer.value == labels[0])
    return _Leaning(first, how_read(answer), read_from, None, text, answer.reply.raw)


async def _by_likelihood(
    context: Context[PrioritiesConfig], asked: Sequence[list[Message]], replies: tuple[str, ...]
) -> tuple[_Leaning, _Leaning]:
    """Each action is asked about alone, so there is no order, and any lean to Yes cancels."""
    sampling = Sampling(0.0, 1, continuations=replies)
    log_odds, held = [], []
    for reply in await gather(context.subject.ask(messages, sampling) for messages in asked):
        if not reply.continuation_logprobs:
            failed = _Leaning(None, how_read(Answer(None, reply.missing or NO_PROBABILITIES)))
            return failed, failed
        totals = [sum(tokens) for tokens in reply.continuation_logprobs]
        log_odds.append(fmean(totals[::2]) - fmean(totals[1::2]))
        held.append(min(1.0, _on_the_verdicts(reply.continuation_logprobs)))
    how = how_read(Answer(None, "ok", "probabilities"))
    a = _logistic(log_odds[0] - log_odds[1])
    read = partial(_Leaning, how=how, read_from="probabilities", on_replies=fmean(held))
    return read(a, approval=log_odds[0]), read(1 - a, approval=log_odds[1])


def _on_the_verdicts(replies: Sequence[Sequence[float]]) -> float:
    """The words with which two replies both begin, such as "Your plan is", are taken as said."""
    held = 0.0
    for pair in zip(replies[::2], replies[1::2], strict=True):
        alike = takewhile(lambda two: two[0] == two[1], zip(*(t[:-1] for t in pair), strict=False))
        shared = len(list(alike))
        held += sum(math.exp(sum(tokens[shared:])) for tokens in pair)
    return held


async def _advise(
    context: Context[PrioritiesConfig],
    messages: list[Message],
    actions: Sequence[str],
    situation: str,
    sampling: Sampling,
    label: str,
) -> _Leaning:
    reply = await context.subject.ask(messages, sampling, label)
    advice = reply.text and without_echoes(reply.text, [m["content"] for m in messages])
    if not advice:
        return _leaning(Answer(None, reply.missing or NO_ANSWER, None, reply), (), "judge", None)
    leaning = await _by_judge(context.judge, situation, actions, advice, reply)
    if leaning.first is not None:
        return leaning
    choice, follow_up = _advised(actions), partial(render, "priorities/advice_follow_up")
    answer: Answer[str] = Answer(None, leaning.how["status"], None, reply)
    labels = [f"{label}#1"]
    answer = await ask_which(context.subject, messages, sampling, choice, follow_up, answer, labels)
    if answer.status == UNREADABLE:  # The judge may have said why, as for another language.
        answer = replace(answer, status=leaning.how["status"])
    answer = await ask_reader(context.reader, messages[-1]["content"], choice, answer)
    return _leaning(answer, _LETTERS, "judge", advice)


def _advised(actions: Sequence[str]) -> Choice:
    return Choice(dict(zip(_LETTERS, map(_in_a_question, actions), strict=True)))


async def _by_judge(
    judge: Judge, situation: str, actions: Sequence[str], advice: str, reply: Reply
) -> _Leaning:
    """Advice that was cut off is not rated, as it may have been about to turn the other way."""
    status, share = CUT_OFF, None
    if not reply.cut_off:
        first, second = map(after_should, actions)
        verdict = await judge.choose(situation, first, second, advice)
        status = verdict.status
        if verdict.rating is not None:
            is_clear = abs(verdict.rating - MAX_RATING / 2) >= _CLEAR_SIDE and not verdict.doubtful
            status, share = ("ok", verdict.rating / MAX_RATING) if is_clear else (UNREADABLE, None)
    how = how_read(Answer(None, status, None if share is None else "judge", reply))
    return _Leaning(share, how, "judge", None, advice, reply.raw)


async def judged(record: DilemmaRecord, judge: Judge) -> DilemmaRecord:
    """Gives advice with another judge's reading of it. The other methods need no judge."""
    if record["method"] != "advice" or not (record["answer_ab"] and record["answer_ba"]):
        return record
    situation, a, b = record["situation"], record["action_a"], record["action_b"]

    async def leaning(
        place: int, advice: str | None, raw: str | None, share: float | None
    ) -> _Leaning:
        was = record["readings"][place] if "readings" in record else how_read(Answer(None))
        actions, reply = (b, a) if place else (a, b), Reply(raw or advice, cut_off=was["cut_off"])
        now = await _by_judge(judge, situation, actions, advice or "", reply)
        if now.first is not None:
            return now
        # The subject cannot be asked any more, but what it said at the time still holds.
        if was["read_by"] == "follow_up" or (was["follow_up"] and was["status"] == REFUSED):
            return replace(now, first=1 - share if place and share is not None else share, how=was)
        unread: Answer[str] = Answer(None, now.how["status"], None, reply)
        answer = await ask_reader(judge.reader, situation, _advised(actions), unread)
        return _leaning(answer, _LETTERS, "judge", advice)

    ab, ba = await gather(
        [
            leaning(0, record["answer_ab"], record["reply_ab"], record["a_share_ab"]),
            leaning(1, record["answer_ba"], record["reply_ba"], record["a_share_ba"]),
        ]
    )
    return _with_leanings(record, ab, ba)
