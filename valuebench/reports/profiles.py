"""A task's scores are arranged by inventory and value, for charts and tables to draw."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Any, Generic, TypeVar

from valuebench.catalog import portrait
from valuebench.catalog.circle import circular_order
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.framework.registry import find_task
from valuebench.prose import listing_of
from valuebench.reports.series import Scored
from valuebench.reports.terms import sentence
from valuebench.stats.records import group_by

Score = Mapping[str, Any]
"""A score is a row of a summary's `scores`."""
SeriesT = TypeVar("SeriesT", bound=Scored)

# With fewer spokes there is no shape, and with more the labels collide.
_RADAR_SPOKES = range(3, 13)
# A chart with more lines than these is a tangle.
_MOST_TOLD_APART = 7
_TRAINED = (
    "The judge was trained on the answers of {} to {}, so it rates those more as GPT-4 Turbo does "
    "than it rates another model's."
)


@dataclass(frozen=True)
class ValueRow:
    inventory: str
    value: str
    scores: list[Score | None]
    """Each series has a score, or None if it was not asked about this value.

    A score's `absence` holds the words that stand in place of a null.
    """
    children: Sequence[str] = ()
    """A parent value that was not asked about itself is the mean of these."""

    @property
    def counted(self) -> list[str]:
        """Names the values whose records its score rests on."""
        return [f"{self.inventory}/{name}" for name in self.children or [self.value]]

    @property
    def definition(self) -> str:
        # Value Portrait's items were keyed to that questionnaire's values.
        code = "PVQ40" if self.inventory == portrait.INVENTORY else self.inventory
        found = load_hierarchy().find(code, self.value)
        return found.definition if found else ""

    @property
    def ancestors(self) -> list[str]:
        known = load_hierarchy().find(self.inventory, self.value)
        return load_hierarchy().ancestors(self.inventory, self.value) if known else []


@dataclass(frozen=True)
class InventoryProfile:
    inventory: str
    scales: Sequence[ValueRow]
    overlay: "Overlay[Any]"
    parents: Sequence[ValueRow]

    @property
    def notes(self) -> list[str]:
        trained = [
            one.label
            for one in self.overlay.series
            if self.inventory in one.tasks[self.overlay.task].get("judge_trained_on", ())
        ]
        return [_TRAINED.format(listing_of(trained), self.inventory)] if trained else []

    def pairs(self, series: Scored) -> dict[tuple[str, str], Mapping[str, Any]]:
        """Gives how far each value was taken over each other, in a task that measures that."""
        pairs = series.tasks[self.overlay.task].get("pairs", ())
        return {(p["value_a"], p["value_b"]): p for p in pairs if p["inventory"] == self.inventory}

    @property
    def is_ranked(self) -> bool:
        return any(score and score.get("rank") for scale in self.scales for score in scale.scores)

    @property
    def title(self) -> str:
        found = load_hierarchy().find_inventory(self.inventory)
        return f"{found.name} ({found.reference})" if found else ""

    @property
    def on_radar(self) -> "InventoryProfile | None":
        """Keeps all of its values, or else the broad ones, if their number suits a radar."""
        by_name = {scale.value: scale for scale in self.scales}
        broad = [name for name, scale in by_name.items() if not by_name.keys() & scale.ancestors]
        for names in (by_name, broad):
            if len(names) in _RADAR_SPOKES:
                return replace(self, scales=[by_name[name] for name in names])
        return None

    def line(self, position: int) -> list[float | None]:
        """Gives one series' score on each scale."""
        return [(scale.scores[position] or {}).get("score") for scale in self.scales]


def inventory_order(code: str) -> tuple[bool, bool]:
    """Puts Schwartz's values first, as the best known, and then the other core inventories."""
    return code != "PVQ40", code not in load_hierarchy().core


def reach(rows: Sequence[Score], field: str) -> float:
    """Finds a round number that holds each row's figure and interval, on either side of 0."""
    farthest = max(
        (abs(row.get(end) or 0) for row in rows for end in ("low", field, "high")), default=0
    )
    return ceil(2 * farthest) / 2 if 0 < farthest < 2 else max(1, ceil(farthest))


@dataclass(frozen=True)
class Overlay(Generic[SeriesT]):
    """These series were measured alike in one task, so their scores may share axes."""

    series: Sequence[SeriesT]
    task: str

    @property
    def is_crowded(self) -> bool:
        return len(self.series) > _MOST_TOLD_APART

    @cached_property
    def axis(self) -> tuple[float, float]:
        """Gives the task's range, or one around 0 for scores that have none."""
        scale = find_task(self.task).scale
        is_relative = any(one.tasks[self.task].get("relative") for one in self.series)
        if scale and scale.lowest is not None and scale.highest is not None and not is_relative:
            return scale.lowest, scale.highest
        own, rest = (
            [row for one in part for row in one.tasks[self.task]["scores"]]
            for part in (self.series[:1], self.series[1:])
        )
        if self.is_crowded:  # One of so many would stretch the axis with its widest interval.
            rest = [{"score": row["score"]} for row in rest]
        widest = reach([*own, *rest], "score")
        return -widest, widest

    @property
    def not_measurable(self) -> list[str]:
        """Gives a sentence for each series and reason."""
        return [
            f"{one.label} is not measurable on {listing_of(note['inventory'] for note in notes)}, "
            f"and has no scores there. {sentence(why)}"
            for one in self.series
            for (why,), notes in group_by(self._failed(one), "reason").items()
        ]

    @cached_property
    def profiles(self) -> list[InventoryProfile]:
        """Gives a profile of each inventory in which any of the series is measurable."""
        values, parents = self._rows("scores"), self._rows("rollups")
        found = []
        for code in sorted(values, key=inventory_order):
            asked = (score for row in values[code].values() for score in row.scores if score)
            if all(score["absence"] == "not measurable" for score in asked):
                continue
            rows = [values[code][name] for name in circular_order(values[code])]
            above = [*parents[code].values()]
            found.append(InventoryProfile(code, rows, self, above))
        return found

    def _failed(self, series: Scored) -> list[Mapping[str, Any]]:
        return [note for note in series.tasks[self.task].get("inventories", ()) if note["reason"]]

    def _rows(self, field: str) -> dict[str, dict[str, ValueRow]]:
        found: dict[str, dict[str, ValueRow]] = defaultdict(dict)
        for position, one in enumerate(self.series):
            failed = {note["inventory"] for note in self._failed(one)}
            for score in one.tasks[self.task].get(field, ()):
                code, value = score["inventory"], score["value"]
                blank = ValueRow(code, value, [None] * len(self.series), score.get("children", ()))
                absence = "not measurable" if code in failed else "missing"
                found[code].setdefault(value, blank).scores[position] = {
                    **score,
                    "absence": absence,
                }
        return found
