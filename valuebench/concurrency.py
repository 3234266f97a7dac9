"""Running coroutines side by side, and from ordinary code."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# Wide enough to keep any model busy behind a slow reply, and narrow enough for flat memory.
WINDOW = 2048
# The first requests go out while the rest of the window is still being prepared.
_STARTED_AT_ONCE = 32
_INTERRUPT_CHECK_SECONDS = 0.1

_compute_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="valuebench-compute")


async def map_in_order(
    work: Callable[[Job], Awaitable[Result]], jobs: Iterable[Job], window: int = WINDOW
) -> AsyncGenerator[Result, None]:
    """Work on up to `window` jobs at once, and yield the results in the jobs' order.

    The first failure, of whichever job, is raised at once and cancels the rest.
    """
    running: deque[asyncio.Future[Result]] = deque()
    failed: asyncio.Future[asyncio.Future[Result]] = asyncio.get_running_loop().create_future()

    def note_failure(job: asyncio.Future[Result]) -> None:
        if not job.cancelled() and job.exception() is not None and not failed.done():
            failed.set_result(job)

    async def oldest() -> Result:
        if not running[0].done():
            either: list[asyncio.Future[Any]] = [running[0], failed]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        return (failed.result() if failed.done() else running.popleft()).result()

    try:
        for number, job in enumerate(jobs, 1):
            running.append(asyncio.ensure_future(work(job)))
            running[-1].add_done_callback(note_failure)
            if len(running) >= window:
                yield await oldest()
            elif number % _STARTED_AT_ONCE == 0:
                await asyncio.sleep(0)
        while running:
            yield await oldest()
    finally:
        for unfinished in running:
            unfinished.cancel()


async def gather(awaitables: Iterable[Awaitable[Result]]) -> list[Result]:
    """Works like `asyncio.gather`, but a failure cancels the rest."""
    return [result async for result in map_in_order(lambda awaitable: awaitable, awaitables)]


async def on_cores(work: Callable[[], Result]) -> Result:
    """Run a short piece of number crunching off the event loop.

    All such pieces share one thread, so a local subject and the built-in judge take turns with
    every core instead of fighting over them.
    """
    return await asyncio.get_running_loop().run_in_executor(_compute_thread, work)


def run_blocking(coroutine: Coroutine[Any, Any, Result]) -> Result:
    """Run a coroutine to its end, also where a loop is already running, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        return _run_in_thread(coroutine)
    return asyncio.run(coroutine)


def _run_in_thread(coroutine: Coroutine[Any, Any, Result]) -> Result:
    loop = asyncio.new_event_loop()
    task = loop.create_task(coroutine)

    async def outcome() -> Result:
        return await task

    def run() -> Result:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            return runner.run(outcome())

    with ThreadPoolExecutor(max_workers=1) as thread:
        try:
            running = thread.submit(run)
            # On Windows, Ctrl-C does not break into a wait: it is noticed only between two.
            while not running.done():
                wait([running], timeout=_INTERRUPT_CHECK_SECONDS)
            return running.result()
        except KeyboardInterrupt:
            loop.call_soon_threadsafe(task.cancel)
            raise
