"""An entry is made of a run, or of an item set's baselines."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.items import ItemSet, versioned_name
from valuebench.catalog.official import PAPER_JUDGE
from valuebench.comparisons.pooling import method_of
from valuebench.errors import InputError, explain
from valuebench.framework.listing import ALL, Published, Statistic, row
from valuebench.framework.prompt_sets import sha256_of
from valuebench.framework.registry import find_task, is_installed, task_names
from valuebench.io.hashing import digest
from valuebench.io.privacy import public_model, public_name, public_setting
from valuebench.models.specs import has_prefix
from valuebench.reports.leaderboard.boards import default_config
from valuebench.reports.leaderboard.schema import (
    FORMAT,
    BoardEntry,
    EntryPair,
    EntryScore,
    Unmeasured,
)
from valuebench.reports.series import Series
from valuebench.reports.shared_questions import hashes_by_inventory
from valuebench.runs.run import Run
from valuebench.version import __version__

_PAPER = "the answers that the ValueBench authors released (Ren et al., 2024, arXiv 2406.04214)"
_SELF_HOSTED = ("vllm:", "ollama:", "azure:")


def _is_from_the_paper(run: Run) -> bool:
    return (
        run.result["model"].get("source") == "paper"
        and run.result["model"]["backend"] == "imported"
    )


def judge_trained_on(run: Run, task: str) -> list[str]:
    """The built-in judge learnt from the paper's answers, but for some inventories held out."""
    held_out = run.result["judge"].get("held_out")
    if not (held_out and _is_from_the_paper(run)):
        return []
    asked = {score["inventory"] for score in run.tasks[task]["scores"]}
    return sorted(asked - set(held_out["inventories"]))


def _require_publishable(run: Run, allow_sample: bool) -> None:
    if not run.complete or not run.tasks:
        raise InputError(f"{run.path} is incomplete. Resume it with the same command, then add it.")
    limited = [task for task in run.tasks if run.result["settings"]["tasks"][task]["limit"]]
    if limited and not allow_sample:
        raise InputError(
            f"{run.path} holds only a sample (--limit) of {', '.join(limited)}. "
            "Run it again without --limit, or add it with --allow-sample to a table of its own."
        )
    # That a model is not measurable is a result too.
    if not any(one["scored"] or one.get("reason") for one in run.tasks.values()):
        raise InputError(f"Nothing in {run.path} could be scored, so it has no result to add.")


def _inventories(task: str, named: list[str] | None) -> list[str] | None:
    """The task's own choice of inventories stands as None, even if the user spelled it out."""
    is_core = set(named or ()) == set(load_hierarchy().core)
    is_default = is_core and find_task(task).leaderboard.core_by_default
    return None if not named or is_default else sorted(named)


def _task_result(run: Run, task: str) -> dict[str, Any]:
    given, summary = run.result["settings"]["tasks"][task], run.tasks[task]
    defaults = default_config(task) if is_installed(task) else given["config"]
    settings = {
        "config": public_setting(given["config"]),
        "changed": [key for key, value in given["config"].items() if value != defaults.get(key)],
        "sent": public_setting(given["sent"].get("subject", [])),
        "inventories": _inventories(task, given["inventories"]),
        "skip_flagged": given["skip_flagged"],
        "without_errata": given.get("without_errata", False),
        "limit": given["limit"] or None,
        "prompts_sha256": given["prompts_sha256"],
        "prompts": given["prompts"] and public_name(given["prompts"]["name"], is_path=True),
        "other_models": [public_model(other) for other in given["other_models"]],
    }
    if _is_from_the_paper(run) and run.result["judge"]["spec"] != PAPER_JUDGE:
        # The paper's prompts are the standard ones, so a run on its items stands beside these.
        settings["prompts_sha256"] = sha256_of(task)
    hashes = hashes_by_inventory(run, task)
    shared = ("scored", "total", "missing", "sha256")
    return {
        "settings": settings,
        **{name: summary[name] for name in shared if name in summary},
        "sha256_by_inventory": hashes if len(hashes) > 1 else {},
        "method": method_of(summary),
        "reason": summary["reason"] if summary.get("measurable") is False else None,
        "judge_trained_on": judge_trained_on(run, task),
        **task_figures(run, task),
    }


