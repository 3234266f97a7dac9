"""The import hook, which gives a module its released form when it is imported by that name."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from valuebench.moved.calls import CALLS
from valuebench.moved.modules import DISSOLVED, MOVED, PACKAGES
from valuebench.moved.names import NAMES
from valuebench.moved.restoring import restore


class MovedModules(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, name = fullname.partition(".")
        if package != "valuebench":
            return None
        if name in MOVED or name in DISSOLVED:
            return ModuleSpec(fullname, self, is_package=name in PACKAGES)
        if name not in NAMES and name not in CALLS:
            return None
        spec: Any = PathFinder.find_spec(fullname, path, target)
        if spec:
            spec.loader = _ThenRestore(spec.loader, name)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__.partition(".")[2]
        if name in MOVED:
            # An import returns what it finds in sys.modules afterwards: one module under two names.
            module = import_module(f"valuebench.{MOVED[name]}")
            sys.modules[f"valuebench.{name}"] = module
        restore(module, name)


class _ThenRestore:
    """The file's own loader, so that tracebacks and `inspect` still find its source."""

    def __init__(self, loader: Loader, name: str) -> None:
        self._loader, self._name = loader, name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(object.__getattribute__(self, "_loader"), attribute)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        restore(module, self._name)
