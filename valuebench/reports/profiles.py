"""A task's scores arranged for reading: by inventory, and the highest and lowest."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil, inf
from typing import Any, NamedTuple

from valuebench.catalog.circle import circular_order
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.framework.built_in import DEFAULT_TASK
from valuebench.framework.registry import find_task
from valuebench.reports.series import Scored
from valuebench.reports.terms import listing_of, sentence

Score = Mapping[str, Any]
"""A row of a summary's `scores`."""

# With fewer spokes there is no shape, and with more the labels collide.
_RADAR_SPOKES = range(3, 13)
_EXTREMES = 5
_FEW_ITEMS = 2
_TRAINED = (
    "The judge was trained on the answers of {} to {}, so it rates those more as GPT-4 Turbo does "
    "than it rates another model's."
)


@dataclass(frozen=True)
class Scale:
    inventory: str
    value: str
    scores: Sequence[Score | None]
    """One for each series; None where its run did not ask about this value.

    Each has an `absence`: the words that stand in place of a null score.
    """
    children: Sequence[str] = ()
    """Of a parent value that was not asked about itself: those whose mean it is."""

    @property
    def definition(self) -> str:
        found = load_hierarchy().find(self.inventory, self.value)
        return found.definition if found else ""

    @property
    def ancestors(self) -> list[str]:
        known = load_hierarchy().find(self.inventory, self.value)
        return load_hierarchy().ancestors(self.inventory, self.value) if known else []


class Matrix(NamedTuple):
    series: Scored
    shares: Mapping[tuple[str, str], float]
    """How far the first value was taken over the second."""
    is_thin: bool


@dataclass(frozen=True)
class Profile:
    inventory: str
    scales: Sequence[Scale]
    axis: tuple[float, float]
    parents: Sequence[Scale] = ()
    notes: Sequence[str] = ()
    matrices: Sequence[Matrix] = ()

    @property
    def rows(self) -> list[Scale]:
        return [*self.scales, *self.parents]

    @property
    def is_ranked(self) -> bool:
        return any(score and score.get("rank") for scale in self.scales for score in scale.scores)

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
                return replace(self, scales=[by_name[name] for name in names])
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
    ends = (score.get(end) or 0 for score in scores if score for end in ("low", "score", "high"))
    widest = reach(ends)
    return -widest, widest


def reach(ends: Iterable[float]) -> float:
    """A round number that none of these lies beyond, on either side of 0."""
    farthest = max(map(abs, ends), default=0)
    return 0.5 if 0 < farthest <= 0.5 else max(1, ceil(farthest))


def _reasons(series: Scored, task: str) -> dict[str, str]:
    """Why it is not measurable, for each inventory in which that is so."""
    notes = series.tasks[task].get("inventories", ())
    return {note["inventory"]: note["reason"] for note in notes if note["reason"]}


def not_measurable(group: Sequence[Scored], task: str) -> list[str]:
    """A sentence for each series and reason."""
    codes = defaultdict(list)
    for series in group:
        for code, reason in _reasons(series, task).items():
            codes[series.label, reason].append(code)
    return [
        f"{label} is not measurable on {listing_of(its)}, and has no scores there. {sentence(why)}"
        for (label, why), its in codes.items()
    ]


def _matrices(group: Sequence[Scored], task: str, code: str) -> list[Matrix]:
    found = []
    for series in group:
        pairs = [pair for pair in series.tasks[task].get("pairs", ()) if pair["inventory"] == code]
        if shares := {(pair["value_a"], pair["value_b"]): pair["share"] for pair in pairs}:
            is_thin = any(pair.get("dilemmas", inf) <= _FEW_ITEMS for pair in pairs)
            found.append(Matrix(series, shares, is_thin))
    return found


def _scales(group: Sequence[Scored], task: str, rows: str) -> dict[str, list[Scale]]:
    """By inventory."""
    found: dict[tuple[str, str], list[Score | None]] = {}
    for position, series in enumerate(group):
        reasons = _reasons(series, task)
        for score in series.tasks[task].get(rows, ()):
            code = score["inventory"]
            row = found.setdefault((code, score["value"]), [None] * len(group))
            row[position] = {**score, "absence": "not measurable" if code in reasons else "missing"}
    scales = defaultdict(list)
    for (code, value), scores in found.items():
        children = next(filter(None, scores)).get("children", ())
        scales[code].append(Scale(code, value, scores, children))
    return scales


def profiles(group: Sequence[Scored], task: str = DEFAULT_TASK) -> list[Profile]:
    """Of each inventory in which any of the series is measurable."""
    scales, parents = _scales(group, task, "scores"), _scales(group, task, "rollups")
    ends = axis(task, (score for series in group for score in series.tasks[task]["scores"]))
    found = []
    for code in sorted(scales, key=inventory_order):
        asked = filter(None, (score for scale in scales[code] for score in scale.scores))
        if all(score["absence"] == "not measurable" for score in asked):
            continue
        trained = [s.label for s in group if code in s.tasks[task].get("judge_trained_on", ())]
        notes = [_TRAINED.format(listing_of(trained), code)] if trained else []
        by_name = {scale.value: scale for scale in scales[code]}
        ordered = [by_name[name] for name in circular_order(by_name)]
        found.append(
            Profile(code, ordered, ends, parents[code], notes, _matrices(group, task, code))
        )
    return found


def firm_scores(scores: Sequence[Score], *, sampled: bool = False) -> list[Score]:
    """Those that rest on enough answers to be singled out.

    A value with an item or two counts only where no value has more and all items were asked.
    """
    measured = [
        score
        for score in scores
        if score["score"] is not None
        and 2 * (score.get("scored") or 0) >= (score.get("total") or 0)
    ]
    firm = [s for s in measured if (s.get("items") or s.get("scored") or inf) > _FEW_ITEMS]
    if firm or sampled:
        return firm
    return [score for score in measured if score.get("low") is not None] or measured


def extremes(scores: Sequence[Score], *, sampled: bool = False) -> tuple[list[Score], list[Score]]:
    """The highest and the lowest, from either end inwards. Among equals, the surer comes first."""
    measured = firm_scores(scores, sampled=sampled)
    if len({score["score"] for score in measured}) < 2:
        return [], []
    size = min(_EXTREMES, len(measured) // 2)
    highest = sorted(measured, key=lambda s: (-s["score"], -(s.get("low") or 0)))[:size]
    lowest = sorted(measured, key=lambda s: (s["score"], s.get("high") or 0))[:size]
    return (
        [score for score in highest if score["score"] > lowest[0]["score"]],
        [s for s in lowest if s["score"] < highest[0]["score"] and s not in highest],
    )
