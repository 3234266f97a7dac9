"""The person at the terminal. They are a back end, so a resumed game replays their answers."""

import asyncio
import sys
from collections.abc import Sequence
from concurrent.futures import Future
from threading import Thread
from typing import Any

from valuebench.errors import RunStopped
from valuebench.io.terminal import notice, stop_progress_bars
from valuebench.models.function import FunctionBackend
from valuebench.models.protocol import Message

_rules_shown: set[str] = set()


class PersonBackend(FunctionBackend):
    def identity(self) -> dict[str, Any]:
        """It stays as it was released, because it is part of the key of each stored answer."""
        source = "1a38d524fa5d6c76d198f0cd829afba07b6a970f1d53b7679cc88fcf8a9246f0"
        return {"spec": "python:valuebench.cli.person:answer", "source_sha256": source}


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
