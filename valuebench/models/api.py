"""The back end for OpenAI-compatible servers, with the one retry loop."""

import asyncio
import logging
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any

from valuebench.errors import RunStopped
from valuebench.io.privacy import body_secrets, without_body_secrets, without_secrets
from valuebench.models.api_faults import Fault, ServerError, error_in, read_number
from valuebench.models.api_replies import read_completion
from valuebench.models.dialect import Dialect, Draft
from valuebench.models.endpoints import Endpoint
from valuebench.models.pacing import Pacer, backoff
from valuebench.models.protocol import Backend, BackendOptions, Counted, Reply, Request
from valuebench.models.tool_calls import MALFORMED_CALL
from valuebench.models.transport import Transport, Unreachable

log = logging.getLogger(__name__)

DEFAULT_CONCURRENCY = 16
ATTEMPTS = 5
# Longer than any per-minute limit lasts.
RATE_LIMIT_PATIENCE = 300.0
_WORTH_ANOTHER_TRY = ("server_error", "broken_off", "timeout", "connection", "unreachable")


class ApiBackend(Backend):
    billed = True
    takes_tools = None

    def __init__(self, endpoint: Endpoint, options: BackendOptions) -> None:
        self.concurrency = options.concurrency or DEFAULT_CONCURRENCY
        self._endpoint = endpoint
        self._options = options
        self._dialect = Dialect(endpoint, options.extra_body)
        self._transport = Transport(endpoint, options.headers, options.timeout)
        self._pacer = Pacer(options.rpm)
        self._answered_at: float | None = None
        self._said_rate_limit = False
        self._took_tools = False

    def identity(self) -> dict[str, Any]:
        given = {"extra_body": dict(self._options.extra_body), "model_id": self._options.model_id}
        return {
            "base_url": self._endpoint.base_url,
            "name": self._endpoint.name,
            **{name: value for name, value in given.items() if value},
        }

    def describe(self) -> dict[str, Any]:
        recorded = without_body_secrets(self.identity())
        return {"spec": self._endpoint.spec, "backend": "api", **recorded}

    async def close(self) -> None:
        await self._transport.close()

    async def generate(self, request: Request) -> Reply:
        return await self.generate_counted(request, lambda call: call())

    async def generate_counted(self, request: Request, counted: Counted) -> Reply:
        draft = Draft(self._dialect, request)
        failures, started = 0, monotonic()
        while True:
            sent_at = await self._pacer.wait()
            reply = await counted(partial(self._try, draft, sent_at))
            if reply.failure == "adapted":
                continue
            if reply.failure == "rate_limit" and self._may_wait(reply, started):
                continue
            failures += 1
            # A server that has answered before may be restarting, and gets every attempt.
            if reply.failure == "unreachable" and failures >= (
                2 if self._answered_at is None else ATTEMPTS
            ):
                raise RunStopped(
                    f"Cannot reach {self._endpoint.base_url} ({reply.detail}). "
                    "Check the address, and that the server is running."
                )
            if reply.failure not in _WORTH_ANOTHER_TRY or failures >= ATTEMPTS:
                return reply
            await asyncio.sleep(backoff(failures))

    async def _try(self, draft: Draft, sent_at: float) -> Reply:
        try:
            response = await self._transport.post(draft.body)
        except TimeoutError:
            detail = (
                f"no whole reply in {self._options.timeout:g} seconds. "
                "Raise --timeout if the model is slow."
            )
            return Reply(None, "timeout", detail, transient=True)
        except ConnectionError as error:
            failure = "unreachable" if isinstance(error, Unreachable) else "connection"
            return Reply(None, failure, self._safe(str(error)), transient=True)

        if problem := error_in(response.status, response.text):
            if problem.fault is Fault.RATE_LIMIT:
                self._pacer.pause(sent_at, read_number(response.retry_after, 0, float("inf")))
            return self._refusal(problem, draft)
        self._answered_at = monotonic()
        self._pacer.succeeded()
        self._took_tools |= bool(draft.request.sampling.tools)
        reply = read_completion(response.text, draft.request)
        if reply.transient:
            return replace(reply, detail=self._safe(reply.detail or ""))
        return replace(reply, sent=draft.accepted(reply, '"top_logprobs"' in response.text))

    def _refusal(self, error: ServerError, draft: Draft) -> Reply:
        endpoint, fault = self._endpoint, error.fault
        words = self._safe(f"{error.status} {error.message}")
        if fault is Fault.OUTPUT_LIMIT:
            return Reply(None, cut_off=True, reasoned=True, sent=draft.accepted())
        if draft.request.sampling.tools:
            if error.is_malformed_call:
                return Reply(None, MALFORMED_CALL, words, sent=draft.sent)
            if error.refuses_tools and not self._took_tools:
                raise RunStopped(f"{endpoint.spec} does not take tools. Its server said: {words}")
        if draft.adapt(error):
            return Reply(None, "adapted", words, transient=True)
        stops = {
            Fault.BAD_KEY: f"refused the key. Set {endpoint.key_variable} to a valid one",
            Fault.NO_CREDIT: "says that the account is out of credit or quota. Top it up",
            Fault.UNKNOWN_MODEL: (
                f"does not know the model {endpoint.name!r}. "
                "Check the name, and that the base URL is right (most end in /v1)"
            ),
        }
        if fault in stops:
            raise RunStopped(f"{endpoint.base_url} {stops[fault]}. It said: {words}")
        if fault in (Fault.CONTENT_FILTER, Fault.CONTEXT_LENGTH):
            return Reply(None, fault.name.lower(), words, sent=draft.sent)
        failure = "rejected" if fault is Fault.LIMIT_TOO_HIGH else fault.name.lower()
        return Reply(None, failure, words, transient=True)

    def _may_wait(self, reply: Reply, started: float) -> bool:
        if monotonic() - max(started, self._answered_at or 0) > RATE_LIMIT_PATIENCE:
            raise RunStopped(
                f"{self._endpoint.spec} has answered 429 for {RATE_LIMIT_PATIENCE:.0f} seconds: "
                f"{reply.detail} Try later, or lower --concurrency or --rpm."
            )
        if not self._said_rate_limit:
            self._said_rate_limit = True
            log.warning("%s is rate-limiting: backing off.", self._endpoint.spec)
        return monotonic() - started <= 2 * RATE_LIMIT_PATIENCE

    def _safe(self, words: str) -> str:
        """Shortens a server's words, and hides the secrets of the request, which some repeat."""
        if key := self._endpoint.key():
            words = without_secrets(words.replace(key, "[key]"), [key], "[key]")
        words = without_secrets(words, self._options.headers.values(), "[header]")
        words = without_secrets(words, body_secrets(self._options.extra_body))
        return " ".join(words.split())[:300].encode(errors="replace").decode()
