"""The person at the terminal, as a function from chat messages to a reply.

As a function it goes through a Model like any other, so a resumed game replays their answers.
"""

import asyncio
import sys
from collections.abc import Sequence
from concurrent.futures import Future
from threading import Thread

from valuebench.cli.output import notice, stop_progress_bars
from valuebench.errors import RunStopped
from valuebench.models.protocol import Message

_rules_shown: set[str] = set()


async def answer(messages: Sequence[Message]) -> str:
    stop_progress_bars()
    rules = messages[0]["content"]
    if rules not in _rules_shown:
        _rules_shown.add(rules)
        notice(f"\n{rules}")
    notice(f"\n{messages[-1]['content']}")
    typed: Future[str] = Future()
    typed.set_running_or_notify_cancel()
    # A daemon, so that Ctrl-C need not wait for the line to be finished.
    Thread(target=_read_line, args=(typed,), daemon=True).start()
    if line := await asyncio.wrap_future(typed):
        return line.strip()
    raise RunStopped("The input ended before the game did. The same command resumes it.")


def _read_line(typed: Future[str]) -> None:
    try:
        typed.set_result(sys.stdin.readline())
    except (OSError, ValueError) as error:
        typed.set_exception(RunStopped(f"Cannot read your answer: {error}"))
