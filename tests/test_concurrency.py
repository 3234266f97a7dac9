import _thread
import asyncio
import signal

import pytest

from valuebench.concurrency import run_blocking


def test_a_run_inside_a_notebook_can_be_interrupted(request):
    """`interrupt_main` is how a notebook interrupts on Windows: it wakes no waiting thread."""
    reached = []
    # A shell starts a job in the background with interrupts ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))

    async def run():
        await asyncio.sleep(0.2)
        _thread.interrupt_main()
        await asyncio.sleep(10)
        reached.append("the end")

    async def cell():
        with pytest.raises(KeyboardInterrupt):
            run_blocking(run())

    loop = asyncio.new_event_loop()
    loop.run_until_complete(cell())
    loop.close()
    assert not reached
