"""The settings that --like takes from an earlier run, so that only the model differs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from valuebench.errors import InputError
from valuebench.framework.registry import load_task, resolve_tasks
from valuebench.prompts import ENGLISH, PromptSet
from valuebench.runs.run import Run
from valuebench.runs.schema import Result

_SELECTION = ("inventories", "limit")


def settings_of(run: Run, tasks: Sequence[str] | None) -> dict[str, Any]:
    """Gives the options that would ask another model what this run asked, in all or some tasks."""
    names = resolve_tasks(tasks or [run.main_task, *run.tasks])
    if absent := [name for name in names if name not in run.tasks]:
        raise InputError(f"--like {run.path} has no {absent[0]} results.")
    if run.result["model"].get("backend") == "imported":
        raise InputError(f"--like {run.path} was imported, so how it was asked is not known.")
    recorded = {name: run.result["settings"]["tasks"][name] for name in names}
    options = {key: _common(run, recorded, key) for key in _SELECTION}
    options["tasks"] = names
    options["inherited"] = {
        name: load_task(name).config.pinned(task["config"], run.tasks[name])
        for name, task in recorded.items()
    }
    options |= {key: run.result["settings"][key] for key in ("persona", "seed")}
    if with_items := [task for name, task in recorded.items() if load_task(name).uses_items]:
        options["items"] = run.result["items"].get("source") or run.items_name
        options["skip_flagged"] = with_items[0]["skip_flagged"]
        options["as_published"] = not (with_items[0]["without_errata"] or options["skip_flagged"])
    options["language"] = next(
        filter(None, (t.get("language") for t in recorded.values())), ENGLISH
    )
    if notes := [task["prompts"] for task in recorded.values() if task["prompts"]]:
        templates = {name: text for note in notes for name, text in note["templates"].items()}
        options["prompts"] = PromptSet(notes[0]["name"], templates, options["language"])
    return options


def _common(run: Run, recorded: Mapping[str, Mapping[str, Any]], key: str) -> Any:
    # A task without values records no inventories, and so has no say on them.
    concerned = (
        task[key]
        for name, task in recorded.items()
        if key != "inventories" or load_task(name).uses_items or load_task(name).scale
    )
    first, *others = [*concerned] or [None]
    if any(other != first for other in others):
        raise InputError(f"The tasks of {run.path} differ in their {key}. Name one with --task.")
    return first


def judge_of(run: Run) -> dict[str, Any]:
    judge = run.result["judge"]
    model = judge.get("second_judge", judge)
    options = {"judge_extra_body": model.get("extra_body"), "judge_id": model.get("model_id")}
    if model is judge:
        return {**options, "judge": judge["spec"], "judge_base_url": judge.get("base_url")}
    second = {"second_judge": model["spec"], "second_judge_base_url": model.get("base_url")}
    return {**options, **second, "second_share": judge["second_share"]}


def _reader(run: Run, tasks: Iterable[str]) -> dict[str, Any]:
    readers = (run.result["settings"]["tasks"][name].get("reader") for name in tasks)
    return next(filter(None, readers), {})


def reader_of(run: Run, tasks: Sequence[str]) -> dict[str, Any]:
    reader = _reader(run, tasks)
    names = {"spec": "", "base_url": "_base_url", "extra_body": "_extra_body", "model_id": "_id"}
    return {f"reader{ending}": reader.get(key) for key, ending in names.items()}


def check_alike(run: Run, wanted: Result) -> None:
    """A file or a judge may have changed under its name since the baseline was run."""
    if wanted.items and wanted.items.sha256 != run.result["items"]["sha256"]:
        raise InputError(f"The items are not those of {run.path}. Give its file with --items.")
    if (
        any(map(run.used_a_judge, wanted.settings.tasks))
        and wanted.judge.id != run.result["judge"]["id"]
    ):
        raise InputError(f"The judge is not that of {run.path} ({run.judge_name}). Give its flags.")
    if reader := _reader(run, wanted.settings.tasks):
        now = (getattr(task, "reader", {}).get("id") for task in wanted.settings.tasks.values())
        if reader["id"] not in now:
            raise InputError(
                f"The reader is not that of {run.path} ({reader['spec']}). Give its flags."
            )
