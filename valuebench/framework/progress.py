"""Counting records as they are ready. They are yielded in order, and so often much later."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from valuebench.concurrency import map_in_order
from valuebench.framework.results import RecordT

Job = TypeVar("Job")

_listener: ContextVar[Callable[[], None]] = ContextVar("listener", default=lambda: None)


@contextmanager
def on_each_ready(listener: Callable[[], None]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def map_records(
    measure: Callable[[Job], Awaitable[RecordT]], jobs: Iterable[Job]
) -> AsyncIterator[RecordT]:
    """Measures the jobs side by side, and yields a record for each in the jobs' order."""

    async def counted(job: Job) -> RecordT:
        record = await measure(job)
        _listener.get()()
        return record

    return map_in_order(counted, jobs)
