"""One subject's results from several run folders, read as one run."""

from collections.abc import Sequence
from typing import Any

from valuebench.runs.run import Run


class JoinedRun(Run):
    """The parts have one subject, persona, seed, judge and item set, and different tasks."""

    def __init__(self, parts: Sequence[Run]) -> None:
        super().__init__(parts[0].path)
        self._part_by_task = {task: part for part in parts for task in part.tasks}
        for task, part in self._part_by_task.items():
            self.result["tasks"][task] = part.tasks[task]
            self.result["settings"]["tasks"][task] = part.result["settings"]["tasks"][task]
            self.result["items"] = self.result["items"] or part.result["items"]
            if "judge" in part.result["settings"]["tasks"][task]["sent"]:
                self.result["judge"] = part.result["judge"]
        self.result["complete"] = all(part.complete for part in parts)

    def records(self, task: str | None = None) -> list[Any]:
        part = self._part_by_task.get(task := task or self.main_task)
        return part.records(task) if part else super().records(task)


def joined(parts: Sequence[Run]) -> list[Run]:
    """Makes one run of the parts, unless `auto` gave them different items."""
    item_sets = {part.result["items"]["sha256"] for part in parts if part.result["items"]}
    return [JoinedRun(parts)] if len(item_sets) <= 1 else list(parts)
