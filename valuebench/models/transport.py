"""One request to a server and its response, under a deadline."""

import asyncio
import ssl
from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from valuebench.models.endpoints import Endpoint

if TYPE_CHECKING:
    from openai import APIConnectionError, AsyncOpenAI

_CONNECT_TIMEOUT = 5.0
_THIS_MACHINE = ("http://localhost:", "http://127.0.0.1:")


class HttpResponse(NamedTuple):
    status: int
    text: str
    retry_after: str | None


class Unreachable(ConnectionError):
    """No connection came about, so the server saw no request."""


class _Queue:
    """What can be seen, from outside, of the requests that wait at one server."""

    def __init__(self) -> None:
        self.in_flight = 0
        self.longest = 0
        self.answered_at: list[float] = []


# A subject and a judge on one server wait for each other.
_queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()


class _Deadline:
    """The clock of one request. It starts again whenever the queue in front of it moves.

    A server does not say that it is queueing. So the clock restarts only until the response
    begins, and only for twice as many answers as were ever awaited at once.
    """

    def __init__(self, queue: _Queue, limit: asyncio.Timeout, seconds: float) -> None:
        self._queue, self._limit, self._seconds = queue, limit, seconds
        self._place = len(queue.answered_at)
        self._loop = asyncio.get_running_loop()
        self._sent_at = self._loop.time()
        self.timer = self._loop.call_later(seconds, self._check)

    def _due(self) -> float:
        ahead = self._queue.answered_at[self._place : self._place + 2 * self._queue.longest]
        return max(ahead, default=self._sent_at) + self._seconds

    def _check(self) -> None:
        if (due := self._due()) > self._loop.time():
            self.timer = self._loop.call_at(due, self._check)
        else:
            self._limit.reschedule(due)

    def response_began(self) -> None:
        self.timer.cancel()
        if not self._limit.expired():
            self._limit.reschedule(self._due())


_deadline: ContextVar[_Deadline] = ContextVar("deadline")


async def _on_response(_: object) -> None:
    _deadline.get().response_began()


class Transport:
    def __init__(self, endpoint: Endpoint, headers: Mapping[str, str], timeout: float) -> None:
        self._endpoint = endpoint
        self._own_headers = headers
        self._timeout = timeout
        self._queue = _queues.setdefault(urlsplit(endpoint.base_url).netloc, _Queue())

    @cached_property
    def _client(self) -> "AsyncOpenAI":
        # Never None, or the SDK would fall back on OPENAI_API_KEY.
        key = self._endpoint.key() or "none"

        import openai

        # A redirect to another server drops the bearer key, but would take any other along.
        redirects = not self._own_headers and self._endpoint.provider != "azure"
        return openai.AsyncOpenAI(
            api_key=key,
            base_url=self._endpoint.base_url,
            max_retries=0,
            http_client=openai.DefaultAioHttpClient(
                event_hooks={"response": [_on_response]},
                follow_redirects=redirects,
                verify=_certificates(self._endpoint.base_url.startswith(_THIS_MACHINE)),
            ),
        )

    @cached_property
    def _headers(self) -> dict[str, Any]:
        from openai import Omit

        client, headers = self._client, dict[str, Any]()
        if self._endpoint.key_variable != "OPENAI_API_KEY":
            # The SDK fills its default headers from OPENAI_* variables, whatever the server.
            headers = {name.lower(): Omit() for name in client.default_headers}
            headers |= dict.fromkeys(("accept", "content-type"), "application/json")
            headers |= {
                "user-agent": client.user_agent,
                "authorization": f"Bearer {client.api_key}",
            }
        if self._endpoint.provider == "azure":
            headers["api-key"] = client.api_key
        headers |= {name.lower(): value for name, value in self._own_headers.items()}
        return {name.title(): value for name, value in headers.items()}

    async def post(self, body: Mapping[str, Any]) -> HttpResponse:
        """Raises TimeoutError, Unreachable or ConnectionError where no whole response comes."""
        queue, client = self._queue, self._client

        import httpx2
        from openai import APIConnectionError, APIStatusError

        # A busy server may leave a connection waiting, but a wrong address should fail at once.
        connecting = httpx2.Timeout(None, connect=None if queue.answered_at else _CONNECT_TIMEOUT)
        queue.in_flight += 1
        queue.longest = max(queue.longest, queue.in_flight)
        try:
            async with asyncio.timeout(None) as limit:
                _deadline.set(deadline := _Deadline(queue, limit, self._timeout))
                # Unlike chat.completions.create, this builds no objects, which saves half the CPU.
                response = await client.post(
                    self._endpoint.url,
                    body=body,
                    cast_to=httpx2.Response,
                    options={"headers": self._headers, "timeout": connecting},
                )
            queue.answered_at.append(asyncio.get_running_loop().time())
        except APIStatusError as error:
            response = error.response
        except APIConnectionError as error:
            raise _true_cause(error) from error
        finally:
            deadline.timer.cancel()
            queue.in_flight -= 1
        text = response.content.decode("utf-8-sig", errors="replace")
        return HttpResponse(response.status_code, text, response.headers.get("retry-after"))

    async def close(self) -> None:
        if "_client" in vars(self):
            await self._client.close()
            del self._client


@cache
def _certificates(needs_none: bool) -> ssl.SSLContext:
    """Loading them takes a tenth of a second. A context without any trusts no server."""
    from httpx2 import create_ssl_context

    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if needs_none else create_ssl_context()


def _true_cause(error: "APIConnectionError") -> ConnectionError:
    from aiohttp import ClientConnectorError, ConnectionTimeoutError

    # The SDK reports a refused or a dropped connection as a time-out; aiohttp's error is true.
    causes: list[BaseException] = [error]
    while deeper := causes[-1].__cause__:
        causes.append(deeper)
    never_connected = any(
        isinstance(cause, ClientConnectorError | ConnectionTimeoutError) for cause in causes
    )
    words = str(causes[-1]) or type(causes[-1]).__name__
    return Unreachable(words) if never_connected else ConnectionError(words)
