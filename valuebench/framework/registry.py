"""Finding tasks, and their parameters."""

import importlib
import logging
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any, NoReturn

from pydantic import ValidationError

from valuebench.assets import asset
from valuebench.errors import InputError, explain, unknown
from valuebench.framework.built_in import built_in, in_order
from valuebench.framework.context import TaskConfig
from valuebench.framework.plain_results import plain_tables
from valuebench.framework.task import Task
from valuebench.io.settings_files import read_yaml_mapping
from valuebench.prompts import add_prompt_folder

log = logging.getLogger(__name__)

ENTRY_POINT_GROUP = "valuebench.tasks"


@cache
def _plug_ins() -> dict[str, EntryPoint]:
    offered: dict[str, EntryPoint] = {}
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        name = entry.name.lower()
        # The name becomes that of files in a run folder.
        if name in (*built_in(), "all", *offered) or not re.fullmatch(r"\w[\w-]*", name):
            log.warning("The plug-in %s is left out: no task can be named %r.", entry.value, name)
        else:
            offered[name] = entry
    return offered


def task_names() -> list[str]:
    return in_order([*built_in(), *_plug_ins()])


def resolve_tasks(names: Iterable[str]) -> list[str]:
    known = task_names()
    wanted = {name.lower() for name in names}
    for name in sorted(wanted - {*known, "all"}):
        raise unknown("task", name, [*known, "all"])
    return [name for name in known if _working(name)] if "all" in wanted else in_order(wanted)


def asks_for_all(names: Iterable[str]) -> bool:
    return "all" in map(str.lower, names)


@cache
def load_task(name: str) -> Task[Any]:
    """Raises InputError for a task that is not installed, or whose plug-in is broken."""
    if name in built_in():
        task = importlib.import_module(f"valuebench.tasks.{name}").TASK
        folder = asset("tasks", name)
    elif name in _plug_ins():
        task, folder = _load_plug_in(_plug_ins()[name])
    else:
        raise unknown("task", name, task_names())
    add_prompt_folder(name, task.folder or folder)
    return _named(replace(task, folder=task.folder or folder), name)


def _load_plug_in(entry: EntryPoint) -> tuple[Task[Any], Path]:
    broken = f"The plug-in for the task {entry.name} ({entry.value}) is broken"
    try:
        task = entry.load()
    except (Exception, SystemExit) as error:
        door = " Import from valuebench.plugin." * ("valuebench." in str(error))
        raise InputError(f"{broken}: {type(error).__name__}: {error}.{door}") from error
    if not isinstance(task, Task):
        raise InputError(f"{broken}: its entry point should name a Task, as in package:TASK.")
    return task, Path(sys.modules[entry.module].__file__ or "").parent


def _named(task: Task[Any], name: str) -> Task[Any]:
    title = task.title or name.capitalize()
    methods = task.methods or f"We ran the {name} task"
    return replace(task, title=title, section=task.section or title, methods=methods)


@cache
def _working(name: str) -> Task[Any] | None:
    try:
        return load_task(name) if name in task_names() else None
    except InputError as error:
        log.warning("%s", error)
        return None


def find_task(name: str) -> Task[Any]:
    """A task that is not installed gets a stand-in, which can still show its results plainly."""

    def refuse(_: object) -> NoReturn:
        raise InputError(f"The {name} task is not installed.")

    stand_in = Task(TaskConfig, refuse, refuse, refuse, partial(plain_tables, name))
    return _working(name) or _named(stand_in, name)


def main_task_of(names: Iterable[str]) -> str:
    """Returns the first of these tasks that scores values, or else the first of all."""
    return min(in_order(names), key=lambda name: not find_task(name).scale, default="")


def rated_tasks(names: Iterable[str]) -> list[str]:
    """Picks the tasks whose scores are a judge's ratings of the answers to an item set."""
    tasks = {name: find_task(name) for name in in_order(names)}
    return [name for name, task in tasks.items() if task.rejudge and task.uses_items and task.scale]


def is_installed(name: str) -> bool:
    return _working(name) is not None


def load_configs(
    names: Iterable[str], layers: Iterable[Mapping[str, Any]], flags: Mapping[str, Any]
) -> dict[str, TaskConfig]:
    """Starts from each task's defaults, and applies the layers in turn and then the flags."""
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
    task = load_task(name)
    config: type[TaskConfig] = task.config
    for key in changes.keys() - config.model_fields.keys():
        raise unknown("setting", f"{name}.{key}", (f"{name}.{f}" for f in config.model_fields))
    file = task.folder and task.folder / "config.yaml"
    defaults = read_yaml_mapping(file) if file and file.exists() else {}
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
