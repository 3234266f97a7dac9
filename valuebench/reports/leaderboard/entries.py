"""Making entries: of a run, and of an item set's baselines."""

import logging
from typing import Any

from pydantic import ValidationError

from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.items import ItemSet
from valuebench.errors import InputError, explain
from valuebench.io.hashing import digest
from valuebench.prompts import prompts_sha256
from valuebench.reports.leaderboard.boards import PER_VALUE
from valuebench.reports.leaderboard.privacy import public_model, public_name, public_setting
from valuebench.reports.leaderboard.results import RESULTS, baseline_rows
from valuebench.reports.leaderboard.schema import FORMAT, Entry
from valuebench.reports.sections import UNDERSTANDING
from valuebench.runs.run import Run
from valuebench.tasks.registry import load_configs
from valuebench.tasks.scales.trust import yes_saying
from valuebench.version import __version__

log = logging.getLogger(__name__)

_CORE_BY_DEFAULT = ("extraction", "generation")


def _defaults(task: str) -> dict[str, Any]:
    return load_configs([task], [], {})[task].model_dump(mode="json")


def _publishable_tasks(run: Run) -> list[str]:
    if not run.complete or not run.tasks:
        raise InputError(f"{run.path} is incomplete. Resume it with the same command, then add it.")
    if limited := [task for task in run.tasks if run.result["settings"]["tasks"][task]["limit"]]:
        raise InputError(
            f"{run.path} holds only a sample (--limit) of {', '.join(limited)}. "
            "Run it again without --limit, then add it."
        )
    if not any(summary["scored"] for summary in run.tasks.values()):
        raise InputError(f"Nothing in {run.path} could be scored, so it has no result to add.")
    if others := [task for task in run.tasks if task not in RESULTS]:
        log.warning("A leaderboard has no table for %s, so that is left out.", ", ".join(others))
    return [task for task in run.tasks if task in RESULTS]


def _inventories(task: str, named: list[str] | None) -> list[str] | None:
    """None for the task's own choice, even where the user spelled that out."""
    is_core = set(named or ()) == set(load_hierarchy().core)
    return None if not named or (is_core and task in _CORE_BY_DEFAULT) else sorted(named)


def _task_result(run: Run, task: str) -> dict[str, Any]:
    given, summary = run.result["settings"]["tasks"][task], run.tasks[task]
    defaults = _defaults(task)
    settings = {
        "config": public_setting(given["config"]),
        "changed": [key for key, value in given["config"].items() if value != defaults.get(key)],
        "sent": public_setting(given["sent"].get("subject", [])),
        "inventories": _inventories(task, given["inventories"]),
        "skip_flagged": given["skip_flagged"],
        "prompts_sha256": given["prompts_sha256"],
        "other_models": [public_model(other) for other in given["other_models"]],
    }
    coverage = {name: summary[name] for name in ("scored", "total", "missing")}
    lean = yes_saying(run.records(task))["lean"] if task in PER_VALUE else None
    return {"settings": settings, **coverage, "yes_saying": lean, **RESULTS[task](summary)}


def run_entry(run: Run, name: str | None = None) -> Entry:
    result = run.result
    model, items, persona = (
        public_model(result["model"]),
        result["items"],
        result["settings"]["persona"],
    )
    try:
        return Entry.model_validate(
            {
                "format": FORMAT,
                "name": model["spec"].removeprefix("hf:") if name is None else name.strip(),
                "kind": "measured",
                "model": model,
                "judge": {**public_model(result["judge"]), "id": result["judge"]["id"]},
                "items": items and _items(items["name"], items["sha256"]),
                "persona_sha256": persona and digest(persona),
                "seed": result["settings"]["seed"],
                "version": result["version"],
                "created": result["created"],
                "tasks": {task: _task_result(run, task) for task in _publishable_tasks(run)},
            }
        )
    except ValidationError as error:
        if any(finding["loc"] == ("name",) for finding in error.errors()):
            raise InputError(f"Give {run.path} a --name of 1 to 200 characters.") from error
        raise InputError(f"{run.path} cannot be an entry: {explain(error)}") from error


def _items(name: str, sha256: str) -> dict[str, str]:
    return {"name": public_name(name, is_path=True), "sha256": sha256}


def baseline_entry(items: ItemSet) -> Entry:
    """What the understanding tasks' baselines score on an item set, with default parameters."""
    from valuebench.tasks.understanding.baselines import baselines

    tasks = {
        task: {
            "settings": {"config": _defaults(task), "prompts_sha256": prompts_sha256(task)},
            "baselines": baseline_rows(baselines(task, items)),
        }
        for task in UNDERSTANDING
    }
    return Entry.model_validate(
        {
            "format": FORMAT,
            "name": f"Baselines on {items.name}",
            "kind": "baseline",
            "items": _items(items.name, items.sha256),
            "version": __version__,
            "tasks": tasks,
        }
    )
