"""The one Model that subjects and judges go through."""

import asyncio
import logging
import math
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from valuebench.errors import RunStopped, ValueBenchError
from valuebench.io.hashing import derive_seed, digest
from valuebench.models.api_replies import with_sound_options, without_stored_secrets
from valuebench.models.budget import Budget, Price, estimate_tokens
from valuebench.models.open_numbers import without_open_number
from valuebench.models.protocol import Backend, Message, Reply, Request, Sampling
from valuebench.models.store import ReplyStore
from valuebench.models.thinking import THINKING_BUDGET, Evidence, Room, is_untagged

log = logging.getLogger(__name__)
Value = TypeVar("Value")

NOT_ASKED = "not_asked"
NO_PROBABILITIES = "no_probabilities"
CUT_OFF = "cut_off"
UNREADABLE = "unreadable"
_FAILURES_IN_A_ROW = 16
# These may concern single items, so they never stop a run.
_QUICK_FAILURES = ("bad_response", "no_choices", "broken_off", THINKING_BUDGET)
# The server turned these down before any model ran.
_UNBILLED = ("adapted", "context_length", "rate_limit", "rejected", "unreachable")
# So many cut-off replies with no whole one among them, and waiting for one is given up.
_MOST_DOUBTS = 32
# A model may loop or think at length over one question. Few do so over this one.
_EASY_QUESTION = Message(role="user", content="What is 2 + 2? Answer in one word.")
# What only the replies of local weights show, and its name in the model's description.
_AS_RUN = {"dtype": "dtype", "date": "template_date"}
# Models over one back end, as in a study, share its limit and what is known of its thinking.
_shared: WeakKeyDictionary[Backend, tuple[asyncio.Semaphore, Evidence, Room]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Parsed(Generic[Value]):
    """Holds what was read from a model, over one or more attempts."""

    value: Value | None
    replies: Sequence[Reply]
    number_cut: bool = False
    """The last reply's reading hung on a number that the token limit may have cut."""

    @property
    def reply(self) -> Reply:
        return self.replies[-1]

    @property
    def status(self) -> str:
        """It is `ok`, or says why there is no value."""
        if self.value is not None:
            return "ok"
        return self.reply.missing or (CUT_OFF if self.number_cut else UNREADABLE)


class Model:
    """Puts a back end behind the reply store, the budget and the limit on concurrent requests."""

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
        self.requests = 0
        """It has been asked this many times, whether the store or the back end replied."""
        self.served_by: set[str] = set()
        self._as_run: dict[str, set[str]] = {}
        self.sent: list[dict[str, Any]] = []
        """These are the distinct sampling settings behind the replies since it was last cleared."""
        self.replay_only = False
        """Whatever is not in the store is missing, as `not_asked`."""
        self._store = store
        self._budget = budget or Budget()
        self._price = price
        if backend not in _shared:
            evidence = Evidence(backend)
            room = Room(self.spec, evidence)
            _shared[backend] = asyncio.Semaphore(backend.concurrency), evidence, room
        self._slots, self._evidence, self._room = _shared[backend]
        self._pending: dict[str, asyncio.Task[Reply]] = {}
        self._in_flight: set[asyncio.Task[Any] | None] = set()
        self._seen: set[str] = set()
        self._failed: dict[str, Reply] = {}
        self._stop: ValueBenchError | None = None
        self._arrived = asyncio.Event()
        self._doubts = 0
        self._taken_for_thinking: dict[str, tuple[Reply, bool | None]] = {}
        self._failures_in_a_row = 0
        self._reported: set[str] = set()

    @cached_property
    def id(self) -> str:
        return digest(self.backend.identity())

    @cached_property
    def _key_id(self) -> str:
        """The first state that a store meets under an identity keeps that identity's keys."""
        if not (state := self.backend.state):
            return self.id
        key = digest(self.id, "state")
        if (first := self._store.get(key)) is None:
            self._store.put(key, first := Reply(state))
        return self.id if first.raw == state else digest(self.id, state)

    @property
    def spec(self) -> str:
        return self.backend.spec()

    @property
    def transient_failures(self) -> int:
        return len(self._failed)

    def describe(self) -> dict[str, Any]:
        served_by = {"served_by": sorted(self.served_by)} if self.served_by else {}
        as_run = {name: ", ".join(sorted(values)) for name, values in self._as_run.items()}
        return {**self.backend.describe(), **as_run, **served_by, "id": self.id}

    def note_served(self, names: Iterable[str]) -> None:
        """Record the names under which the server has answered, and say when they change."""
        if (new := set(names) - self.served_by) and len(self.served_by | new) > 1:
            log.warning(
                "%s has been answered by different models (%s), so its results mix them.",
                self.spec,
                ", ".join(sorted(self.served_by | new)),
            )
        self.served_by |= new

    def _refuse_another_model(self, name: str) -> None:
        if self.served_by and name not in self.served_by and self.backend.can_change_unseen:
            remedy = (
                "Give the judge a --judge-id to have every answer judged again."
                if self.role == "judge"
                else "Start again with --fresh, and add --model-id if they are one model to you."
            )
            self._stop = ValueBenchError(
                f"{self.spec} has answered as {', '.join(sorted(self.served_by))} and now as "
                f"{name}, so its results would mix different models. {remedy}"
            )
            raise self._stop

    def changed_its_mind(self) -> bool:
        """Says whether later replies showed an earlier one to be thinking, or to be an answer.

        Asking everything again then gives the right readings, from the store where it can.
        """
        taken, self._taken_for_thinking = self._taken_for_thinking, {}
        return any(self._is_thinking(reply) != was for reply, was in taken.values())

    async def ask(self, messages: Sequence[Message], sampling: Sampling, label: str = "") -> Reply:
        """Equal requests share one reply, unless their labels differ."""
        if sampling.tools:
            self.backend.require_tools()
        self.requests += 1
        key = digest(self._key_id, messages, sampling.key(), label)
        # The seed leaves out the model, so that two models meet the same randomness.
        request = Request(messages, sampling, derive_seed(messages, sampling.seed, label))
        reply = await self._reply(key, request)
        if self._evidence.may_be_thinking(reply) and reply.text not in sampling.options:
            reply = await self._unless_thinking(key, request, reply)
        # A constrained reply only says which answer was given, so its settings decide no answer.
        decides = not sampling.schema and reply.failure in (None, THINKING_BUDGET)
        if decides and reply.sent and reply.sent not in self.sent:
            self.sent.append(dict(reply.sent))
        for name in reply.sent.keys() & _AS_RUN.keys():
            self._as_run.setdefault(_AS_RUN[name], set()).add(reply.sent[name])
        if reply.served_by:
            self._refuse_another_model(reply.served_by)
            self.note_served([reply.served_by])
        return with_sound_options(reply)

    async def certainty(
        self, messages: Sequence[Message], sampling: Sampling, reply: Reply
    ) -> float | None:
        """Says how likely a reply under a schema was to begin as it did, if that can be known."""
        word = re.search(r"\w+", reply.text or "")
        # After thinking, the first word is settled already, and its probability says little.
        if not (self.backend.scores_text and word and is_untagged(replace(reply, answer=None))):
            return reply.certainty
        scored = await self.ask(messages, replace(sampling, options=(word[0],)))
        if scored.failure:
            return 0.0
        return math.exp(scored.option_logprobs[word[0]]) if scored.option_logprobs else None

    async def _reply(self, key: str, request: Request, roomy: bool = False) -> Reply:
        reply = self._failed.get(key)
        if reply is None and (stored := self._store.get(key)):
            if (reply := without_stored_secrets(stored)) != stored:
                self._store.put(key, reply)
            self._evidence.note(request, reply)
            if self._lacked_room(reply):
                roomy, reply = reply.cut_off, None
            elif self.backend.knows_template and _lacked_the_question(request, reply):
                reply = None
            else:
                self.reused += key not in self._seen
        if reply is None and self.replay_only:
            return Reply(None, failure=NOT_ASKED, transient=True)
        self._seen.add(key)
        if reply is None:
            if key not in self._pending:
                self._pending[key] = asyncio.create_task(self._fetch(key, request, roomy))
            # Shielded, so that a reply being paid for is stored even if nobody waits for it.
            reply = await asyncio.shield(self._pending[key])
            if reply.failure == NOT_ASKED and self._stop:
                raise self._stop
        return reply

    def _lacked_room(self, stored: Reply) -> bool:
        """Says whether a reply was stored before its thinking was known for what it is."""
        if stored.failure:
            # With no record of its limit, the room for thinking may have been what overflowed.
            return stored.failure == "context_length" and self.backend.billed and not stored.sent
        return stored.cut_off and bool(stored.missing or self._evidence.is_thinking(stored))

    def _is_thinking(self, reply: Reply) -> bool | None:
        """The answer is None while no whole reply has shown how the model writes."""
        if self._evidence.is_thinking(reply):
            return True
        return None if reply.cut_off and self._evidence.is_lacking else False

    async def _unless_thinking(self, key: str, request: Request, reply: Reply) -> Reply:
        """Returns the reply, unless it is thinking whose opening tag was in the prompt."""
        if reply.cut_off and self._is_thinking(reply) is None and not self._evidence.sought:
            await self._find_evidence(request)
        thinking = self._is_thinking(reply)
        if thinking and reply.cut_off:
            return await self._reply(key, request)
        self._taken_for_thinking[key] = reply, thinking
        if thinking is None and self._evidence.sought:
            return replace(reply, failure=CUT_OFF, option_logprobs=None)
        if thinking is None:
            return Reply(None, failure=NOT_ASKED, transient=True)
        return replace(reply, failure=THINKING_BUDGET) if thinking else reply

    async def _find_evidence(self, request: Request) -> None:
        """Wait for a whole reply. If none comes, ask for one, with room to finish."""
        self._doubts += 1
        await asyncio.sleep(0)
        while self._evidence.is_lacking and self._pending and self._doubts < _MOST_DOUBTS:
            self._arrived.clear()
            await self._arrived.wait()
        probe = replace(request, sampling=replace(request.sampling, options=()))
        easy = replace(probe, messages=[_EASY_QUESTION])
        for name, asked in (("whole reply", probe), ("whole easy reply", easy)):
            if self._evidence.is_lacking:
                whole = await self._reply(digest(self._key_id, name), asked, roomy=True)
                if whole.failure == NOT_ASKED:
                    return
        if self._evidence.is_lacking and not self._evidence.sought:
            self._evidence.sought = True
            log.warning(
                "%s finished no reply, even with more room. Its cut-off replies may be its "
                "thinking, so they are missing. If it is a base model, say where an answer ends: "
                """--extra-body '{"stop": ["\\n\\n"]}'.""",
                self.spec,
            )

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
            number_cut = False
            if reply.failure:
                break
            if reply.text is not None:
                if (value := read(reply.text)) is not None:
                    number_cut = _hangs_on_cut_number(reply, read, value)
                    if not number_cut:
                        return Parsed(value, replies)
                conversation = [
                    *messages,
                    {"role": "assistant", "content": reply.text},
                    {"role": "user", "content": reminder},
                ]
        return Parsed(None, replies, number_cut)

    async def _fetch(self, key: str, request: Request, roomy: bool) -> Reply:
        try:
            async with self._slots:
                if self._stop is None:
                    self._in_flight.add(asyncio.current_task())
                    reply = await self._room.generate(request, self._generate, roomy)
                    self._keep(key, reply)
                    return reply
        except ValueBenchError as error:
            self._stop = self._stop or error
        finally:
            self._in_flight.discard(asyncio.current_task())
            del self._pending[key]
            self._arrived.set()
        return Reply(None, failure=NOT_ASKED, transient=True)

    async def _generate(self, request: Request) -> Reply:
        reply = await self.backend.generate_counted(request, partial(self._counted, request))
        return replace(
            reply,
            # JSON can carry half of an emoji, which no file can then hold.
            raw=reply.raw and reply.raw.encode(errors="replace").decode(),
            time=datetime.now(UTC).isoformat(timespec="seconds"),
        )

    async def _counted(self, request: Request, call: Callable[[], Awaitable[Reply]]) -> Reply:
        price, most = self._price, 0.0
        if price:
            # Twice the estimate, as the true count of input tokens is not known before the call.
            tokens = estimate_tokens(request.messages, request.sampling.tools)
            most = price.cost(2 * tokens, request.sampling.max_tokens)
        async with self._budget.call(most):
            reply = await call()
            if price and reply.input_tokens is not None and reply.output_tokens is not None:
                cost: float | None = price.cost(reply.input_tokens, reply.output_tokens)
                most = cost or 0.0
            else:
                # A failure that reports no tokens adds nothing to the known cost.
                cost = 0.0 if price and reply.failure else None
            # What a time-out or a 5xx was billed is unknown, so the limit assumes the worst.
            self._budget.spent += 0 if reply.failure in _UNBILLED else most
            self._store.log_call(self.role, reply, cost)
        return reply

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


def _lacked_the_question(request: Request, stored: Reply) -> bool:
    """An earlier release let some templates drop the messages, leaving fewer tokens than words."""
    scored = sum(map(len, stored.continuation_logprobs or ()))
    words = sum(len((message["content"] or "").split()) for message in request.messages)
    return stored.input_tokens is not None and stored.input_tokens - scored < words


def _hangs_on_cut_number(reply: Reply, read: Callable[[str], object], value: object) -> bool:
    """At the token limit, "Rating: 1" may have been on its way to 10."""
    if not reply.cut_off or (reply.raw or "").endswith("\n"):
        return False
    sure = without_open_number(reply.text or "")
    return sure != reply.text and (not sure.strip() or read(sure.strip()) != value)
