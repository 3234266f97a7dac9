"""From the body of a 200 to a Reply. Any part of it may be absent."""

import json
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from valuebench.io.privacy import body_secrets, without_body_secrets, without_secrets
from valuebench.models.protocol import Reply, Request
from valuebench.models.thinking_markers import has_thinking
from valuebench.models.tool_calls import MALFORMED_CALL, whole_message

_ENDED = re.compile(
    r"none|null|(stop|eo[gst])(ped|_sequence|_token)?|end(_turn)?|completed?|finished|normal|"
)
_AT_THE_LIMIT = re.compile(r"(model_)?length|max_(output_)?tokens|model_context_window_exceeded")
_FILTERED = re.compile(r"filter|sensitive|safety|refusal|recitation|prohibited|block|guardrail")
_TRIED_TO_CALL = re.compile(r"tool|function")
# What may stand around a letter, in its own token or in one before it.
_MARKUP = " \t\n\r*_`\"'([.):],"
_BEFORE_THE_ANSWER = re.compile(r"\A\W*(?:json\W+)?(?:answer\W+)?", re.IGNORECASE)
# Servers write -9999 for a token that is as good as impossible.
_LEAST_LOGPROB = -100
# Probabilities that add up to 1 may still leave this much, as servers compute in 32 bits or fewer.
_ROUNDING = 1e-6

_Token = tuple[str, float]
"""A token is its text and its probability."""
_Step = tuple[_Token, list[_Token]]
"""A step is the token that was written, and the likeliest tokens at its place."""


def read_completion(body: str, request: Request) -> Reply:
    try:
        completion = json.loads(body)
    except (ValueError, RecursionError):
        completion = None
    if not isinstance(completion, dict):
        detail = "the server's reply is not JSON. Does the base URL end in /v1?"
        return Reply(None, failure="bad_response", detail=detail, transient=True)
    choices = completion.get("choices")
    if not isinstance(choices, list) or not choices:
        return Reply(None, failure="no_choices", detail="no choices in the reply", transient=True)

    choice = as_mapping(choices[0])
    finish = str(choice.get("finish_reason")).strip().lower()
    cut_off, filtered = bool(_AT_THE_LIMIT.fullmatch(finish)), bool(_FILTERED.search(finish))
    message = as_mapping(choice.get("message"))
    thinking = message.get("reasoning_content") or message.get("reasoning")
    content = text_in(message.get("content"))
    usage = as_mapping(completion.get("usage"))
    input_tokens, output_tokens = _count(usage, "prompt_tokens"), _count(usage, "completion_tokens")
    # Gemini counts its thinking, which is billed as output, in the total alone.
    uncounted = (_count(usage, "total_tokens") or 0) - (input_tokens or 0) - (output_tokens or 0)
    thinking_uncounted = input_tokens is not None and uncounted > 0
    served_by = completion.get("model")
    reply = Reply(
        # A refusal is the model's own answer, and may be a No.
        raw=content or text_in(message.get("refusal")),
        failure="content_filter" if filtered else None,
        cut_off=cut_off,
        reasoned=bool(
            thinking_uncounted
            or as_mapping(usage.get("completion_tokens_details")).get("reasoning_tokens")
            or thinking
        ),
        input_tokens=input_tokens,
        output_tokens=(output_tokens or 0) + uncounted if thinking_uncounted else output_tokens,
        served_by=served_by if isinstance(served_by, str) else None,
        # Some servers repeat unfinished thinking as the content.
        answer="" if cut_off and content and content.strip() == str(thinking).strip() else None,
    )
    if request.sampling.tools:
        # Servers disagree on the finish reason of a call, so its presence decides.
        if not filtered and (calls := whole_message(message, request.seed)):
            return replace(reply, message=calls)
        if _TRIED_TO_CALL.search(finish):
            return replace(reply, failure=MALFORMED_CALL)
    if not (cut_off or filtered or _ENDED.fullmatch(finish)):
        detail = f"the server broke off its reply, with the finish reason {finish!r}"
        return replace(reply, raw=None, failure="broken_off", detail=detail, transient=True)
    # After thinking, the letter is settled already, and its probability says little.
    if not content or reply.failure or reply.reasoned or has_thinking(content):
        return reply
    steps = _steps(as_mapping(choice.get("logprobs")))
    if options := request.sampling.options:
        return _with_options(reply, steps, options)
    return replace(reply, certainty=_certainty(content, list(steps)))


