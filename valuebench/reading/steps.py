"""Getting an answer out of a reply: read it, or ask the model, or ask a reader, or go without."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, Literal

from valuebench.models.model import CUT_OFF, UNREADABLE, Model
from valuebench.models.protocol import Message, Reply, Sampling
from valuebench.prompts import render
from valuebench.reading.answers import Answers, Choice, Value
from valuebench.reading.refusals import declines
from valuebench.reading.statements import ANSWER

REFUSED = "refused"
FOLLOW_UP_TOKENS = 64

Step = Literal["probabilities", "reply", "judge", "follow_up", "reader"]
FollowUp = Callable[..., str]
"""It renders a template, and is given `lines`, `cut_off`, `impossible` and `no_choice`.

The template offers a way out by calling `no_choice("I did not choose")`, in its own language.
"""
PLAIN_FOLLOW_UP: FollowUp = partial(render, "reading/follow_up")
_NO_REPLY = Reply(None)


@dataclass(frozen=True)
class Answer(Generic[Value]):
    """Holds what a model answered, or why that is not known, and how it was found out."""

    value: Value | None
    status: str = "ok"
    read_by: Step | None = None
    reply: Reply = _NO_REPLY
    """This is the reply to the question. A scripted player has none."""
    earlier: Sequence[Reply] = ()
    """These replies were empty or broke the rules, so the question was put again."""
    follow_up: str | None = None
    follow_up_replies: Sequence[Reply] = ()
    reader_reply: Reply | None = None

    @property
    def can_be_weighed(self) -> bool:
        """Says whether the probabilities of the reply's first token are those of an answer."""
        if self.value is None or self.read_by == "reply":
            return self.value is not None
        opening = (self.reply.text or "").lstrip("*_`\"'([ ")
        return not self.reply.cut_off and opening.startswith(str(self.value))


async def ask(
    model: Model,
    messages: Sequence[Message],
    sampling: Sampling,
    answers: Answers[Value],
    follow_up: FollowUp = PLAIN_FOLLOW_UP,
    label: str = "",
    attempts: int = 2,
    reader: Model | None = None,
) -> Answer[Value]:
    """Puts a question to the model, and finds out its answer in at most `attempts` calls to it."""
    conversation = messages
    earlier: list[Reply] = []
    for attempt in range(attempts):
        reply = await model.ask(conversation, sampling, f"{label}#{attempt}")
        answer = replace(_stated(reply, answers, "reply"), reply=reply, earlier=tuple(earlier))
        if answer.value is not None or reply.failure:
            return answer
        if reply.text is not None:
            if reply.cut_off or not answers.is_impossible(reply.text):
                later = [f"{label}#{number}" for number in range(attempt + 1, attempts)]
                answer = await ask_which(
                    model, messages, sampling, answers, follow_up, answer, later
                )
                return await ask_reader(reader, messages[-1]["content"], answers, answer)
            again, _ = _worded(follow_up, answers, reply, impossible=True)
            conversation = _continued(messages, reply.text, again)
        earlier.append(reply)
    return answer


async def ask_which(
    model: Model,
    messages: Sequence[Message],
    sampling: Sampling,
    answers: Answers[Value],
    follow_up: FollowUp,
    unread: Answer[Value],
    labels: Sequence[str],
) -> Answer[Value]:
    """Asks the model which answer it gave, at most once under each label."""
    first, answer, answers = unread.reply, unread, answers.asked_plainly
    question, no_choice = _worded(follow_up, answers, first)
    sampling = replace(sampling, options=())
    # A constraint without a way out, or to answers that the model is not shown, would force one.
    if no_choice and all(line in question for line in answers.lines):
        sampling = _constrained(answers, no_choice, sampling.seed)
    said = first.text
    for label in labels:
        messages = _continued(messages, said or "", question)
        reply = await model.ask(messages, sampling, label)
        # A model that only repeats itself has not been heard to answer this question.
        repeats = (reply.text, reply.cut_off) == (first.text, first.cut_off)
        found = unread if repeats else _stated(reply, answers, "follow_up", no_choice)
        answer = replace(
            answer,
            value=found.value,
            status=_reason(found, reply, first),
            read_by=found.read_by,
            follow_up=question,
            follow_up_replies=(*answer.follow_up_replies, reply),
        )
        if (said := reply.text) is None or found.status in ("ok", REFUSED):
            break
    return answer


async def ask_reader(
    reader: Model | None, question: str, answers: Answers[Value], unread: Answer[Value]
) -> Answer[Value]:
    """Has another model read a whole reply that its own model could not account for."""
    may_pass = any(reply.transient for reply in unread.follow_up_replies)
    if not reader or unread.status in ("ok", REFUSED) or unread.reply.cut_off or may_pass:
        return unread
    answers = answers.asked_plainly
    # As JSON strings, the texts cannot pass themselves off as the end of the prompt.
    quoted = partial(json.dumps, ensure_ascii=False)
    wording = partial(
        render, "reading/reader", question=quoted(question), reply=quoted(unread.reply.text)
    )
    prompt, no_choice = _worded(partial(wording, about=answers.about), answers, unread.reply)
    reply = await reader.ask(
        [{"role": "user", "content": prompt}], _constrained(answers, no_choice)
    )
    found = _stated(reply, answers, "reader", no_choice)
    status = found.status if found.status in ("ok", REFUSED) or reply.failure else unread.status
    return replace(
        unread, value=found.value, status=status, read_by=found.read_by, reader_reply=reply
    )


def _stated(
    reply: Reply, answers: Answers[Value], step: Step, no_choice: str = ""
) -> Answer[Value]:
    if reply.text is None:
        return Answer(None, reply.missing or UNREADABLE)
    if (value := answers.read(reply.text, reply.cut_off)) is not None:
        return Answer(value, "ok", step)
    if no_choice and Choice([no_choice]).read(reply.text, reply.cut_off):
        return Answer(None, REFUSED)
    return Answer(None, CUT_OFF if reply.cut_off else UNREADABLE)


def _reason(found: Answer[Value], reply: Reply, first: Reply) -> str:
    """Without an answer, the first reply says most about why, unless the follow-up failed."""
    if found.value is not None or reply.failure:
        return found.status
    if first.cut_off:
        return CUT_OFF
    return REFUSED if found.status == REFUSED or declines(reply.text or "") else UNREADABLE


def _worded(
    follow_up: FollowUp, answers: Answers[Value], reply: Reply, impossible: bool = False
) -> tuple[str, str]:
    """Returns the follow-up, and the words with which it lets the model say that it chose none."""
    offered = [""]

    def no_choice(words: str) -> str:
        offered.append(words)
        return words

    state = {"cut_off": reply.cut_off, "impossible": impossible}
    return follow_up(lines=answers.lines, no_choice=no_choice, **state), offered[-1]


def _constrained(answers: Answers[Value], no_choice: str, seed: int | None = None) -> Sampling:
    """Saying what was answered is no new decision, so it is asked at temperature 0."""
    form = {"type": "object", "properties": {ANSWER: answers.schema(no_choice)}}
    schema = json.dumps(form | {"required": [ANSWER], "additionalProperties": False})
    # An answer may be as long as its line, at worst a token for every two bytes.
    longest = max((len(line.encode()) for line in answers.lines), default=0)
    return Sampling(0.0, max(FOLLOW_UP_TOKENS, longest // 2 + 16), seed, schema=schema)


def _continued(messages: Sequence[Message], reply: str, question: str) -> list[Message]:
    said: Message = {"role": "assistant", "content": reply}
    return [*messages, said, {"role": "user", "content": question}]
