"""A sweep file, as the settings of each cell of its grid."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from valuebench.errors import InputError, explain
from valuebench.io.settings_files import read_yaml_mapping
from valuebench.runs.folder import folder_name
from valuebench.tasks.base import Listed
from valuebench.tasks.registry import asks_for_all, load_configs, resolve_tasks
from valuebench.workflows.settings import RunSettings

# A sweep file may use the flags' names too.
_SETTING_BY_FLAG = {"inventory": "inventories", "set": "overrides", "task": "tasks"}


class _Grid(BaseModel):
    """Any further key is an option of `eval`, for every cell."""

    model_config = ConfigDict(extra="allow")

    models: Listed[str | dict[str, Any]]
    personas: dict[str, str | None] | list[str | None] | None = None
    tasks: Listed[str] = Field(default=["orientation"])
    out: Path | None = None


@dataclass(frozen=True)
class Cell:
    settings: RunSettings
    subject: str
    """The model and the persona, as the file names them."""


@dataclass(frozen=True)
class Sweep:
    out: Path
    cells: dict[str, Cell]
    """By the name of the cell's folder."""
    all_tasks: bool


def read_sweep(path: Path, out: Path | None = None) -> Sweep:
    try:
        grid = _Grid.model_validate(_as_settings(read_yaml_mapping(path)))
        out = out or grid.out or Path("runs") / path.stem
        return Sweep(out, _cells(grid, out), asks_for_all(grid.tasks))
    except ValidationError as error:
        raise InputError(f"{path}: {explain(error)}") from error
    except InputError as error:
        raise InputError(str(error) if str(path) in str(error) else f"{path}: {error}") from error


def _as_settings(options: dict[Any, Any]) -> dict[str, Any]:
    settings = {}
    for key, value in options.items():
        name = str(key).strip().lower().replace("-", "_")
        if (name := _SETTING_BY_FLAG.get(name, name)) in settings:
            raise InputError(f"the setting {name} occurs twice, once as {key}.")
        settings[name] = value
    return settings


def _cells(grid: _Grid, out: Path) -> dict[str, Cell]:
    personas = grid.personas or {"": None}
    if isinstance(personas, list):
        personas = {f"persona{n}" if text else "": text for n, text in enumerate(personas, 1)}
    tasks = resolve_tasks(grid.tasks)
    cells = []
    for entry, (persona_name, persona), task in product(grid.models, personas.items(), tasks):
        own = _as_settings(entry) if isinstance(entry, dict) else {"model": entry}
        model_name = str(own.pop("name", None) or own.get("model"))
        name = "--".join(folder_name(part) for part in (model_name, persona_name, task) if part)
        options = {**(grid.model_extra or {}), **own, "tasks": [task], "out": out / name}
        settings = RunSettings.checked(**options | ({"persona": persona} if persona else {}))
        subject = f"{model_name} ({persona_name})" if persona_name else model_name
        cells.append((name, Cell(_for_one_task(settings, tasks), subject)))
    # Some file systems ignore letter case.
    for name, count in Counter(name.lower() for name, _ in cells).items():
        if count > 1:
            raise InputError(f"two cells would share the folder {name}. Give each model a `name`.")
    return dict(cells)


def _for_one_task(settings: RunSettings, tasks: list[str]) -> RunSettings:
    """Check every task's parameters now, and leave the cell only its own."""
    [task] = settings.tasks
    config = load_configs(tasks, settings.config_layers(), settings.task_flags())[task]
    own = {task: config.model_dump(mode="json")}
    unset = dict.fromkeys(settings.task_flags())
    return settings.model_copy(update={"config": own, "overrides": {}, **unset})
