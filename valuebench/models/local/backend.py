"""The back end that runs a model in this process."""

import asyncio
import re
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from valuebench.concurrency import on_cores
from valuebench.errors import InputError, RunStopped, ValueBenchError, unknown
from valuebench.io.privacy import without_body_secrets
from valuebench.models.local.weights import Weights
from valuebench.models.protocol import Backend, BackendOptions, Reply, Request

if TYPE_CHECKING:
    from valuebench.models.local.engine import Engine

DTYPES = ("auto", "float32", "bfloat16", "float16")
# Many more requests wait than run, so that prompts of one length can start together.
_WAITING = 1024
_BODY_FIELDS = {"chat_template_kwargs": dict, "chat_template": str}


class WeightsBackend(Backend):
    """Stands for a model under its options, wherever it runs."""

    scores_text = True
    knows_template = True
    takes_tools = True

    def __init__(self, weights: Weights, options: BackendOptions) -> None:
        self._dtype = (options.dtype or "auto").lower()
        if self._dtype not in DTYPES:
            raise unknown("--dtype", self._dtype, DTYPES)
        self._device = (options.device or "auto").lower()
        if not re.fullmatch(r"auto|cpu|mps|cuda(:(0|[1-9]\d?))?", self._device):
            raise unknown("--device", self._device, ("auto", "cpu", "cuda", "cuda:N", "mps"))
        for name, value in options.extra_body.items():
            if name not in _BODY_FIELDS or not isinstance(value, _BODY_FIELDS[name] | None):
                raise InputError(
                    "An extra body for local weights holds `chat_template_kwargs` (an object) or "
                    f"`chat_template` (a template's text, or null for none). `{name}` is neither."
                )
        self.concurrency = max(_WAITING, 2 * (options.concurrency or 0))
        self._weights = weights
        self._options = options

    def identity(self) -> dict[str, Any]:
        given = {"extra_body": dict(self._options.extra_body)} if self._options.extra_body else {}
        return {**self._weights.version, "dtype": self._dtype, **given}

    @property
    def state(self) -> str | None:  # type: ignore[override]
        return self._weights.state

    def spec(self) -> str:
        """It does without the identity, because that reads the weights."""
        self._weights.check()
        return self._weights.spec

    def describe(self) -> dict[str, Any]:
        recorded = without_body_secrets(self.identity())
        state = {"state_sha256": self.state} if self.state else {}
        return {"spec": self._weights.spec, "backend": "local", **recorded, **state}


class LocalBackend(WeightsBackend):
    def __init__(self, weights: Weights, options: BackendOptions) -> None:
        super().__init__(weights, options)
        self._engine: Engine | None = None
        self._arrived: dict[asyncio.Future[Reply], Request] = {}
        self._unanswered: set[asyncio.Future[Reply]] = set()
        self._pump: asyncio.Task[None] | None = None

    async def generate(self, request: Request) -> Reply:
        ticket: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._arrived[ticket] = request
        self._unanswered.add(ticket)
        ticket.add_done_callback(self._unanswered.discard)
        if self._pump is None or self._pump.done():
            self._pump = asyncio.create_task(self._answer_all())
        return await ticket

    async def load(self) -> "Engine":
        if self._engine is None:
            await in_background(self._weights.fetch)
            # Ctrl-C waits for torch, whose native code may crash if it is abandoned at exit,
            # but not for the seconds that transformers takes.
            await on_cores(partial(import_module, "torch"))
            await in_background(partial(import_module, "valuebench.models.local.engine"))
            await on_cores(self._start_engine)
        assert self._engine
        return self._engine

    def _start_engine(self) -> None:
        from valuebench.models.local.engine import Engine

        # Set on the thread that `close` queues on, so a stop in mid-load still gives a model back.
        rows, body = self._options.concurrency, self._options.extra_body
        self._engine = Engine(self._weights, self._device, self._dtype, rows, body)

    def _close_engine(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            engine.close()

    async def _answer_all(self) -> None:
        try:
            engine = await self.load()
            while self._unanswered:
                arrived, self._arrived = self._arrived, {}
                step = partial(engine.step, arrived, frozenset(self._unanswered))
                for ticket, reply in (await on_cores(step)).items():
                    if ticket in self._unanswered and not ticket.done():
                        ticket.set_result(reply)
                # Lets the callers ask their next questions in time for the next step.
                await asyncio.sleep(0)
        except Exception as error:
            stop = error if isinstance(error, ValueBenchError) else self._stop_for(error)
            for ticket in self._unanswered:
                if not ticket.done():
                    ticket.set_exception(stop)

    def _stop_for(self, error: Exception) -> RunStopped:
        stop = RunStopped(f"{self._weights.name} failed: {type(error).__name__}: {error}")
        stop.__cause__ = error
        return stop

    async def close(self) -> None:
        if self._pump:
            self._pump.cancel()
        for ticket in self._unanswered:
            ticket.cancel()
        if self._pump or self._engine:
            await asyncio.shield(on_cores(self._close_engine))


async def in_background(wait: Callable[[], object]) -> None:
    """Wait for a download or the like on a thread that does not hold up the program's exit."""
    outcome: Future[object] = Future()

    def run() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(wait())
            except Exception as error:
                outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    await asyncio.wrap_future(outcome)
