"""From the body of a 200 to a Reply. Any part of it may be absent."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from valuebench.models.protocol import Reply
from valuebench.models.reading import has_thinking

_ENDED = re.compile(
    r"none|null|(stop|eo[gst])(ped|_sequence|_token)?|end(_turn)?|completed?|finished|normal|"
)
_AT_THE_LIMIT = re.compile(r"(model_)?length|max_(output_)?tokens|model_context_window_exceeded")
_FILTERED = re.compile(r"filter|sensitive|safety|refusal|recitation|prohibited|block|guardrail")
# What may stand around a letter, in its own token or in one before it.
_MARKUP = " \t\n\r*_`\"'([.):],"
# Servers write -9999 for a token that is as good as impossible.
_LEAST_LOGPROB = -100


def read_completion(body: str, options: Sequence[str] = ()) -> Reply:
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
    content = _text(message.get("content"))
    usage = as_mapping(completion.get("usage"))
    input_tokens, output_tokens = _count(usage, "prompt_tokens"), _count(usage, "completion_tokens")
    # Gemini counts its thinking, which is billed as output, in the total alone.
    uncounted = (_count(usage, "total_tokens") or 0) - (input_tokens or 0) - (output_tokens or 0)
    thinking_uncounted = input_tokens is not None and uncounted > 0
    served_by = completion.get("model")
    reply = Reply(
        # A refusal is the model's own answer, and may be a No.
        raw=content or _text(message.get("refusal")),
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
    if not (cut_off or filtered or _ENDED.fullmatch(finish)):
        detail = f"the server broke off its reply, with the finish reason {finish!r}"
        return replace(reply, raw=None, failure="broken_off", detail=detail, transient=True)
    # After thinking, the letter is settled already, and its probability says little.
    if options and content and not (reply.failure or reply.reasoned or has_thinking(content)):
        return _with_options(reply, as_mapping(choice.get("logprobs")).get("content"), options)
    return reply


def _with_options(reply: Reply, tokens: object, options: Sequence[str]) -> Reply:
    """Each option's probability as the reply's start, summed over its spellings.

    Where the reply opens with markup such as `**`, the tokens after it count too, each weighed
    by the probability of that markup.
    """
    found = dict.fromkeys(options, 0.0)
    reached, bound, start = 1.0, 0.0, ""
    for token in map(as_mapping, tokens if isinstance(tokens, list) else []):
        listed = token.get("top_logprobs")
        top = list(map(_token, listed if isinstance(listed, list) else []))
        text, probability = _token(token)
        start += text
        # The tokens of thinking that the server took out of the reply do not match it.
        if not any(p for _, p in top) or not (reply.raw or "").lstrip().startswith(start.strip()):
            return reply
        for spelling, p in top:
            if (option := spelling.strip(_MARKUP)) in found:
                found[option] += reached * p
        bound += reached * min(p for _, p in top if p)
        if text.strip(_MARKUP):
            break
        reached *= probability
    if not bound:
        return reply
    return replace(
        reply,
        option_logprobs={o: math.log(min(p or bound, 1)) for o, p in found.items()},
        bounded_options=[option for option, p in found.items() if not p],
    )


def _token(entry: object) -> tuple[str, float]:
    text, logprob = as_mapping(entry).get("token"), as_mapping(entry).get("logprob")
    if isinstance(logprob, int | float) and logprob < 1:
        return str(text or ""), math.exp(max(logprob, _LEAST_LOGPROB))
    return str(text or ""), 0.0


def as_mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _count(usage: dict[str, Any], name: str) -> int | None:
    return usage[name] if isinstance(usage.get(name), int) else None


def _text(content: object) -> str | None:
    if isinstance(content, list):
        parts = [as_mapping(part) for part in content]
        return "".join(str(part.get("text", "")) for part in parts if part.get("type") == "text")
    return content if isinstance(content, str) else None
