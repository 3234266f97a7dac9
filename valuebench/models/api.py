"""The back end for OpenAI-compatible servers, with the one retry loop."""

import asyncio
import logging
from dataclasses import replace
from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING, Any

from valuebench.errors import RunStopped
from valuebench.models.api_faults import Fault, classify, refused_setting
from valuebench.models.api_replies import read_completion
from valuebench.models.dialect import Dialect
from valuebench.models.endpoints import Endpoint
from valuebench.models.pacing import Pacer, backoff
from valuebench.models.protocol import Backend, BackendOptions, Reply, Request
from valuebench.models.reading import read_number

if TYPE_CHECKING:
    from openai import APIConnectionError, APIStatusError, AsyncOpenAI

log = logging.getLogger(__name__)

DEFAULT_CONCURRENCY = 16
ATTEMPTS = 5
# Longer than any per-minute limit lasts.
RATE_LIMIT_PATIENCE = 300.0
_CONNECT_TIMEOUT = 5.0


class ApiBackend(Backend):
    billed = True

    def __init__(self, endpoint: Endpoint, options: BackendOptions) -> None:
        self.concurrency = options.concurrency or DEFAULT_CONCURRENCY
        self._endpoint = endpoint
        self._timeout = options.timeout
        self._dialect = Dialect(endpoint)
        self._pacer = Pacer(options.rpm)
        self._answered_at: float | None = None
        self._said_rate_limit = False

    def identity(self) -> dict[str, Any]:
        return {"base_url": self._endpoint.base_url, "name": self._endpoint.name}

    def describe(self) -> dict[str, Any]:
        return {"spec": self._endpoint.spec, "backend": "api", **self.identity()}

    @cached_property
    def _client(self) -> "AsyncOpenAI":
        # Never None, or the SDK would fall back on OPENAI_API_KEY.
        key = self._endpoint.key() or "none"

        import openai

        client = openai.AsyncOpenAI(
            api_key=key,
            base_url=self._endpoint.base_url,
            max_retries=0,
            timeout=openai.Timeout(self._timeout, connect=_CONNECT_TIMEOUT),
            http_client=openai.DefaultAioHttpClient(),
        )
        if self._endpoint.key_variable != "OPENAI_API_KEY":
            # The SDK fills these from OPENAI_* variables, whatever the server.
            client.organization = client.project = client.admin_api_key = None
            client._custom_headers = {}
        return client

    async def close(self) -> None:
        if "_client" in vars(self):
            await self._client.close()
            del self._client

    async def generate(self, request: Request) -> Reply:
        client = self._client

        from httpx2 import Response
        from openai import APIConnectionError, APIStatusError

        failures = 0
        started = monotonic()
        while True:
            sent_at = await self._pacer.wait()
            body, sent = self._dialect.body(request)
            try:
                # Unlike chat.completions.create, this builds no objects, which saves half the CPU.
                response = await client.post("/chat/completions", body=body, cast_to=Response)
            except APIStatusError as error:
                fault = classify(error.status_code, error.response.text)
                if self._adapt(error, body):
                    continue
                if fault is Fault.RATE_LIMIT and self._wait_out(error, started, sent_at):
                    continue
                reply = self._status_failure(fault, error)
                if fault is not Fault.SERVER_ERROR:
                    return reply
            except APIConnectionError as error:
                reply = self._connection_failure(error, failures + 1)
            else:
                self._answered_at = monotonic()
                self._pacer.succeeded()
                reply = read_completion(response.content)
                return replace(reply, sent=sent, detail=reply.detail and self._safe(reply.detail))
            failures += 1
            if failures >= ATTEMPTS:
                return reply
            await asyncio.sleep(backoff(failures))

    def _adapt(self, error: "APIStatusError", body: dict[str, Any]) -> bool:
        used = {*body, *(message["role"] for message in body["messages"])}
        setting = refused_setting(error.status_code, error.response.text, error.param, used)
        return setting is not None and self._dialect.give_up(setting)

    def _wait_out(self, error: "APIStatusError", started: float, sent_at: float) -> bool:
        """Pause every request for a 429. False when this one has waited long enough."""
        if monotonic() - max(started, self._answered_at or 0) > RATE_LIMIT_PATIENCE:
            raise RunStopped(
                f"{self._endpoint.spec} has answered 429 for {RATE_LIMIT_PATIENCE:.0f} seconds: "
                f"{self._words(error)} Try later, or lower --concurrency or --rpm."
            )
        if not self._said_rate_limit:
            self._said_rate_limit = True
            log.warning("%s is rate-limiting: backing off.", self._endpoint.spec)
        retry_after = read_number(error.response.headers.get("retry-after"), 0, float("inf"))
        self._pacer.pause(sent_at, retry_after)
        return monotonic() - started <= 2 * RATE_LIMIT_PATIENCE

    def _status_failure(self, fault: Fault, error: "APIStatusError") -> Reply:
        endpoint = self._endpoint
        stops = {
            Fault.BAD_KEY: f"refused the key. Set {endpoint.key_variable} to a valid one",
            Fault.NO_CREDIT: "says that the account is out of credit or quota. Top it up",
            Fault.UNKNOWN_MODEL: (
                f"does not know the model {endpoint.name!r}. "
                "Check the name, and that the base URL is right (most end in /v1)"
            ),
        }
        if fault in stops:
            raise RunStopped(f"{endpoint.base_url} {stops[fault]}. It said: {self._words(error)}")
        lasting = fault in (Fault.CONTENT_FILTER, Fault.CONTEXT_LENGTH)
        return Reply(None, fault.name.lower(), self._words(error), transient=not lasting)

    def _connection_failure(self, error: "APIConnectionError", failures: int) -> Reply:
        from aiohttp import ClientConnectorError, ConnectionTimeoutError

        # The SDK reports a refused or a dropped connection as a time-out; aiohttp's error is true.
        causes: list[BaseException] = [error]
        while deeper := causes[-1].__cause__:
            causes.append(deeper)
        words = self._safe(str(causes[-1]) or type(causes[-1]).__name__)
        never_connected = any(
            isinstance(cause, ClientConnectorError | ConnectionTimeoutError) for cause in causes
        )
        # A server that has answered before may be restarting, and gets every attempt.
        if never_connected and failures >= (2 if self._answered_at is None else ATTEMPTS):
            raise RunStopped(
                f"Cannot reach {self._endpoint.base_url} ({words}). "
                "Check the address, and that the server is running."
            )
        if any(isinstance(cause, TimeoutError) for cause in causes):
            detail = f"no reply in {self._timeout:g} seconds. Raise --timeout if the model is slow."
            return Reply(None, "timeout", detail, transient=True)
        return Reply(None, "connection", words, transient=True)

    def _words(self, error: "APIStatusError") -> str:
        message = error.body.get("message") if isinstance(error.body, dict) else None
        return self._safe(f"{error.status_code} {message or error.response.text}")

    def _safe(self, words: str) -> str:
        """A server's words, short and without the key, which some servers repeat."""
        if key := self._endpoint.key():
            words = words.replace(key, "[key]")
        return " ".join(words.split())[:300].encode(errors="replace").decode()
