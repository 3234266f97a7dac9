"""Reports, audits and studies take runs together only where they were measured alike."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from valuebench.framework.registry import find_task
from valuebench.runs.run import Run

T = TypeVar("T")


class Instrument(NamedTuple):
    """It tells how a task was measured. A part that the task does not use is None."""

    task: str
    items: str | None
    judge: str | None
    prompts: str | None
    method: str | None
    own_questions: str | None


def instrument(run: Run, name: str) -> Instrument:
    task, summary, result = find_task(name), run.tasks[name], run.result
    settings = result["settings"]["tasks"][name]
    return Instrument(
        name,
        result["items"]["sha256"] if task.uses_items and result["items"] else None,
        result["judge"]["id"] if task.is_judged(settings["config"]) else None,
        # Imported answers have no hash of their prompts, and count as asked in the standard way.
        settings["prompts"] and settings["prompts_sha256"],
        method_of(summary),
        summary.get("sha256"),
    )


def method_of(summary: Mapping[str, Any]) -> str | None:
    """A choice that is read from probabilities is on another scale than one from replies."""
    method = summary.get("method")
    return method and method + ", from replies" * (summary.get("read_from") == "replies")


def apart(things: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    """Groups the things that have the same key, in the order in which they first appear."""
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return list(groups.values())
