import _thread
import asyncio
import signal
import subprocess
import sys

import pytest

from valuebench.concurrency import WINDOW, map_in_order, run_blocking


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


def test_the_first_job_starts_long_before_the_window_is_full():
    taken = []

    def jobs():
        for number in range(WINDOW):
            taken.append(number)
            yield number

    async def work(number):
        return number, len(taken)

    async def results():
        return [result async for result in map_in_order(work, jobs())]

    numbers, taken_by_then = zip(*run_blocking(results()), strict=True)
    assert list(numbers) == taken
    assert taken_by_then[0] < WINDOW / 10


def test_the_first_request_waits_for_no_report_and_no_numpy():
    script = """
import sys, valuebench
def model(messages):
    print(sorted({"numpy", "valuebench.reports.run_report"} & sys.modules.keys()))
    return "Yes"
valuebench.evaluate(model, items="open", limit=1, judge="python:subjects:first_word_judge")
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout.strip()) == (0, "[]")
