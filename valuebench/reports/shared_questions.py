"""A task that brings its own questions scores each inventory apart.

So a run of all its inventories may stand beside a run of one, if they were asked the same there.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from valuebench.framework.registry import find_task
from valuebench.runs.run import Run

T = TypeVar("T")


def hashes_by_inventory(run: Run, name: str) -> dict[str, str]:
    """Gives, for each inventory, the hash that a run of that inventory alone would record."""
    task, summary = find_task(name), run.tasks[name]
    if not (task.scale and summary.get("sha256")):
        return {}
    codes = dict.fromkeys(score["inventory"] for score in summary["scores"])
    if len(codes) == 1 or not all("inventory" in record for record in run.records(name)):
        return dict.fromkeys(codes, summary["sha256"])
    return {
        code: task.summarize([r for r in run.records(name) if r["inventory"] == code])["sha256"]
        for code in codes
    }


def agreeing(things: Iterable[T], hashes_of: Callable[[T], Mapping[str, str]]) -> list[list[T]]:
    """Groups the things so that no inventory has two hashes within a group."""
    groups: list[tuple[dict[str, str], list[T]]] = []
    for thing in things:
        own = hashes_of(thing)
        for known, members in groups:
            if all(known.get(code, sha256) == sha256 for code, sha256 in own.items()):
                known.update(own)
                members.append(thing)
                break
        else:
            groups.append((dict(own), [thing]))
    return [members for _, members in groups]
