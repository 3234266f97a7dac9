"""What scores depend on: the personas' traits, the model and the wording."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from statistics import fmean, stdev

import numpy as np

from valuebench.comparisons.study.panels import (
    OfScale,
    Panel,
    Where,
    profile,
    where_of,
)
from valuebench.runs.study import Cell, Trait
from valuebench.stats.groups import t_interval, variance_shares, welch_interval
from valuebench.stats.reliability import spearman
from valuebench.tasks.base import Scale
from valuebench.tasks.registry import find_task
from valuebench.tasks.scales.records import ScaleKey

MOST_GROUPS = 12
_FACTORS = ("model", "persona", "prompts")

Groups = dict[str, list[str]]
"""The personas of each group."""


class Mean(OfScale):
    mean: float
    low: float | None
    high: float | None
    sd: float | None
    raw: float | None
    respondents: int


class GroupMean(Mean):
    column: str
    group: str


class Difference(OfScale):
    """Group `b` less group `a`."""

    column: str
    a: str
    b: str
    difference: float
    low: float | None
    high: float | None
    raw: float | None
    """The difference on the survey's own scale."""


class Variance(OfScale):
    shares: dict[str, float] | None
    """Of each factor that varies, and of the `rest`. None where the scores do not vary."""
    personas: int


class Stability(Where):
    """Mean rank correlations over all pairs of wordings."""

    inventory: str
    value: str | None
    """That on which the personas are ranked. None where each persona's values are ranked."""
    rho: float | None
    lowest: float | None
    wordings: int


def groups_by(personas: Mapping[str, Mapping[str, Trait]], column: str) -> Groups:
    """A group for each entry. A number that takes many values, such as an age, gives thirds."""
    traits = {name: row[column] for name, row in personas.items() if row.get(column) is not None}
    numbers = {name: trait for name, trait in traits.items() if isinstance(trait, int | float)}
    groups: Groups = defaultdict(list)
    if len(numbers) < len(traits):
        for name, trait in traits.items():
            groups[str(trait)].append(name)
        return dict(sorted(groups.items()))
    distinct = sorted(set(numbers.values()))
    many = len(distinct) > min(MOST_GROUPS, max(3, len(numbers) // 2))
    tops = np.quantile([*numbers.values()], [1 / 3, 2 / 3, 1], method="lower") if many else distinct
    bands = defaultdict(list)
    for name in sorted(numbers, key=numbers.__getitem__):
        bands[np.searchsorted(tops, numbers[name])].append(name)
    for names in bands.values():
        ends = dict.fromkeys(str(numbers[name]) for name in (names[0], names[-1]))
        groups[" to ".join(ends)] = names
    return dict(groups)


def means(panel: Panel, among: Sequence[str] | None = None) -> Iterator[Mean]:
    ends = find_task(panel.where["task"]).scale or Scale()
    for scale, by_name in panel.scores.items():
        names = [name for name in among or by_name if name in by_name]
        if scores := [by_name[name] for name in names]:
            low, high = t_interval(scores, ends.lowest, ends.highest)
            raw = panel.raw.get(scale)
            yield {
                **panel.of(scale),
                "mean": fmean(scores),
                "low": low,
                "high": high,
                "sd": stdev(scores) if len(scores) > 1 else None,
                "raw": fmean(raw[name] for name in names) if raw else None,
                "respondents": len(scores),
            }


def group_means(panel: Panel, column: str, groups: Groups) -> list[GroupMean]:
    rows: list[GroupMean] = [
        {**mean, "column": column, "group": group}
        for group, names in groups.items()
        for mean in means(panel, names)
    ]
    position = {scale: number for number, scale in enumerate(panel.scores)}
    return sorted(rows, key=lambda row: position[row["inventory"], row["value"]])


def differences(panel: Panel, column: str, groups: Groups) -> Iterator[Difference]:
    """Only for a column with two groups: among more, some pair always differs."""
    for scale, scores in panel.scores.items() if len(groups) == 2 else ():
        a, b = ([name for name in names if name in scores] for names in groups.values())
        if a and b:
            first, second = groups
            low, high = welch_interval(*([scores[name] for name in names] for names in (a, b)))
            raw = panel.raw.get(scale)
            yield {
                **panel.of(scale),
                "column": column,
                "a": first,
                "b": second,
                "difference": _gap(scores, a, b),
                "low": low,
                "high": high,
                "raw": _gap(raw, a, b) if raw else None,
            }


def _gap(scores: Mapping[str, float], a: Sequence[str], b: Sequence[str]) -> float:
    return fmean(scores[name] for name in b) - fmean(scores[name] for name in a)


def variance(cells: Sequence[Cell]) -> Iterator[Variance]:
    """Over the personas that have a score under every model and wording, so that shares add up."""
    scores: dict[ScaleKey, dict[tuple[str, ...], float]] = defaultdict(dict)
    for cell in cells:
        for scale, score in profile(cell).items():
            scores[scale][tuple(cell.axes.get(axis, "") for axis in _FACTORS)] = score
    for (inventory, value), found in scores.items():
        models, personas, wordings = ([*dict.fromkeys(axis)] for axis in zip(*found, strict=True))
        personas = [p for p in personas if all(k in found for k in product(models, [p], wordings))]
        sizes = dict(zip(_FACTORS, map(len, (models, personas, wordings)), strict=True))
        varying = {factor: size for factor, size in sizes.items() if size > 1}
        if not personas or len(varying) < 2:
            continue
        grid = np.array([found[key] for key in product(models, personas, wordings)])
        shares = variance_shares(grid.reshape(list(varying.values())))
        yield {
            **where_of(cells[0]),
            "inventory": inventory,
            "value": value,
            "shares": None
            if shares is None
            else {**dict(zip(varying, shares, strict=True)), "rest": max(0, 1 - sum(shares))},
            "personas": len(personas),
        }


def stability(wordings: Sequence[Panel]) -> Iterator[Stability]:
    """For one model's panels, which differ only in their prompts."""
    of_personas: dict[tuple[str, str | None], list[float | None]] = defaultdict(list)
    for a, b in combinations(wordings, 2):
        of_values: dict[tuple[str, str], list[tuple[float, float]]] = defaultdict(list)
        for scale, first in a.scores.items():
            second = b.scores.get(scale, {})
            pairs = {name: (score, second[name]) for name, score in first.items() if name in second}
            if len(a.cells) > 2:
                of_personas[scale].append(spearman(list(pairs.values())))
            for name, pair in pairs.items():
                of_values[scale[0], name].append(pair)
        within = defaultdict(list)
        for (inventory, _), profiles in of_values.items():
            if (rho := spearman(profiles)) is not None:
                within[inventory].append(rho)
        for inventory, rhos in within.items():
            of_personas[inventory, None].append(fmean(rhos))
    for (inventory, value), found in of_personas.items():
        measured = [rho for rho in found if rho is not None]
        yield {
            **wordings[0].where,
            "prompts": None,
            "inventory": inventory,
            "value": value,
            "rho": fmean(measured) if measured else None,
            "lowest": min(measured, default=None),
            "wordings": len(wordings),
        }
