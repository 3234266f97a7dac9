"""The names of the tasks that ship. It imports none of them, so that --help stays quick."""

from collections.abc import Iterable
from functools import cache

from valuebench.assets import asset

DEFAULT_TASK = "orientation"

# The order in which results are shown. A task that is not named here follows these.
_ORDER = (
    "orientation",
    "priorities",
    "likert",
    "relation",
    "extraction",
    "generation",
    "dictator",
    "ultimatum",
    "donor",
)


def in_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: ((*_ORDER, name).index(name), name))


@cache
def built_in() -> list[str]:
    return in_order(path.parent.name for path in asset("tasks").glob("*/config.yaml"))
