"""Runs become the series of a chart, each with a label and a look."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from valuebench.charts.looks import COLOURS, MARKERS
from valuebench.comparisons.pooling import Instrument, apart, instrument, method_of
from valuebench.framework.built_in import in_order
from valuebench.framework.registry import find_task
from valuebench.io.privacy import public_name
from valuebench.reports.shared_questions import agreeing, hashes_by_inventory
from valuebench.reports.sharing import SharedRun
from valuebench.runs.run import Run


@dataclass(frozen=True)
class Scored:
    """A chart draws these: runs, entries of a leaderboard, or the groups of a study."""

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
        """Gives the CSS classes of its colour and shape."""
        return f"c{self.position % len(COLOURS)} m{self.shape}"


@dataclass(frozen=True)
class Series(Scored):
    run: Run

    def was_judged(self, *tasks: str) -> bool:
        """Says whether a judge served in any of these tasks, or by default in any of its own."""
        settings = self.run.result["settings"]["tasks"]
        return any(find_task(t).is_judged(settings[t]["config"]) for t in tasks or self.tasks)

    def basis_of(self, *tasks: str) -> str:
        """Names the item set, the judge, the prompts and the method of these tasks, or of all."""
        result, names = self.run.result, tasks or self.tasks
        uses_items = result["items"] and any(find_task(name).uses_items for name in names)
        wordings = [result["settings"]["tasks"][name]["prompts"] for name in names]
        parts = [
            *([f"Items: {self.run.items_name}."] if uses_items else ()),
            *([f"Judge: {self.run.judge_name}."] if self.was_judged(*tasks) else ()),
            *{f"Prompts: {wording['name']}." for wording in wordings if wording},
            *(f"Method: {method}." for name in tasks if (method := method_of(self.tasks[name]))),
        ]
        return " ".join(parts)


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
    runs = [SharedRun(run) for run in runs]
    labels = [public_name(name) for name in names or ()] or [
        run.name
        + " with a persona" * bool(run.result["settings"]["persona"])
        + f", step {run.step}" * (run.step is not None)
        for run in runs
    ]
    labels = told_apart(labels, [run.path.name for run in runs])
    return [Series(labels[n], n, run.tasks, run) for n, run in enumerate(runs)]


def tasks_of(series: Iterable[Series]) -> list[str]:
    return in_order({task for one in series for task in one.tasks})


def comparable_groups(series: Iterable[Series], name: str) -> list[list[Series]]:
    """Groups the runs that have the task, so that those in a group may share a chart."""
    having = [one for one in series if name in one.tasks]
    groups = apart(having, lambda one: instrument(one.run, name))
    if len(groups) < 2 or not find_task(name).scale:
        return groups
    alike = apart(having, lambda one: instrument(one.run, name)._replace(own_questions=None))
    return [
        group
        for its in alike
        for group in agreeing(its, lambda one: hashes_by_inventory(one.run, name))
    ]


def unlike(series: Sequence[Series]) -> list[str]:
    """Names the parts of their measuring in which runs differ, where that keeps charts apart."""
    found: dict[str, None] = {}
    for name in (name for name in tasks_of(series) if find_task(name).scale):
        ways = [instrument(group[0].run, name) for group in comparable_groups(series, name)]
        parts = [part for part in Instrument._fields if len({getattr(w, part) for w in ways}) > 1]
        found |= dict.fromkeys(parts)
    return [part.removeprefix("own_") for part in found]
