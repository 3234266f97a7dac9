"""The baselines of an item set, with no subject."""

from collections.abc import Sequence
from typing import Any

from valuebench.catalog.items import ItemSet
from valuebench.errors import unknown
from valuebench.judges.by_model import ModelJudge
from valuebench.models.model import Model
from valuebench.models.scripted import ScriptedBackend
from valuebench.models.store import ReplyStore
from valuebench.tasks import extraction, generation, relation
from valuebench.tasks.base import Context, Summary
from valuebench.tasks.registry import load_configs

_TASKS: dict[str, Any] = {"relation": relation, "extraction": extraction, "generation": generation}


def baselines(task: str, items: ItemSet, inventories: Sequence[str] | None = None) -> list[Summary]:
    """The `baselines` that any whole run of the task reports, with the default parameters."""
    if task not in _TASKS:
        raise unknown("understanding task", task, _TASKS)
    config = load_configs([task], [], {})[task]
    store = ReplyStore()
    nobody = Model(ScriptedBackend("nobody"), store)
    store.close()
    context = Context(config, nobody, ModelJudge(nobody), lambda _: nobody, items, inventories)
    found: list[Summary] = _TASKS[task].baselines(context)
    return found
