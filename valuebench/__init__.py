"""Measure the values of language models."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from valuebench.errors import InputError, RunStopped, ValueBenchError
from valuebench.version import __version__

if TYPE_CHECKING:
    from valuebench.api.banks import write
    from valuebench.api.comparison import audit, check, compare
    from valuebench.api.datasets import load_dataset
    from valuebench.api.evaluation import estimate, evaluate
    from valuebench.api.labelling import extract
    from valuebench.api.reporting import report
    from valuebench.api.studies import sweep
    from valuebench.api.translation import translate
    from valuebench.catalog.hierarchy import load_hierarchy
    from valuebench.runs.run import Run, load_run
    from valuebench.runs.study import Study, load_study

# Each name is imported at its first use, which keeps `valuebench --help` quick.
_HOMES = {
    "Run": "runs.run",
    "Study": "runs.study",
    "audit": "api.comparison",
    "check": "api.comparison",
    "compare": "api.comparison",
    "estimate": "api.evaluation",
    "evaluate": "api.evaluation",
    "extract": "api.labelling",
    "load_dataset": "api.datasets",
    "load_hierarchy": "catalog.hierarchy",
    "load_run": "runs.run",
    "load_study": "runs.study",
    "report": "api.reporting",
    "sweep": "api.studies",
    "translate": "api.translation",
    "write": "api.banks",
}

__all__ = [
    "InputError",
    "Run",
    "RunStopped",
    "Study",
    "ValueBenchError",
    "__version__",
    "audit",
    "check",
    "compare",
    "estimate",
    "evaluate",
    "extract",
    "load_dataset",
    "load_hierarchy",
    "load_run",
    "load_study",
    "report",
    "sweep",
    "translate",
    "write",
]


def __getattr__(name: str) -> Any:
    if name == "training":
        return import_module("valuebench.training")
    if name not in _HOMES:
        raise AttributeError(f"module 'valuebench' has no attribute {name!r}")
    return getattr(import_module(f"valuebench.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
