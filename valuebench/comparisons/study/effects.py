"""Scores may depend on the personas' traits, on the model and on the wording.

Each function yields the rows of one key of `audit --json`, which the manual describes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from statistics import fmean, stdev
from typing import Any

import numpy as np

from valuebench.catalog.traits import Trait
from valuebench.comparisons.people import points_of
from valuebench.comparisons.study.panels import Panel, on_shared_items
from valuebench.framework.registry import find_task
from valuebench.framework.task import Scale
from valuebench.kits.scales.records import ScaleKey
from valuebench.runs.study import Cell, scores_of
from valuebench.stats.groups import t_interval, variance_shares, welch_interval
from valuebench.stats.records import group_by
from valuebench.stats.reliability import spearman
from valuebench.tasks.likert.summary import raw_score

MOST_GROUPS = 12
_FACTORS = ("model", "persona", "prompts", "language")

Groups = dict[str, list[str]]
"""Each group's name leads to the names of its personas."""


def groups_by(personas: Mapping[str, Mapping[str, Trait]], column: str) -> Groups:
    """Each entry makes a group, but a number with many values, such as an age, gives thirds."""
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


def _over_items(panel: Panel, scale: ScaleKey) -> dict[str, Any]:
    grid = panel.grids.get(scale)
    used, asked = (int(grid.answered.sum()), len(grid.columns)) if grid else (None, None)
    return {**panel.of(scale), "items_used": used, "items_asked": asked}


def _mean(panel: Panel, scale: ScaleKey, names: Iterable[str]) -> dict[str, Any]:
    ends, cell = find_task(panel.where["task"]).scale or Scale(), next(iter(panel.cells.values()))
    scores = _scores(panel, scale, names)
    mean = fmean(scores) if scores else None
    low, high = t_interval(scores, ends.lowest, ends.highest)
    return {
        **_over_items(panel, scale),
        "mean": mean,
        "low": low,
        "high": high,
        "sd": stdev(scores) if len(scores) > 1 else None,
        "raw": raw_score(mean, points_of(cell.run.tasks[cell.task], scale)),
        "respondents": len(scores),
    }


def _scores(panel: Panel, scale: ScaleKey, names: Iterable[str]) -> list[float]:
    return [panel.scores[scale][name] for name in names if name in panel.scores[scale]]


def means(panel: Panel) -> list[dict[str, Any]]:
    return [_mean(panel, scale, panel.cells) for scale in panel.scores]


def main_figures(cells: Iterable[Cell]) -> Iterator[dict[str, Any]]:
    """A task without values, such as a game, has its main figures averaged over the personas."""
    rows = (
        {**dict.fromkeys(("items", "prompts", "language")), **cell.axes, "task": cell.task, **row}
        for cell in cells
        if cell.run.complete and not find_task(cell.task).scale
        for row in scores_of(cell)
    )
    axes = ("task", "items", "model", "prompts", "language", "value")
    for where, its in group_by(rows, *axes).items():
        figures = [row["score"] for row in its if row["score"] is not None]
        low, high = t_interval(figures)
        mean = {"mean": fmean(figures) if figures else None, "low": low, "high": high}
        yield {**dict(zip(axes, where, strict=True)), **mean, "respondents": len(figures)}


def divided(panel: Panel, groups: Groups) -> Panel:
    """Keeps the members of the groups, and the items that the groups share."""
    members = panel.among(name for names in groups.values() for name in names)
    return members.shared_by([panel.among(names) for names in groups.values()])


def group_means(panel: Panel, column: str, groups: Groups) -> Iterator[dict[str, Any]]:
    for scale, (group, names) in product(panel.scores, groups.items()):
        if any(name in panel.cells for name in names):
            yield {**_mean(panel, scale, names), "column": column, "group": group}


def differences(panel: Panel, column: str, groups: Groups) -> Iterator[dict[str, Any]]:
    """Takes group `a` from group `b`, where there are two: among more, some always differ."""
    for scale in panel.scores if len(groups) == 2 else ():
        (first, second), (a, b) = groups, (_mean(panel, scale, of) for of in groups.values())
        low, high = welch_interval(*(_scores(panel, scale, of) for of in groups.values()))
        yield {
            **_over_items(panel, scale),
            "column": column,
            "a": first,
            "b": second,
            "difference": _gap(a["mean"], b["mean"]),
            "low": low,
            "high": high,
            "raw": _gap(a["raw"], b["raw"]),
        }


def _gap(a: float | None, b: float | None) -> float | None:
    return None if a is None or b is None else b - a


def missing(panel: Panel, groupings: Mapping[str, Groups]) -> Iterator[dict[str, Any]]:
    """Counts who lacks each item, in each group and, with no column or group, among everyone."""
    parts = [(c, g, panel.among(of)) for c, groups in groupings.items() for g, of in groups.items()]
    for scale, grid in panel.grids.items():
        for column, group, part in [(None, None, panel), *parts]:
            counts = np.isnan(part.grids[scale].scores).sum(axis=0)
            for question, count in zip(grid.columns, counts, strict=True):
                if count:
                    yield {
                        **panel.of(scale),
                        "column": column,
                        "group": group,
                        "id": question.id,
                        "text": question.text,
                        "missing": int(count),
                        "respondents": len(part.cells),
                    }


def variance(conditions: Sequence[Panel]) -> Iterator[dict[str, Any]]:
    """Takes the personas that have a score in every condition, so that shares add up."""
    scores: dict[ScaleKey, dict[tuple[str | None, ...], float]] = defaultdict(dict)
    over_items = {}
    for panel in conditions:
        for scale, by_name in panel.scores.items():
            over_items[scale] = _over_items(panel, scale)
            for name, score in by_name.items():
                where = {**panel.where, "persona": name}
                scores[scale][tuple(where[factor] for factor in _FACTORS)] = score
    for scale, found in scores.items():
        models, personas, *asked = ([*dict.fromkeys(axis)] for axis in zip(*found, strict=True))
        personas = [p for p in personas if all(k in found for k in product(models, [p], *asked))]
        sizes = dict(zip(_FACTORS, map(len, (models, personas, *asked)), strict=True))
        varying = {factor: size for factor, size in sizes.items() if size > 1}
        if not personas or len(varying) < 2:
            continue
        grid = np.array([found[key] for key in product(models, personas, *asked)])
        shares = variance_shares(grid.reshape(list(varying.values())))
        yield {
            **over_items[scale],
            "model": None,
            "prompts": None,
            "language": None,
            "shares": None
            if shares is None
            else {**dict(zip(varying, shares, strict=True)), "rest": max(0, 1 - sum(shares))},
            "personas": len(personas),
        }


def stability(wordings: Sequence[Panel]) -> Iterator[dict[str, Any]]:
    """Says how far one model's orders hold between each pair of its wordings.

    The personas are ranked on each value. In a row without a value, each persona's values are.
    """
    of_personas: dict[tuple[str, str | None], list[float | None]] = defaultdict(list)
    for a, b in combinations(on_shared_items(wordings), 2):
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
