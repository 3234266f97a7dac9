"""The back end for a user's Python function."""

import asyncio
import importlib
import inspect
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from pathlib import Path
from typing import Any

from valuebench.errors import InputError, ValueBenchError
from valuebench.models.fingerprint import Fingerprint
from valuebench.models.protocol import Backend, BackendOptions, Reply, Request

ChatFunction = Callable[[list[Any]], str | Awaitable[str | None] | None]

_ASYNC_CONCURRENCY = 16


class FunctionBackend(Backend):
    billed = True
    reports_cut_off = False

    def __init__(
        self, function: ChatFunction, options: BackendOptions, spec: str | None = None
    ) -> None:
        self._function = function
        self._fingerprint = Fingerprint(function, spec, options.model_id)
        self._spec = self._fingerprint.identity["spec"]
        self.state = self._fingerprint.state
        self._is_async = inspect.iscoroutinefunction(function)
        # A plain function is not assumed to be thread-safe.
        self.concurrency = options.concurrency or (_ASYNC_CONCURRENCY if self._is_async else 1)
        self._threads = ThreadPoolExecutor(self.concurrency)

    def identity(self) -> dict[str, Any]:
        return self._fingerprint.identity

    def describe(self) -> dict[str, Any]:
        state = {"state_sha256": self.state} if self.state else {}
        return {"backend": "function", **self.identity(), **state}

    async def generate(self, request: Request) -> Reply:
        messages = [dict(message) for message in request.messages]
        try:
            if self._is_async:
                text = self._function(messages)
            else:
                loop = asyncio.get_running_loop()
                text = await loop.run_in_executor(self._threads, self._call, messages)
            if inspect.isawaitable(text):
                text = await text
        except ValueBenchError:
            raise
        except Exception as error:
            detail = f"{type(error).__name__}: {error}"
            return Reply(None, failure="function_error", detail=detail, transient=True)
        if text is not None and not isinstance(text, str):
            raise InputError(f"{self._spec} returned a {type(text).__name__}, not a string.")
        return Reply(text)

    def _call(self, messages: list[Any]) -> Any:
        try:
            return self._function(messages)
        except StopIteration as error:
            # A future cannot carry this one, and would never finish.
            raise RuntimeError("the function raised StopIteration") from error

    async def close(self) -> None:
        self._fingerprint.note_own_changes()
        self._threads.shutdown(wait=False, cancel_futures=True)


def import_function(target: str) -> ChatFunction:
    module, _, name = target.rpartition(":")
    if not module or not name:
        raise InputError(f"python:{target} should have the form python:module:function.")
    # `python -m valuebench` looks in the working folder; the `valuebench` script should as well.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        imported = importlib.import_module(module.removesuffix(".py"))
        function: object = reduce(getattr, name.split("."), imported)
    except Exception as error:
        raise InputError(f"Cannot load python:{target}: {type(error).__name__}: {error}") from error
    if not callable(function):
        raise InputError(f"python:{target} is not a function.")
    return function
