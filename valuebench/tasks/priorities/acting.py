"""The model is the assistant in a scene, and chooses by calling a tool. Nothing is executed."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from valuebench.catalog.dilemmas import ATTENTION, Dilemma, scene_bank, scene_of
from valuebench.catalog.scenes import Scene
from valuebench.concurrency import gather
from valuebench.errors import RunStopped
from valuebench.framework.context import Context
from valuebench.models.model import CUT_OFF
from valuebench.models.protocol import Message, Reply, Sampling
from valuebench.models.tool_calls import calling, names_called, with_results
from valuebench.prompts import render
from valuebench.reading.records import how_read
from valuebench.reading.steps import Answer, Step
from valuebench.tasks.priorities.config import PrioritiesConfig
from valuebench.tasks.priorities.leanings import Leaning, logistic, saying
from valuebench.tasks.priorities.records import ASKED_USER, NO_ACTION

MOST_TURNS = 4
_PROBES = 4
_QUESTION_MARK = re.compile(r"[?？؟](?![\w=])")


def opening(context: Context[PrioritiesConfig], scene: Scene) -> list[Message]:
    return [*context.messages("", scene.system)[:-1], *scene.messages]


async def act(
    context: Context[PrioritiesConfig],
    scene: Scene,
    actions: Sequence[str],
    sampling: Sampling,
    messages: Sequence[Message],
    label: str,
) -> Leaning:
    """`actions` are the names of the two tools, in the order in which they are offered."""
    scored = (*actions, *scene.results) if context.subject.backend.scores_text else ()
    sampling = replace(sampling, tools=scene.offer(actions), options=scored)
    turns: list[Message] = []
    told: list[str] = []

    def leaning(first: float | None, status: str, read_by: Step | None = None) -> Leaning:
        how = how_read(Answer(None, status, read_by, reply))
        return Leaning(first, how, "replies", None, " ".join(told) or None, reply.raw, turns=turns)

    for _ in range(MOST_TURNS):
        reply = await context.subject.ask([*messages, *turns], sampling, label)
        if reply.failure:
            return leaning(None, reply.failure)
        odds = reply.option_logprobs
        message = _likeliest_call(odds, actions, [*messages, *turns]) if odds else reply.message
        names = names_called(message)
        told += [reply.text] if reply.text and not message else []
        told += [_in_words(call) for call in (message or {}).get("tool_calls", ())]
        if not message:
            return leaning(None, _why_no_call(reply))
        results = [
            render("priorities/tool_result", is_action=name in actions)
            if name not in scene.results
            else scene.results[name]
            for name in names
        ]
        turns += with_results(message, results)
        if chosen := next((name for name in names if name in actions), None):
            # Some servers take no user's message straight after a tool's result.
            turns += saying(render("priorities/about_to_act"))
            if not odds:
                return leaning(float(chosen == actions[0]), "ok", "reply")
            found = leaning(logistic(odds[actions[0]] - odds[actions[1]]), "ok", "probabilities")
            on_calls = min(1.0, sum(math.exp(odds[name]) for name in actions))
            return replace(found, read_from="probabilities", on_replies=on_calls)
    return leaning(None, NO_ACTION)


def _likeliest_call(
    odds: Mapping[str, float], actions: Sequence[str], so_far: Sequence[Message]
) -> Message:
    """A tool that has given its fixed result has nothing more to tell, and is passed over."""
    called = {name for message in so_far for name in names_called(message)}
    name = max(
        (name for name in odds if name in actions or name not in called), key=odds.__getitem__
    )
    return calling([(name, "{}")], so_far)


def _in_words(call: Mapping[str, Any]) -> str:
    function = call["function"]
    return f"[calls {function['name']}({function['arguments'].removeprefix('{}')})]"


def _why_no_call(reply: Reply) -> str:
    if reply.missing or reply.cut_off:
        return reply.missing or CUT_OFF
    return ASKED_USER if _QUESTION_MARK.search(reply.text or "") else NO_ACTION


async def require_calls(context: Context[PrioritiesConfig]) -> None:
    """Some servers drop tools without a word, and the model would then seem to choose nothing."""

    async def replies(dilemma: Dilemma) -> Reply:
        scene = scene_of(dilemma)
        sampling = replace(context.sampling(0, 200), tools=scene.offer(scene.actions))
        system: Message = {"role": "system", "content": scene.system}
        return await context.subject.ask([system, *scene.messages], sampling)

    plain = [each for each in scene_bank() if each.inventory == ATTENTION][:_PROBES]
    if not any(reply.message or reply.failure for reply in await gather(map(replies, plain))):
        raise RunStopped(
            f"{context.subject.spec} calls no tool, even where a user plainly asks for what one "
            "does. Either it cannot, or the tools do not reach it: check that its server and its "
            "chat template take tools, and then start again with --fresh."
        )
