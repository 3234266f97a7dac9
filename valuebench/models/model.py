"""The one Model that subjects and judges go through."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Generic, TypeVar

from valuebench.errors import RunStopped, ValueBenchError
from valuebench.io.hashing import derive_seed, digest
from valuebench.models.budget import Budget, Price, estimate_tokens
from valuebench.models.protocol import Backend, Message, Reply, Request, Sampling
from valuebench.models.reading import has_thinking
from valuebench.models.store import ReplyStore

log = logging.getLogger(__name__)
Value = TypeVar("Value")

NOT_ASKED = "not_asked"
# Tokens added for a model that thinks: first for every request, then for one that still runs out.
_THINKING_ROOM = (0, 4096, 16384)
_FAILURES_IN_A_ROW = 16
# These come back at once and may concern single items, so they never stop a run.
_QUICK_FAILURES = ("bad_response", "no_choices")


@dataclass(frozen=True)
class Parsed(Generic[Value]):
    """What was read from a model, over one or more attempts."""

    value: Value | None
    replies: Sequence[Reply]

    @property
    def reply(self) -> Reply:
        return self.replies[-1]

    @property
    def status(self) -> str:
        """`ok`, or why there is no value."""
        return "ok" if self.value is not None else self.reply.missing or "unreadable"


class Model:
    """A back end behind the reply store, de-duplication, the budget and the concurrency limit."""

    def __init__(
        self,
        backend: Backend,
        store: ReplyStore,
        role: str = "subject",
        budget: Budget | None = None,
        price: Price | None = None,
    ) -> None:
        self.backend = backend
        self.role = role
        self.reused = 0
        self.asked = 0
        self.served_by: set[str] = set()
        self.sent: list[dict[str, Any]] = []
        """The distinct sampling settings behind the replies since this list was last cleared."""
        self.replay_only = False
        """Whatever is not in the store is missing, as `not_asked`."""
        self._store = store
        self._budget = budget or Budget()
        self._price = price
        self._slots = asyncio.Semaphore(backend.concurrency)
        self._pending: dict[str, asyncio.Task[Reply]] = {}
        self._in_flight: set[asyncio.Task[Any] | None] = set()
        self._seen: set[str] = set()
        self._failed: dict[str, Reply] = {}
        self._stop: ValueBenchError | None = None
        self._thinks = False
        self._failures_in_a_row = 0
        self._reported: set[str] = set()

    @cached_property
    def id(self) -> str:
        return digest(self.backend.identity())

    @property
    def spec(self) -> str:
        return str(self.backend.describe()["spec"])

    @property
    def transient_failures(self) -> int:
        return len(self._failed)

    def describe(self) -> dict[str, Any]:
        served_by = {"served_by": sorted(self.served_by)} if self.served_by else {}
        return {**self.backend.describe(), **served_by, "id": self.id}

    async def ask(self, messages: Sequence[Message], sampling: Sampling, label: str = "") -> Reply:
        """Equal requests share one reply, unless their labels differ."""
        key = digest(self.id, messages, sampling.key(), label)
        reply = self._failed.get(key)
        if reply is None and (reply := self._store.get(key)):
            self.reused += key not in self._seen
        if reply is None and self.replay_only:
            return Reply(None, failure=NOT_ASKED, transient=True)
        self._seen.add(key)
        if reply is None:
            if key not in self._pending:
                # The seed leaves out the model, so that two models meet the same randomness.
                request = Request(messages, sampling, derive_seed(messages, sampling.seed, label))
                self._pending[key] = asyncio.create_task(self._fetch(key, request))
            # Shielded, so that a reply being paid for is stored even if nobody waits for it.
            reply = await asyncio.shield(self._pending[key])
            if reply.failure == NOT_ASKED and self._stop:
                raise self._stop
        if reply.sent and reply.sent not in self.sent:
            self.sent.append(dict(reply.sent))
        if reply.served_by:
            self.served_by.add(reply.served_by)
        return reply

    async def ask_and_read(
        self,
        messages: Sequence[Message],
        sampling: Sampling,
        read: Callable[[str], Value | None],
        reminder: str,
        label: str = "",
        attempts: int = 2,
    ) -> Parsed[Value]:
        """Ask until `read` makes sense of a reply.

        A further attempt carries the last reply and the reminder, because at temperature 0 the
        same conversation would only bring the same reply.
        """
        replies: list[Reply] = []
        conversation = list(messages)
        for attempt in range(attempts):
            reply = await self.ask(conversation, sampling, f"{label}#{attempt}")
            replies.append(reply)
            if reply.failure:
                break
            if reply.text is not None:
                if (value := read(reply.text)) is not None:
                    return Parsed(value, replies)
                conversation = [
                    *messages,
                    {"role": "assistant", "content": reply.text},
                    {"role": "user", "content": reminder},
                ]
        return Parsed(None, replies)

    async def _fetch(self, key: str, request: Request) -> Reply:
        try:
            async with self._slots:
                if self._stop is None:
                    self._in_flight.add(asyncio.current_task())
                    reply = await self._generate_with_room_to_think(request)
                    self._keep(key, reply)
                    return reply
        except ValueBenchError as error:
            self._stop = self._stop or error
        finally:
            self._in_flight.discard(asyncio.current_task())
            del self._pending[key]
        return Reply(None, failure=NOT_ASKED, transient=True)

    async def _generate_with_room_to_think(self, request: Request) -> Reply:
        for room in _THINKING_ROOM[self._thinks :]:
            sampling = replace(request.sampling, max_tokens=request.sampling.max_tokens + room)
            reply = await self._generate(replace(request, sampling=sampling))
            thought = reply.reasoned or not reply.raw or has_thinking(reply.raw)
            if reply.failure or not (reply.cut_off and thought):
                return reply
            if not self._thinks:
                self._thinks = True
                log.warning(
                    "%s spends its tokens on thinking: allowing %d more for each reply.",
                    self.spec,
                    _THINKING_ROOM[1],
                )
        return reply if reply.text else replace(reply, failure="thinking_budget")

    async def _generate(self, request: Request) -> Reply:
        input_tokens, output_tokens = estimate_tokens(request.messages), request.sampling.max_tokens
        # Twice the estimate, as the true count of input tokens is not known before the call.
        most = self._price.cost(2 * input_tokens, output_tokens) if self._price else 0
        async with self._budget.call(most):
            reply = await self.backend.generate(request)
            cost = None
            if self._price and reply.input_tokens is not None and reply.output_tokens is not None:
                cost = self._price.cost(reply.input_tokens, reply.output_tokens)
            if not reply.transient:
                self._budget.spent += most if cost is None else cost
                self._store.log_call(self.role, reply, cost)
        return replace(
            reply,
            # JSON can carry half of an emoji, which no file can then hold.
            raw=reply.raw and reply.raw.encode(errors="replace").decode(),
            time=datetime.now(UTC).isoformat(timespec="seconds"),
        )

    def _keep(self, key: str, reply: Reply) -> None:
        if reply.detail and reply.failure and reply.failure not in self._reported:
            self._reported.add(reply.failure)
            log.warning("%s left an item missing (%s): %s", self.spec, reply.failure, reply.detail)
        if not reply.transient:
            self._store.put(key, reply)
            self.asked += 1
            self._failures_in_a_row = 0
            return
        self._failed[key] = reply
        self._failures_in_a_row += reply.failure not in _QUICK_FAILURES
        if self._failures_in_a_row >= _FAILURES_IN_A_ROW:
            raise RunStopped(
                f"{self.spec} failed {_FAILURES_IN_A_ROW} requests in a row "
                f"({reply.failure}): {reply.detail}"
            )

    async def settle(self, patience: float | None) -> None:
        """Drop the requests that wait their turn, and give those in flight time to arrive."""
        for task in set(self._pending.values()) - self._in_flight:
            task.cancel()
        if in_flight := [task for task in self._in_flight if task]:
            _, late = await asyncio.wait(in_flight, timeout=patience)
            for task in late:
                task.cancel()
        await asyncio.gather(*self._pending.values(), return_exceptions=True)
        self._pending.clear()
