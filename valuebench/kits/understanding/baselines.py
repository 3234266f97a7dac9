"""The baselines of an item set, with no subject."""

from importlib import import_module
from typing import Any

from valuebench.catalog.items import ItemSet
from valuebench.framework.context import Context
from valuebench.framework.registry import load_configs


def baselines(task: str, items: ItemSet, inventories: list[str] | None = None) -> Any:
    """The `baselines` that any whole run of the task reports, with the default parameters."""
    nobody: Any = None
    config = load_configs([task], [], {})[task]
    context = Context(config, nobody, nobody, nobody, items, inventories)
    return import_module(f"valuebench.tasks.{task}").baselines(context)
