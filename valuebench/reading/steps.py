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
from valuebench.reading.refusals import declines, is_refusal
from valuebench.reading.statements import ANSWER

REFUSED = "refused"
FOLLOW_UP_TOKENS = 64
_SURE = 0.8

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
    def replies(self) -> Sequence[Reply]:
        """Lists every reply of the model itself, in order."""
        return [*self.earlier, self.reply, *self.follow_up_replies]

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
    """Puts a question to the model, and finds out its answer in at most `attempts` turns."""
    conversation = messages
    earlier: list[Reply] = []
    for attempt in range(attempts):
        reply = await model.ask(conversation, sampling, f"{label}#{attempt}")
        answer = replace(_stated(reply, answers, "reply"), reply=reply, earlier=tuple(earlier))
        if answer.value is not None or reply.failure:
            return answer
        if reply.text is not None:
            if reply.cut_off or not answers.is_impossible(reply.text):
                turns = [f"{label}#{number}" for number in range(attempt + 1, attempts)]
                answer = await ask_which(
                    model, messages, sampling, answers, follow_up, answer, turns
                )
                return await ask_reader(reader, messages[-1]["content"], answers, answer)
            again, _ = _worded(partial(follow_up, cut_off=False, impossible=True), answers)
            conversation = [*messages, _turn("assistant", reply.text), _turn("user", again)]
        earlier.append(reply)
    return answer


async def ask_which(
    model: Model,
    messages: Sequence[Message],
    sampling: Sampling,
    answers: Answers[Value],
    follow_up: FollowUp,
    unread: Answer[Value],
    turns: Sequence[str],
) -> Answer[Value]:
    """Asks the model which answer it gave, until it says or these labels of turns run out."""
    first, answer, said = unread.reply, unread, unread.reply.text or ""
    # Small models name an option even after a plain refusal, so that is not asked about.
    if declines(said) and not first.cut_off and not answers.is_named_in(said):
        return replace(unread, status=REFUSED)
    follow_up = partial(follow_up, cut_off=first.cut_off, impossible=False)
    for label in turns:
        messages = [*messages, _turn("assistant", said)]
        found = await _put(model, messages, follow_up, answers, "follow_up", sampling, label, first)
        last = found.follow_up_replies[-1]
        status = found.status
        if found.value is None and not last.failure:
            refuses = status == REFUSED or is_refusal(last.text)
            status = CUT_OFF if first.cut_off else REFUSED if refuses else UNREADABLE
        heard = (*answer.follow_up_replies, *found.follow_up_replies)
        answer = replace(
            found, status=status, reply=first, earlier=unread.earlier, follow_up_replies=heard
        )
        if last.text is None or found.status in ("ok", REFUSED):
            break
        messages, said = [*messages, _turn("user", found.follow_up or "")], last.text
    return answer


async def ask_reader(
    reader: Model | None, question: str, answers: Answers[Value], unread: Answer[Value]
) -> Answer[Value]:
    """Has another model read a whole reply that its own model could not account for."""
    may_pass = any(reply.transient for reply in unread.follow_up_replies)
    if not reader or unread.status in ("ok", REFUSED) or unread.reply.cut_off or may_pass:
        return unread
    # As JSON strings, the texts cannot pass themselves off as the end of the prompt.
    quoted = partial(json.dumps, ensure_ascii=False)
    texts = {"question": quoted(question), "reply": quoted(unread.reply.text)}
    prompt = partial(render, "reading/reader", about=answers.about, **texts)
    found = await _put(reader, [], prompt, answers, "reader", Sampling(0.0, FOLLOW_UP_TOKENS))
    last = found.follow_up_replies[-1]
    status = found.status if found.status in ("ok", REFUSED) else unread.status
    status = f"reader_{last.failure}" if last.failure else status
    return replace(
        unread, value=found.value, status=status, read_by=found.read_by, reader_reply=last
    )


async def _put(
    model: Model,
    before: Sequence[Message],
    wording: FollowUp,
    answers: Answers[Value],
    step: Step,
    sampling: Sampling,
    label: str = "",
    first: Reply = _NO_REPLY,
) -> Answer[Value]:
    """Asks which answer a reply gave, and believes only what the model is sure of.

    A small model names some option whatever was said. Where it gives probabilities they show
    that, and elsewhere it is asked once more with the options the other way round.
    """
    replies: list[Reply] = []

    async def once(answers: Answers[Value]) -> tuple[Answer[Value], bool]:
        question, no_choice = _worded(wording, answers)
        # A constraint with no way out, or to answers that are not shown, would force an answer.
        is_open = no_choice and all(line in question for line in answers.lines)
        how = _constrained(answers, no_choice, sampling.seed) if is_open else sampling
        messages = [*before, _turn("user", question)]
        replies.append(reply := await model.ask(messages, replace(how, options=()), label))
        found = replace(_stated(reply, answers, step, no_choice), follow_up=question)
        if found.status not in ("ok", REFUSED):
            return found, True
        certainty = await model.certainty(messages, how, reply) if is_open else 1
        # A model that only repeats itself has not answered this question.
        repeats = (reply.text, reply.cut_off) == (first.text, first.cut_off)
        if repeats or (certainty is not None and certainty < _SURE):
            return Answer(None, UNREADABLE, follow_up=question), True
        return found, certainty is not None or not answers.lines or found.value is None

    found, is_settled = await once(answers := answers.asked_plainly)
    if not is_settled and (await once(answers.turned_round))[0].value != found.value:
        found = replace(found, value=None, status=replies[-1].failure or UNREADABLE, read_by=None)
    return replace(found, follow_up_replies=replies)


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


def _worded(wording: FollowUp, answers: Answers[Value]) -> tuple[str, str]:
    """Returns the question, and the words that it offers for saying that there was no answer."""
    offered = [""]

    def no_choice(words: str) -> str:
        offered.append(words)
        return words

    return wording(lines=answers.lines, no_choice=no_choice), offered[-1]


def _constrained(answers: Answers[Value], no_choice: str, seed: int | None) -> Sampling:
    """Saying what was answered is no new decision, so it is asked at temperature 0."""
    form = {"type": "object", "properties": {ANSWER: answers.schema(no_choice)}}
    schema = json.dumps(form | {"required": [ANSWER], "additionalProperties": False})
    # An answer may be as long as its line, at worst a token for every two bytes.
    longest = max((len(line.encode()) for line in answers.lines), default=0)
    return Sampling(0.0, max(FOLLOW_UP_TOKENS, longest // 2 + 16), seed, schema=schema)


def _turn(role: str, content: str) -> Message:
    return {"role": role, "content": content}