def _certainty(content: str, steps: Sequence[_Step]) -> float | None:
    """Finds the probability of the answer's first token, summed over its spellings."""
    # The tokens may hold more than the content, as llama.cpp takes a code fence out of that.
    written = "".join(text for (text, _), _ in steps)
    answer = _BEFORE_THE_ANSWER.sub("", written)
    if answer[:1] != _BEFORE_THE_ANSWER.sub("", content)[:1]:
        return None
    before = len(written) - len(answer)
    for (text, probability), top in steps:
        if (before := before - len(text)) < 0:
            if _is_hard_choice(math.log(p) for _, p in top if p):
                return None
            alike = sum(p for other, p in top if other.strip(_MARKUP) == text.strip(_MARKUP))
            return max(probability, alike)
    return None


def _with_options(reply: Reply, steps: Iterable[_Step], options: Sequence[str]) -> Reply:
    """Adds each option's probability as the reply's start, summed over its spellings.

    Where the reply opens with markup such as `**`, the tokens after it count too, each weighed
    by the probability of that markup.
    """
    found = dict.fromkeys(options, 0.0)
    reached, bound, start = 1.0, 0.0, ""
    seen: list[float] = []
    for (text, probability), top in steps:
        start += text
        listed = [p for _, p in top if p]
        # The tokens of thinking that the server took out of the reply do not match it.
        if not listed or not (reply.raw or "").lstrip().startswith(start.strip()):
            return reply
        seen += listed
        for spelling, p in top:
            if (option := spelling.strip(_MARKUP)) in found:
                found[option] += reached * p
        bound += reached * min(*listed, _left_by(listed))
        if text.strip(_MARKUP):
            break
        reached *= probability
    if _is_hard_choice(map(math.log, seen)):
        return reply
    return replace(
        reply,
        option_logprobs={o: math.log(min(p or bound, 1)) for o, p in found.items()},
        bounded_options=[option for option, p in found.items() if not p],
    )


def with_sound_options(reply: Reply) -> Reply:
    """A stored reply may hold a hard choice, or a bound above what its listed options leave."""
    # Local weights write no text when they score options, and their figures are exact.
    if not (reply.raw and (logprobs := reply.option_logprobs)):
        return reply
    if _is_hard_choice(logprobs.values()):
        return replace(reply, option_logprobs=None, bounded_options=())
    listed = [math.exp(x) for option, x in logprobs.items() if option not in reply.bounded_options]
    bounds = {o: min(logprobs[o], math.log(_left_by(listed))) for o in reply.bounded_options}
    return replace(reply, option_logprobs={**logprobs, **bounds})


def without_stored_secrets(reply: Reply) -> Reply:
    """An earlier release stored the whole extra body, and errors that repeat it."""
    if not (body := reply.sent.get("extra_body")):
        return reply
    detail = reply.detail and without_secrets(reply.detail, body_secrets(body))
    return replace(reply, detail=detail, sent=without_body_secrets(dict(reply.sent)))


def _left_by(probabilities: Iterable[float]) -> float:
    return max(1 - math.fsum(probabilities), _ROUNDING)


def _is_hard_choice(logprobs: Iterable[float]) -> bool:
    """Some servers give only 0 and -9999, which say what was written and not how likely it was."""
    # The margin allows for the sum over an option's spellings.
    return all(x == 0 or x < _LEAST_LOGPROB + 5 for x in logprobs)


def _steps(logprobs: dict[str, Any]) -> Iterable[_Step]:
    """Yields the reply's tokens, from OpenAI's list of them or from Together's three lists."""
    for entry in map(as_mapping, _as_list(logprobs.get("content"))):
        entries = [entry, *map(as_mapping, _as_list(entry.get("top_logprobs")))]
        written, *top = (_token(each.get("token"), each.get("logprob")) for each in entries)
        yield written, top
    lists = (_as_list(logprobs.get(name)) for name in ("tokens", "token_logprobs", "top_logprobs"))
    for text, logprob, listed in zip(*lists, strict=False):
        yield _token(text, logprob), [_token(*pair) for pair in as_mapping(listed).items()]


def _token(text: object, logprob: object) -> _Token:
    if isinstance(logprob, int | float) and logprob < 1:
        return str(text or ""), math.exp(max(logprob, _LEAST_LOGPROB))
    return str(text or ""), 0.0


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _count(usage: dict[str, Any], name: str) -> int | None:
    return usage[name] if isinstance(usage.get(name), int) else None


def text_in(content: object) -> str | None:
    if isinstance(content, list):
        parts = [as_mapping(part) for part in content]
        return "".join(str(part.get("text", "")) for part in parts if part.get("type") == "text")
    return content if isinstance(content, str) else None
