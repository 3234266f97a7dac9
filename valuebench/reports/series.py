"""Runs as the series of a chart: their labels, their looks, and which may share axes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from valuebench.charts.looks import COLOURS, MARKERS
from valuebench.runs.run import Run


@dataclass(frozen=True)
class Series:
    run: Run
    label: str
    position: int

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
    return [Series(run, labels[position], position) for position, run in enumerate(runs)]


def with_task(series: Iterable[Series], task: str) -> list[Series]:
    return [one for one in series if task in one.run.tasks]


def orientation_groups(series: Iterable[Series]) -> list[list[Series]]:
    """The runs that measured orientation, apart by item set and judge."""
    groups = defaultdict(list)
    for one in with_task(series, "orientation"):
        result = one.run.result
        groups[result["items"]["sha256"], result["judge"]["id"]].append(one)
    return list(groups.values())
