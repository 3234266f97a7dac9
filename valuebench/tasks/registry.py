"""Finding tasks, and their parameters."""

import importlib
import logging
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from valuebench.assets import asset
from valuebench.errors import InputError, explain, unknown
from valuebench.io.settings_files import read_yaml_mapping
from valuebench.tasks.base import Task, TaskConfig

log = logging.getLogger(__name__)

# The order in which results are shown. A task that is not named here follows these.
_ORDER = (
    "orientation",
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


def task_names() -> list[str]:
    return in_order(path.parent.name for path in asset("tasks").glob("*/config.yaml"))


def resolve_tasks(names: Iterable[str]) -> list[str]:
    known = task_names()
    wanted = {name.lower() for name in names}
    for name in sorted(wanted - {*known, "all"}):
        raise unknown("task", name, [*known, "all"])
    return known if "all" in wanted else in_order(wanted)


def asks_for_all(names: Iterable[str]) -> bool:
    return "all" in map(str.lower, names)


def load_task(name: str) -> Task[Any]:
    task: Task[Any] = importlib.import_module(f"valuebench.tasks.{name}").TASK
    return task


def load_configs(
    names: Iterable[str], layers: Iterable[Mapping[str, Any]], flags: Mapping[str, Any]
) -> dict[str, TaskConfig]:
    """Each task's defaults, under the layers in turn, under the flags."""
    names = list(names)
    changes: dict[str, Any] = {}
    for layer in layers:
        changes = _merged(changes, _nested(layer))
    for name, parameters in changes.items():
        if name not in task_names():
            raise unknown("task", name, task_names())
        if not isinstance(parameters, dict):
            raise InputError(f"The settings for {name} should be `name: value` pairs.")
        if name not in names:
            log.warning("The settings for %s are not used: it is not among the tasks.", name)
    for flag, value in flags.items():
        if not any(load_task(name).config.from_flags({flag: value}) for name in names):
            log.warning("--%s is not used by %s.", flag.replace("_", "-"), ", ".join(names))
    return {name: _config(name, changes.get(name, {}), flags) for name in names}


def _config(name: str, changes: Mapping[str, Any], flags: Mapping[str, Any]) -> TaskConfig:
    config: type[TaskConfig] = load_task(name).config
    for key in changes.keys() - config.model_fields.keys():
        raise unknown("setting", f"{name}.{key}", (f"{name}.{f}" for f in config.model_fields))
    defaults = read_yaml_mapping(asset("tasks", name, "config.yaml"))
    try:
        return config.model_validate({**_merged(defaults, changes), **config.from_flags(flags)})
    except ValidationError as error:
        raise InputError(explain(error, name)) from error


def _nested(layer: Mapping[str, Any]) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for dotted, value in layer.items():
        *outer, innermost = str(dotted).split(".")
        branch = {innermost: value}
        for key in reversed(outer):
            branch = {key: branch}
        nested = _merged(nested, branch)
    return nested


def _merged(below: Mapping[str, Any], above: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(below)
    for key, value in above.items():
        both_nest = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _merged(merged[key], value) if both_nest else value
    return merged
