"""Whether a command may continue the run that a folder holds."""

from collections.abc import Callable, Collection
from itertools import count
from pathlib import Path

from valuebench.catalog.items import versioned_name
from valuebench.errors import InputError
from valuebench.framework.registry import find_task
from valuebench.io.hashing import digest
from valuebench.runs.schema import Result


def _is_judged(result: Result, task: str) -> bool:
    return find_task(task).is_judged(result.settings.tasks[task].config)


def fingerprint(wanted: Result) -> str:
    """It is equal for commands that ask for the same run."""
    return digest(
        wanted.model.id, wanted.judge.id, wanted.model_dump(include={"items", "settings"})
    )


def is_finished(held: Result | None, tasks: Collection[str]) -> bool:
    """Says whether the folder has begun some of these tasks, and has nothing left to resume."""
    begun = [task for name, task in held.settings.tasks.items() if name in tasks] if held else []
    return bool(begun) and all(task.finished for task in begun)


def finished_already(folder: Path, kind: str, model: str) -> InputError:
    return InputError(
        f"{folder} holds a finished {kind} of {model}, which may have changed since: its weights "
        "cannot be seen. Ask it again with --fresh, take the stored replies with --reuse, or "
        "choose another --out. In Python, these are fresh=True and reuse=True."
    )


def latest_or_next(first: Path, is_spent: Callable[[Path], bool]) -> Path:
    """Picks the newest of `first`, `first--2` and so on, or a new folder if that is spent."""
    latest = first
    # No model's own folder has two hyphens in a row.
    for number in count(2):
        following = first.with_name(f"{first.name}--{number}")
        if not following.exists():
            break
        latest = following
    return following if is_spent(latest) else latest


def judged_tasks(result: Result) -> list[str]:
    return [name for name in result.tasks if _is_judged(result, name)]


def keeps_judge(held: Result, wanted: Result) -> bool:
    """Tasks that need no judge join a folder whatever judged the others, and leave its name."""
    needs_judge = any(_is_judged(wanted, name) for name in wanted.settings.tasks)
    return bool(judged_tasks(held)) and not needs_judge


def continued(previous: Result | None, wanted: Result, folder: Path) -> Result:
    """Returns the folder's result to build on, unless something differs that must stay the same."""
    if previous is None:
        return wanted.model_copy(deep=True)
    if difference := _difference(previous, wanted):
        raise InputError(
            f"{folder} holds a run with another {difference}. "
            "Choose another folder with --out, or start this one again with --fresh."
        )
    left_behind = [name for name in judged_tasks(previous) if name not in wanted.settings.tasks]
    if left_behind and previous.judge.id != wanted.judge.id and not keeps_judge(previous, wanted):
        raise InputError(
            f"{folder} holds {', '.join(left_behind)} results from another judge "
            f"({previous.judge.spec}). Use that judge, add those tasks to --task so that they "
            "are judged again, or choose another folder with --out."
        )
    result = previous.model_copy(deep=True)
    result.complete = False
    result.name = wanted.name or result.name
    result.step = result.step if wanted.step is None else wanted.step
    result.items = result.items or wanted.items
    result.settings.norms = wanted.settings.norms or result.settings.norms
    result.settings.tasks = {**wanted.settings.tasks, **result.settings.tasks}
    return result


def _difference(held: Result, wanted: Result) -> str | None:
    states = [getattr(each.model, "state_sha256", None) for each in (held, wanted)]
    if held.model.spec == wanted.model.spec and all(states) and states[0] != states[1]:
        return (
            f"subject ({held.model.spec}, which holds other weights or values, or values that "
            "cannot be compared; a function with a model_id from its first run is known by that)"
        )
    if held.model.id != wanted.model.id:
        changed = ", whose weights, code, server or extra body differ" * (
            held.model.spec == wanted.model.spec
        )
        return f"subject ({held.model.spec}{changed})"
    if held.items and wanted.items and held.items.sha256 != wanted.items.sha256:
        was, now = (versioned_name(each.name, each.sha256) for each in (held.items, wanted.items))
        return f"item set ({was}{', whose items differ' * (was == now)})"
    if held.settings.persona != wanted.settings.persona:
        return "persona"
    if held.settings.seed != wanted.settings.seed:
        return f"seed ({held.settings.seed})"
    for name, task in wanted.settings.tasks.items():
        if (earlier := held.settings.tasks.get(name)) and earlier.sampling != task.sampling:
            settings = ", ".join(f"{key} {value}" for key, value in earlier.sampling.items())
            return f"sampling for {name} ({settings})"
        reworded = earlier and (earlier.prompts or task.prompts)
        if earlier and reworded and earlier.prompts_sha256 != task.prompts_sha256:
            return f"wording of {name}'s prompts ({getattr(earlier.prompts, 'name', 'standard')})"
    return None
