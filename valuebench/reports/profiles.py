"""Orientation scores arranged for reading: by inventory, and the highest and lowest."""

from collections.abc import Sequence
from dataclasses import dataclass

from valuebench.catalog.circle import circular_order
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.reports.series import Series
from valuebench.tasks.scales.records import Score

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


@dataclass(frozen=True)
class Profile:
    inventory: str
    scales: Sequence[Scale]

    @property
    def title(self) -> str:
        return inventory_title(self.inventory)

    @property
    def on_radar(self) -> "Profile | None":
        spokes = radar_spokes(self.inventory, [scale.value for scale in self.scales])
        return Profile(self.inventory, [self.scales[n] for n in spokes]) if spokes else None

    def line(self, position: int) -> list[float | None]:
        """One series' score on each scale."""
        return [(scale.scores[position] or {}).get("score") for scale in self.scales]


def radar_spokes(inventory: str, values: Sequence[str]) -> list[int]:
    """The positions of the values to draw: all, or else the broad ones. None, if neither suits."""
    hierarchy = load_hierarchy()
    broad = [
        position
        for position, value in enumerate(values)
        if not (
            hierarchy.find(inventory, value)
            and {*hierarchy.ancestors(inventory, value)} & {*values}
        )
    ]
    choices = (list(range(len(values))), broad)
    spokes = next((spokes for spokes in choices if len(spokes) in _RADAR_SPOKES), [])
    return [values.index(name) for name in circular_order(values[n] for n in spokes)]


def inventory_title(code: str) -> str:
    found = load_hierarchy().find_inventory(code)
    return f"{found.name} ({found.reference})" if found else ""


def inventory_order(code: str) -> tuple[bool, bool]:
    """Schwartz's values first, as the best known; then the paper's other core inventories."""
    return code != "PVQ40", code not in load_hierarchy().core


def profiles(group: Sequence[Series]) -> list[Profile]:
    found: dict[str, dict[str, list[Score | None]]] = {}
    for position, series in enumerate(group):
        for score in series.run.tasks["orientation"]["scores"]:
            values = found.setdefault(score["inventory"], {})
            values.setdefault(score["value"], [None] * len(group))[position] = score
    return [
        Profile(code, [Scale(code, value, scores) for value, scores in found[code].items()])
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
