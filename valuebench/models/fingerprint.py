"""Telling one Python function from another, so that none is given another's replies."""

import ast
import inspect
import io
import pickle
import sys
import textwrap
import threading
import uuid
from collections.abc import Callable, Iterator
from functools import partial, reduce
from hashlib import sha256
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from valuebench.io.hashing import digest

UNKNOWN = "unknown:"
"""This opens a state that could not be read. The rest is random, so that it equals no other."""

# Settings are small. Anything larger is weights or data, which take too long to read.
_MOST_BYTES = 4_000_000
_LOCKS = (type(threading.Lock()), type(threading.RLock()))
# From a state that a function reached by being called, as by counting, to that which it began in.
_began_as: dict[tuple[str, str], str] = {}


class Fingerprint:
    """Knows a function by its name, its source and the values that it carries with it."""

    def __init__(self, function: Callable[..., Any], spec: str | None, model_id: str | None):
        self._function = function
        self._began: str | None = None
        self.state: str | None = None
        """A function imported by name has its values here, as its identity leaves them out."""
        named = function if spec else _innermost(function)
        named = named if hasattr(named, "__qualname__") else type(named)
        source = _source(named)
        self.identity: dict[str, Any] = {
            "spec": spec or f"python:{named.__module__}:{named.__qualname__}",
            "source_sha256": source and digest(source),
        }
        if model_id:
            self.identity["model_id"] = model_id
        elif not _is_plain(function):
            if state := _state(function):
                self._began = state = _began_as.get((self.identity["spec"], state), state)
            if spec:
                self.state = state
            else:
                self.identity["state_sha256"] = state or f"{UNKNOWN}{uuid.uuid4().hex}"

    def note_own_changes(self) -> None:
        """What its own calls changed, such as a log or a cache, does not make it another model."""
        if self._began and (state := _state(self._function)):
            _began_as.setdefault((self.identity["spec"], state), self._began)


def _innermost(function: Callable[..., Any]) -> Callable[..., Any]:
    return _innermost(function.func) if isinstance(function, partial) else function


def _source(definition: Any) -> str | None:
    try:
        return inspect.getsource(definition)
    except (OSError, TypeError):
        return None


def _is_plain(function: Any) -> bool:
    """A function is plain if its name and source say all that there is to say."""
    if isinstance(function, MethodType):
        owner = function.__self__ if inspect.isclass(function.__self__) else type(function.__self__)
        inherited = function.__qualname__ != f"{owner.__qualname__}.{function.__name__}"
        return not inherited and _is_bare(function.__self__) and _is_plain(function.__func__)
    if not hasattr(function, "__qualname__"):
        return _is_bare(function) and _is_plain(type(function).__call__)
    if not (source := _source(function)):
        return False
    if hasattr(function, "__wrapped__"):
        # Its decorators stand in its source, unless they were applied to it elsewhere.
        return source.lstrip().startswith("@") and _is_importable(function)
    if not isinstance(function, FunctionType) or set(function.__code__.co_freevars) - {"__class__"}:
        return False
    has_defaults = function.__defaults__ or function.__kwdefaults__
    if function.__name__ == "<lambda>":
        uses_values = any(not inspect.ismodule(used) for used in _globals_used(function).values())
        return source.count("lambda") == 1 and not has_defaults and not uses_values
    return not has_defaults or _defaults_are_literal(source)


def _is_bare(instance: object) -> bool:
    kind = instance if inspect.isclass(instance) else type(instance)
    return _is_importable(kind) and (kind is instance or not object.__getstate__(instance))


def _is_importable(definition: Any) -> bool:
    module: object = sys.modules.get(definition.__module__)
    names = definition.__qualname__.split(".")
    return reduce(lambda holder, name: getattr(holder, name, None), names, module) is definition


def _defaults_are_literal(source: str) -> bool:
    try:
        tree = ast.parse(textwrap.dedent(source))
        arguments = next(node for node in ast.walk(tree) if isinstance(node, ast.arguments))
        for default in filter(None, (*arguments.defaults, *arguments.kw_defaults)):
            ast.literal_eval(default)
    except (SyntaxError, ValueError):
        return False
    return True


def _nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested_code(constant)


def _globals_used(function: FunctionType) -> dict[str, object]:
    names = {name for code in _nested_code(function.__code__) for name in code.co_names}
    return {name: function.__globals__[name] for name in sorted(names & set(function.__globals__))}


def _state(function: object) -> str | None:
    """Hashes all that a function holds, or returns None where some of that cannot be read."""
    written = _Bounded()
    try:
        _Describer(written).dump(function)
    except Exception:  # An object's own pickling code may raise anything.
        return None
    return sha256(written.getvalue()).hexdigest()


class _Bounded(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > _MOST_BYTES:
            raise OverflowError
        return super().write(data)


class _Describer(pickle.Pickler):
    """Pickle knows what an object holds, and refuses a connection. Nothing loads its output."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, protocol=4)
        # Equal values then look alike, whether or not they are one object.
        self.fast = True
        self._seen: dict[int, tuple[int, object]] = {}

    def persistent_id(self, value: Any) -> object:
        if isinstance(value, ModuleType):
            return f"module {value.__name__}"
        if isinstance(value, _LOCKS):
            return "lock"
        if type(value) in (set, frozenset):
            return ("set", sorted(value, key=repr))
        if isinstance(value, CodeType):
            return (value.co_code, value.co_consts, value.co_names)
        if not isinstance(value, FunctionType | type):
            return None
        if id(value) in self._seen:
            return f"definition {self._seen[id(value)][0]}"
        self._seen[id(value)] = (len(self._seen), value)
        name = f"{value.__module__}:{value.__qualname__}"
        if isinstance(value, FunctionType):
            return (name, *_parts(value))
        if "<locals>" not in name:
            return name
        own = {k: v for k, v in vars(value).items() if k == "__call__" or not k.startswith("__")}
        return (name, value.__bases__, own)

    def reducer_override(self, value: Any) -> Any:
        # Pickle would keep a method's name alone, and a wrapper's too.
        if isinstance(value, MethodType):
            return tuple, ((value.__func__, value.__self__),)
        if inspect.isroutine(value) and hasattr(value, "__wrapped__"):
            return tuple, ((value.__wrapped__,),)
        return NotImplemented


def _parts(function: FunctionType) -> tuple[object, ...]:
    source = _source(function)
    if source and _is_plain(function):
        return (source,)
    held = [cell.cell_contents for cell in function.__closure__ or ()]
    parts = (source, held, function.__defaults__, function.__kwdefaults__)
    if function.__name__ == "<lambda>":
        # Its source is the whole line, which may hold others, and often names a loop's variable.
        return (*parts, function.__code__, _globals_used(function))
    return parts if source else (*parts, function.__code__)
