"""The request that a server accepts, adapted as it refuses settings."""

import logging
from typing import Any
from urllib.parse import urlsplit

from valuebench.models.endpoints import Endpoint
from valuebench.models.protocol import Request, fold_system_message

log = logging.getLogger(__name__)

_CAPS = ("max_tokens", "max_completion_tokens")
_CONSEQUENCES = {
    "temperature": "using its default, so its answers may vary between runs",
    "seed": "sending none",
    "system": "putting that text at the start of the user's message",
}


class Dialect:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        # Ollama ignores max_completion_tokens without a word, so only OpenAI starts with it.
        is_openai = endpoint.provider == "openai" or (
            urlsplit(endpoint.base_url).hostname == "api.openai.com"
        )
        self._first_cap, self._second_cap = _CAPS[::-1] if is_openai else _CAPS
        self._refused: set[str] = set()

    def body(self, request: Request) -> tuple[dict[str, Any], dict[str, Any]]:
        """The request's body, and the record of what it holds beside the messages."""
        cap = self._second_cap if self._first_cap in self._refused else self._first_cap
        settings: dict[str, Any] = {cap: request.sampling.max_tokens}
        if "temperature" not in self._refused:
            settings["temperature"] = request.sampling.temperature
        body = {"model": self._endpoint.name, "messages": request.messages, **settings}
        if request.sampling.seed is not None and "seed" not in self._refused:
            body["seed"] = request.seed
            settings["seeded"] = True
        if "system" in self._refused:
            body["messages"] = fold_system_message(request.messages)
            settings["system_role"] = False
        return body, {"temperature": None, **settings}

    def give_up(self, setting: str) -> bool:
        """Stop sending a setting. False if there is nothing else to try."""
        consequences = {**_CONSEQUENCES, self._first_cap: f"sending {self._second_cap} instead"}
        if setting not in consequences:
            return False
        if setting not in self._refused:
            self._refused.add(setting)
            name = "a system message" if setting == "system" else setting
            log.warning("%s refuses %s: %s.", self._endpoint.spec, name, consequences[setting])
        return True
