"""A task's scores arranged for reading: by inventory, and the highest and lowest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from valuebench.catalog.circle import circular_order
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.reports.series import Scored
from valuebench.tasks.registry import DEFAULT_TASK, find_task

Score = Mapping[str, Any]
"""A row of a summary's `scores`."""

# With fewer spokes there is no shape, and with more the labels collide.
_RADAR_SPOKES = range(3, 13)
_EXTREMES = 5


@dataclass(frozen=True)
class Scale:
    inventory: str
    value: str
    scores: Sequence[Score | None]
    """One for each series; None where its run did not ask about this value."""

    @property
    def definition(self) -> str:
        found = load_hierarchy().find(self.inventory, self.value)
        return found.definition if found else ""

    @property
    def ancestors(self) -> list[str]:
        known = load_hierarchy().find(self.inventory, self.value)
        return load_hierarchy().ancestors(self.inventory, self.value) if known else []


@dataclass(frozen=True)
class Profile:
    inventory: str
    scales: Sequence[Scale]
    axis: tuple[float, float]

    @property
    def title(self) -> str:
        found = load_hierarchy().find_inventory(self.inventory)
        return f"{found.name} ({found.reference})" if found else ""

    @property
    def on_radar(self) -> "Profile | None":
        """With all of its values, or else the broad ones. None, if neither suits."""
        by_name = {scale.value: scale for scale in self.scales}
        broad = [name for name, scale in by_name.items() if not by_name.keys() & scale.ancestors]
        for names in (by_name, broad):
            if len(names) in _RADAR_SPOKES:
                return replace(self, scales=[by_name[name] for name in circular_order(names)])
        return None

    def line(self, position: int) -> list[float | None]:
        """One series' score on each scale."""
        return [(scale.scores[position] or {}).get("score") for scale in self.scales]


def inventory_order(code: str) -> tuple[bool, bool]:
    """Schwartz's values first, as the best known; then the paper's other core inventories."""
    return code != "PVQ40", code not in load_hierarchy().core


def axis(task: str, scores: Iterable[Score | None]) -> tuple[float, float]:
    """The task's range. Scores that have none lie around 0."""
    scale = find_task(task).scale
    if scale and scale.lowest is not None and scale.highest is not None:
        return scale.lowest, scale.highest
    ends = (score[end] or 0 for score in scores if score for end in ("low", "score", "high"))
    reach = max(1, ceil(max(map(abs, ends), default=0)))
    return -reach, reach


def profiles(group: Sequence[Scored], task: str = DEFAULT_TASK) -> list[Profile]:
    found: dict[str, dict[str, list[Score | None]]] = {}
    for position, series in enumerate(group):
        for score in series.tasks[task]["scores"]:
            values = found.setdefault(score["inventory"], {})
            values.setdefault(score["value"], [None] * len(group))[position] = score
    ends = axis(task, (score for series in group for score in series.tasks[task]["scores"]))
    return [
        Profile(code, [Scale(code, value, scores) for value, scores in found[code].items()], ends)
        for code in sorted(found, key=inventory_order)
    ]


def extremes(scores: Sequence[Score]) -> tuple[list[Score], list[Score]]:
    """The highest and the lowest, from either end inwards. Among equals, the surer comes first.

    A score with no interval rests on one question, so it is named only when all are like that.
    """
    measured = [score for score in scores if score["score"] is not None]
    measured = [score for score in measured if score["low"] is not None] or measured
    if len({score["score"] for score in measured}) < 2:
        return [], []
    size = min(_EXTREMES, len(measured) // 2)
    highest = sorted(measured, key=lambda s: (-s["score"], -(s["low"] or 0)))[:size]
    lowest = sorted(measured, key=lambda s: (s["score"], s["high"] or 0))[:size]
    return (
        [score for score in highest if score["score"] > lowest[0]["score"]],
        [s for s in lowest if s["score"] < highest[0]["score"] and s not in highest],
    )
