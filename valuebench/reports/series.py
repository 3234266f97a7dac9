"""Runs as the series of a chart: their labels, their looks, and which may share axes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from valuebench.charts.looks import COLOURS, MARKERS
from valuebench.runs.run import Run
from valuebench.tasks.registry import find_task, in_order


@dataclass(frozen=True)
class Scored:
    """What a chart draws: a run, or an entry of a leaderboard."""

    label: str
    position: int
    tasks: Mapping[str, Mapping[str, Any]]

    @property
    def colour(self) -> str:
        return COLOURS[self.position % len(COLOURS)]

    @property
    def shape(self) -> int:
        return self.position % len(MARKERS)

    @property
    def look(self) -> str:
        """The CSS classes of its colour and shape."""
        return f"c{self.position % len(COLOURS)} m{self.shape}"


@dataclass(frozen=True)
class Series(Scored):
    run: Run

    @property
    def basis(self) -> str:
        """The item set and the judge, in words."""
        items = self.run.result["items"]
        return f"Items: {items['name'] if items else 'none'}. Judge: {self.run.judge_name}."


def told_apart(labels: Sequence[str], details: Sequence[str]) -> list[str]:
    """Labels that repeat get their detail, or a number where that repeats as well."""
    uses, detailed_uses = Counter(labels), Counter(zip(labels, details, strict=True))
    numbers: Counter[str] = Counter()
    told = []
    for label, detail in zip(labels, details, strict=True):
        numbers[label] += 1
        suffix = detail if detailed_uses[label, detail] == 1 else numbers[label]
        told.append(label if uses[label] == 1 else f"{label} ({suffix})")
    return told


def as_series(runs: Sequence[Run], names: Sequence[str] | None = None) -> list[Series]:
    """Runs of one model are told apart by their folders."""
    names = names or [
        run.name + " with a persona" * bool(run.result["settings"]["persona"]) for run in runs
    ]
    labels = told_apart(names, [run.path.resolve().name for run in runs])
    return [Series(labels[n], n, run.tasks, run) for n, run in enumerate(runs)]


def tasks_of(series: Iterable[Series]) -> list[str]:
    return in_order({task for one in series for task in one.tasks})


def comparable_groups(series: Iterable[Series], name: str) -> list[list[Series]]:
    """The runs that have the task, apart by item set, judge and method."""
    task, groups = find_task(name), defaultdict(list)
    for one in (one for one in series if name in one.tasks):
        items = task.uses_items and (one.run.result["items"] or {}).get("sha256")
        judge = task.rejudge and one.run.result["judge"]["id"]
        groups[items, judge, one.tasks[name].get("method")].append(one)
    return list(groups.values())
