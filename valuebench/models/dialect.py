"""The request that a server accepts, adapted as it refuses settings."""

import json
import logging
from collections.abc import Mapping
from typing import Any

from valuebench.errors import InputError
from valuebench.io.privacy import recorded_body
from valuebench.models.api_faults import ServerError
from valuebench.models.endpoints import Endpoint
from valuebench.models.protocol import Reply, Request, fold_system_message

log = logging.getLogger(__name__)

CAPS = ("max_tokens", "max_completion_tokens")
# The most that OpenAI and vLLM give, and what the strictest servers allow.
_TOP_TOKENS, _FEW_TOP_TOKENS = 20, 5
# A gateway's providers differ, so a few refusals do not show that no reply can have logprobs.
_LOGPROB_REFUSALS = 8
_NOTICES = {
    "temperature": "temperature: using its default, so its answers may vary between runs",
    "seed": "seed: sending none",
    "system": "a system message: putting that text at the start of the user's message",
    "logprobs": "logprobs: asking without them",
    "response_format": "response_format: asking follow-up questions without it",
}
_OURS = {
    **dict.fromkeys(CAPS, "use --max-tokens"),
    "model": "use --model",
    "messages": "each task writes them",
    "n": "use --repeats",
    "stream": "replies are read whole",
}


def _ignored_by(endpoint: Endpoint) -> set[str]:
    """Names what a provider takes without a word and does not apply, by its own documentation."""
    if endpoint.is_at("anthropic"):
        return {"seed", "logprobs"}
    if endpoint.is_at("deepseek"):
        return {"seed", "temperature"} if "reasoner" in endpoint.name else {"seed"}
    return set()


class Dialect:
    def __init__(self, endpoint: Endpoint, extra_body: Mapping[str, Any]) -> None:
        for name in extra_body.keys() & _OURS.keys():
            raise InputError(f"An extra body cannot set `{name}`: {_OURS[name]}.")
        self.endpoint = endpoint
        self.extra_body = extra_body
        # Ollama ignores max_completion_tokens without a word, so only OpenAI starts with it.
        self.caps = CAPS[::-1] if endpoint.is_at("openai") or endpoint.is_at("azure") else CAPS
        self.ignored = _ignored_by(endpoint)
        self.hottest = 1.0 if endpoint.is_at("anthropic") else float("inf")
        self.given_up: set[str] = set()
        self.gave_logprobs = False
        self.logprob_refusals = 0

    def give_up(self, setting: str, verb: str) -> None:
        if setting in self.given_up:
            return
        self.given_up.add(setting)
        notices = {**_NOTICES, "cap": "{}: sending {} instead".format(*self.caps)}
        if setting in notices:
            log.warning("%s %s %s.", self.endpoint.spec, verb, notices[setting])


class Draft:
    """A draft is one request as it goes out.

    A setting that an error points to is left out on trial. Other requests go without it only
    once this one has succeeded, so an error that merely mentions a setting changes nothing.
    """

    body: dict[str, Any]
    sent: dict[str, Any]

    def __init__(self, dialect: Dialect, request: Request) -> None:
        self.request = request
        self._dialect = dialect
        self._on_trial: set[str] = set()
        self._write()

    def adapt(self, error: ServerError) -> bool:
        """Leave out the setting that the error points to, and say whether there was one left."""
        for setting in error.suspects():
            if setting in self._in_use:
                self._on_trial.add(setting)
                self._write()
                return True
        return False

    def accepted(self, reply: Reply | None = None, has_logprobs: bool = False) -> dict[str, Any]:
        """Learn from the server's having taken it, and return the record of what it applied."""
        dialect = self._dialect
        dialect.logprob_refusals += "logprobs" in self._on_trial
        lacks_logprobs = dialect.logprob_refusals >= _LOGPROB_REFUSALS and not dialect.gave_logprobs
        for setting in sorted(self._on_trial):
            if setting != "logprobs" or lacks_logprobs:
                dialect.give_up(setting, "refuses")
        for setting in sorted(self._wanted & dialect.ignored):
            dialect.give_up(setting, "ignores")
        if "logprobs" in self._in_use and reply and reply.raw:
            if has_logprobs:
                dialect.gave_logprobs = True
                dialect.given_up.discard("logprobs")
            return {**self.sent, "logprobs": has_logprobs}
        return self.sent

    def _write(self) -> None:
        dialect, request, sampling = self._dialect, self.request, self.request.sampling
        wants = {
            "cap": True,
            "temperature": True,
            "seed": sampling.seed is not None,
            "system": request.messages[0]["role"] == "system",
            "logprobs": bool(sampling.options or sampling.schema),
            "response_format": bool(sampling.schema),
        }
        self._wanted = {name for name, wanted in wants.items() if wanted} - set(dialect.extra_body)
        left_out = dialect.given_up | dialect.ignored | self._on_trial
        self._in_use = in_use = self._wanted - left_out
        settings: dict[str, Any] = {dialect.caps["cap" not in in_use]: sampling.max_tokens}
        if "temperature" in in_use:
            settings["temperature"] = min(sampling.temperature, dialect.hottest)
        body = {"model": dialect.endpoint.name, "messages": request.messages, **settings}
        sent = {"temperature": None, **settings}
        if "seed" in in_use:
            body["seed"], sent["seeded"] = request.seed, True
        if "system" in self._wanted - in_use:
            body["messages"], sent["system_role"] = fold_system_message(request.messages), False
        if sampling.options:
            sent["logprobs"] = "logprobs" in in_use
        if "logprobs" in in_use:
            in_use |= {"top_logprobs"} - left_out
            top_tokens = _TOP_TOKENS if "top_logprobs" in in_use else _FEW_TOP_TOKENS
            body |= {"logprobs": True, "top_logprobs": top_tokens}
        if "response_format" in in_use:
            form = {"name": "answer", "strict": True, "schema": json.loads(sampling.schema)}
            body["response_format"] = {"type": "json_schema", "json_schema": form}
        if sampling.tools:
            if "tools" in dialect.extra_body:
                raise InputError("An extra body cannot set `tools`, as the scenes have their own.")
            body["tools"] = json.loads(sampling.tools)
        if extra := dialect.extra_body:
            sent["extra_body"] = recorded_body(extra)
            if "temperature" not in dialect.ignored:
                sent["temperature"] = extra.get("temperature", sent["temperature"])
        self.body = {name: value for name, value in {**body, **extra}.items() if value is not None}
        self.sent = sent
