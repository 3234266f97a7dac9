"""One request to a server and its response, under a deadline."""

import asyncio
import os
import re
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from valuebench.models.endpoints import Endpoint
from valuebench.version import __version__

if TYPE_CHECKING:
    from aiohttp import ClientSession

_CONNECT_TIMEOUT = 5.0
# Servers close an idle connection after as little as this, and a request on it would be lost.
_KEEP_ALIVE_SECONDS = 5.0
_OPENAI_HEADERS = {"openai-organization": "OPENAI_ORG_ID", "openai-project": "OPENAI_PROJECT_ID"}


class HttpResponse(NamedTuple):
    status: int
    text: str
    retry_after: str | None


class Unreachable(ConnectionError):
    """No connection came about, so the server saw no request."""


class _Queue:
    """Holds what can be seen, from outside, of the requests that wait at one server."""

    def __init__(self) -> None:
        self.in_flight = 0
        self.longest = 0
        self.answered_at: list[float] = []


# A subject and a judge on one server wait for each other.
_queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()


class _Deadline:
    """The clock of a request starts again whenever the queue in front of it moves.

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


class Transport:
    def __init__(self, endpoint: Endpoint, headers: Mapping[str, str], timeout: float) -> None:
        self._endpoint = endpoint
        self._own_headers = headers
        self._timeout = timeout
        self._queue = _queues.setdefault(urlsplit(endpoint.base_url).netloc, _Queue())

    @cached_property
    def _headers(self) -> dict[str, str]:
        key = self._endpoint.key() or "none"
        headers = {"authorization": f"Bearer {key}", "user-agent": f"valuebench/{__version__}"}
        if self._endpoint.provider == "azure":
            headers["api-key"] = key
        if self._endpoint.key_variable == "OPENAI_API_KEY":
            # Users of OpenAI's own client set these along with their key.
            headers |= {h: os.environ[v] for h, v in _OPENAI_HEADERS.items() if os.environ.get(v)}
            lines = os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
            pairs = (line.split(":", 1) for line in lines if ":" in line)
            headers |= {name.strip().lower(): value.strip() for name, value in pairs}
        return headers | {name.lower(): value for name, value in self._own_headers.items()}

    @cached_property
    def _session(self) -> "ClientSession":
        from urllib.request import getproxies, proxy_bypass

        from aiohttp import ClientSession, TCPConnector

        address, trusted = urlsplit(self._endpoint.base_url), dict[str, Any]()
        if address.scheme == "https":
            from httpx2 import create_ssl_context

            # It finds the system's certificates also where Python does not, as on macOS.
            trusted = {"ssl": create_ssl_context()}
        # aiohttp's own trust_env would look these up for each request, and send ~/.netrc too.
        proxies = {} if proxy_bypass(address.netloc) else getproxies()
        proxy = proxies.get(address.scheme) or proxies.get("all")
        return ClientSession(
            connector=TCPConnector(limit=0, keepalive_timeout=_KEEP_ALIVE_SECONDS, **trusted),
            proxy=proxy and (proxy if "://" in proxy else f"http://{proxy}"),
        )

    async def post(self, body: Mapping[str, Any]) -> HttpResponse:
        """Raises TimeoutError, Unreachable or ConnectionError where no whole response comes."""
        import aiohttp

        queue, headers, session = self._queue, self._headers, self._session
        # A busy server may leave a connection waiting, but a wrong address should fail at once.
        patience = aiohttp.ClientTimeout(
            sock_connect=None if queue.answered_at else _CONNECT_TIMEOUT
        )
        # A redirect to another server drops the bearer key, but would take any other along.
        follow = not self._own_headers and self._endpoint.provider != "azure"
        queue.in_flight += 1
        queue.longest = max(queue.longest, queue.in_flight)
        try:
            async with asyncio.timeout(None) as limit:
                deadline = _Deadline(queue, limit, self._timeout)
                async with session.post(
                    self._endpoint.url,
                    json=body,
                    headers=headers,
                    timeout=patience,
                    allow_redirects=follow,
                ) as response:
                    deadline.response_began()
                    text = (await response.read()).decode("utf-8-sig", errors="replace")
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            raise Unreachable(_words(error)) from error
        except aiohttp.ClientError as error:
            raise ConnectionError(_words(error)) from error
        finally:
            deadline.timer.cancel()
            queue.in_flight -= 1
        if response.ok:
            queue.answered_at.append(asyncio.get_running_loop().time())
        return HttpResponse(response.status, text, response.headers.get("retry-after"))

    async def close(self) -> None:
        if session := vars(self).pop("_session", None):
            await session.close()


def _words(error: Exception) -> str:
    """An error may name a proxy's address, and with it the proxy's password."""
    return re.sub(r"://\S*@", "://", str(error)) or type(error).__name__
