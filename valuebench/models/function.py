"""The back end for a user's Python function."""

import asyncio
import importlib
import inspect
import json
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial, reduce
from pathlib import Path
from typing import Any

from valuebench.errors import InputError, ValueBenchError
from valuebench.models.api_replies import text_in
from valuebench.models.fingerprint import Fingerprint
from valuebench.models.protocol import Backend, BackendOptions, Reply, Request
from valuebench.models.tool_calls import whole_message

ChatFunction = Callable[..., Any]
"""It takes the messages, and perhaps `tools`, and gives or awaits a text or a whole message."""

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
        self._usual_arguments: dict[str, Any] = {}
        with suppress(ValueError):  # Some built-in callables have no signature.
            parameters = inspect.signature(function).parameters
            if tools := parameters.get("tools"):
                self.takes_tools = True
                self._usual_arguments = {"tools": None} if tools.default is tools.empty else {}
            elif any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
                self.takes_tools = None
        # A plain function is not assumed to be thread-safe.
        self.concurrency = options.concurrency or (_ASYNC_CONCURRENCY if self._is_async else 1)
        self._threads = ThreadPoolExecutor(self.concurrency)

    def identity(self) -> dict[str, Any]:
        return self._fingerprint.identity

    def describe(self) -> dict[str, Any]:
        state = {"state_sha256": self.state} if self.state else {}
        return {"backend": "function", **self.identity(), **state}

    async def generate(self, request: Request) -> Reply:
        tools = request.sampling.tools
        arguments = {"tools": json.loads(tools)} if tools else self._usual_arguments
        # The function gets a copy, so that it cannot change a conversation that goes on.
        call = partial(self._call, json.loads(json.dumps(request.messages)), arguments)
        try:
            loop = asyncio.get_running_loop()
            given = call() if self._is_async else await loop.run_in_executor(self._threads, call)
            if inspect.isawaitable(given):
                given = await given
        except ValueBenchError:
            raise
        except Exception as error:
            detail = f"{type(error).__name__}: {error}"
            return Reply(None, failure="function_error", detail=detail, transient=True)
        if given is None or isinstance(given, str):
            return Reply(given)
        # The clients of most providers give their messages as pydantic models.
        message = given.model_dump(exclude_none=True) if hasattr(given, "model_dump") else given
        is_message = isinstance(message, Mapping) and message.keys() & {"content", "tool_calls"}
        if self.takes_tools is False or not is_message:
            wanted = "a string" if self.takes_tools is False else "a string or a message"
            raise InputError(f"{self._spec} returned a {type(given).__name__}, not {wanted}.")
        calls = whole_message(message, request.seed) if tools else None
        return Reply(text_in(message.get("content")), message=calls)

    def _call(self, messages: list[Any], arguments: Mapping[str, Any]) -> Any:
        try:
            return self._function(messages, **arguments)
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