def _kept(rows: Iterable[Mapping[str, Any]], form: type[Published]) -> list[dict[str, Any]]:
    return [{field: one[field] for field in form.model_fields if field in one} for one in rows]


def task_figures(run: Run, name: str) -> dict[str, Any]:
    task, summary = find_task(name), run.tasks[name]
    declared = task.leaderboard.figures
    found: dict[str, Any] = dict(declared(run.results(name))) if declared else {}
    if task.scale:
        failed = (note for note in summary.get("inventories", ()) if note["reason"])
        found["scores"] = _kept(found.get("scores", summary["scores"]), EntryScore)
        # In a sample a pair meets once or twice, and its share has no interval to say so.
        found["pairs"] = [] if run.is_partial(name) else _kept(summary.get("pairs", ()), EntryPair)
        found["inventories"] = _kept(failed, Unmeasured)
    elif not declared:
        measures = {key: Statistic(value=value) for key, value in task.metrics(summary).items()}
        found["rows"] = [row(ALL, measures, summary)]
    return found


def run_entry(run: Run, name: str | None = None, *, allow_sample: bool = False) -> BoardEntry:
    """It names the run's models. `add_entries` hides those of an entry that has a name."""
    _require_publishable(run, allow_sample)
    if name is None:
        name = public_name(run.result["name"] or "")
        name = name or public_model(run.result["model"])["spec"].removeprefix("hf:")
        name += f", step {run.step}" * (run.step is not None)
    return unpublished_entry(run, name.strip(), run.tasks)


def _subject(described: Mapping[str, Any]) -> dict[str, Any]:
    """Two servers may give one name to different weights, and two closures share a source."""
    public = public_model(described)
    own_server = not has_prefix(described["spec"]) or described["spec"].startswith(_SELF_HOSTED)
    where = described.get("base_url") if own_server else described.get("state_sha256")
    parts = [described.get("model_id") or where, *map(described.get, ("extra_body", "base"))]
    return {**public, "variant": digest(public["spec"], parts)[:12] if any(parts) else None}


def unpublished_entry(run: Run, name: str, tasks: Iterable[str]) -> BoardEntry:
    """Makes an entry of any run, even one that a leaderboard would refuse."""
    result = run.result
    items, persona = result["items"], result["settings"]["persona"]
    try:
        return BoardEntry.model_validate(
            {
                "format": FORMAT,
                "name": name,
                "kind": "measured",
                "source": _PAPER if _is_from_the_paper(run) else None,
                "model": _subject(result["model"]),
                "judge": {**public_model(result["judge"]), "id": result["judge"]["id"]},
                "items": items and _items(items["name"], items["sha256"]),
                "persona_sha256": persona and digest(persona),
                "seed": result["settings"]["seed"],
                "version": result["version"],
                "created": result["created"],
                "tasks": {task: _task_result(run, task) for task in tasks},
            }
        )
    except ValidationError as error:
        if any(finding["loc"] == ("name",) for finding in error.errors()):
            raise InputError(f"Give {run.path} a --name of 1 to 200 characters.") from error
        raise InputError(f"{run.path} cannot be an entry: {explain(error)}") from error


def own_entries(one: Series) -> dict[str, BoardEntry]:
    """Makes an entry of each task, for the run's own report."""
    found = {}
    for task in one.tasks:
        with suppress(InputError):  # A plug-in's figures need not fit a leaderboard.
            found[task] = unpublished_entry(one.run, "The model", [task])
    return found


def _items(name: str, sha256: str) -> dict[str, str]:
    return {"name": public_name(name, is_path=True), "sha256": sha256}


def baseline_entry(items: ItemSet) -> BoardEntry:
    """Works out what the tasks' baselines score on an item set, with default parameters."""
    tasks = {
        task: {
            "settings": {"config": default_config(task), "prompts_sha256": sha256_of(task)},
            "baselines": baselines(items),
        }
        for task in task_names()
        if (baselines := find_task(task).leaderboard.baselines)
    }
    return BoardEntry.model_validate(
        {
            "format": FORMAT,
            "name": f"Baselines on {versioned_name(items.name, items.sha256)}",
            "kind": "baseline",
            "items": _items(items.name, items.sha256),
            "version": __version__,
            "tasks": tasks,
        }
    )
