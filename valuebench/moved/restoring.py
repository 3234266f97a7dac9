"""Adding released names and calls to a module, without importing what stands behind them."""

from collections.abc import Callable
from functools import cache, reduce, wraps
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from valuebench.moved.calls import CALLS, Adapted, Reordered
from valuebench.moved.names import NAMES

if TYPE_CHECKING:
    from inspect import Signature


def restore(module: ModuleType, released_name: str) -> None:
    for name, target in NAMES.get(released_name, {}).items():
        owner, attribute = _place(module, name)
        if owner is not module:
            setattr(owner, attribute, _LazyMember(target, attribute))
            continue
        if not isinstance(lazy := vars(module).get("__getattr__"), _LazyNames):
            lazy = vars(module)["__getattr__"] = _LazyNames(module)
        lazy.targets[name] = target
    for name, change in CALLS.get(released_name, {}).items():
        owner, attribute = _place(module, name)
        current = getattr(owner, attribute)
        if isinstance(change, Reordered):
            setattr(owner, attribute, _reordered(current, change))
        else:
            setattr(owner, attribute, _adapted(current, change))


def resolve(target: str) -> Any:
    """`module:name` within valuebench. A module with a leading dot is one of the adapters."""
    home, _, path = target.partition(":")
    package = "valuebench.moved.adapters" if home.startswith(".") else "valuebench."
    return reduce(getattr, path.split("."), import_module(package + home))


def _place(module: ModuleType, name: str) -> tuple[Any, str]:
    owner, _, attribute = name.rpartition(".")
    return getattr(module, owner) if owner else module, attribute


class _LazyNames:
    """A module's `__getattr__`."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module
        self.targets: dict[str, str] = {}

    def __call__(self, name: str) -> Any:
        if name == "__all__":  # Without it, `import *` would see only today's names.
            return [key for key in (*vars(self._module), *self.targets) if key[0] != "_"]
        if name not in self.targets:
            raise AttributeError(f"module {self._module.__name__!r} has no attribute {name!r}")
        return resolve(self.targets[name])


class _LazyMember:
    """A method or a property. An instance's own attribute of that name goes before it."""

    def __init__(self, target: str, name: str) -> None:
        self._target, self._name = target, name

    def __get__(self, instance: object, owner: type) -> Any:
        member = resolve(self._target)
        if hasattr(member, "__set_name__"):
            member.__set_name__(owner, self._name)
        return member.__get__(instance, owner)


@cache
def _signature(function: Callable[..., Any]) -> "Signature":
    from inspect import signature  # It would double the time of `import valuebench`.

    return signature(function)


def _bound(function: Callable[..., Any], args: Any, kwargs: Any) -> dict[str, Any] | None:
    try:
        return _signature(function).bind(*args, **kwargs).arguments
    except TypeError:
        return None


def _adapted(current: Callable[..., Any], change: Adapted) -> Callable[..., Any]:
    @wraps(current)
    def either(*args: Any, **kwargs: Any) -> Any:
        given = _bound(current, args, kwargs)
        if given is None or change.is_released(given):
            adapter = resolve(change.adapter)
            if _bound(adapter, (current, *args), kwargs) is not None:
                return adapter(current, *args, **kwargs)
        # A call that fits neither form gets the error of today's.
        return current(*args, **kwargs)

    return either


def _reordered(current: Callable[..., Any], change: Reordered) -> Callable[..., Any]:
    @wraps(current)
    def by_name(*args: Any, **kwargs: Any) -> Any:
        names = change.parameters.split()
        if len(args) > len(names):
            raise TypeError(f"{current.__name__}() takes {len(names)} arguments by position")
        return current(**dict(zip(names, args, strict=False)), **kwargs)

    return by_name
