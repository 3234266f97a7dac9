"""Everything that is worked out across a study's respondents."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TypedDict

from valuebench.catalog.norms import Norm, warn_of_unmatched
from valuebench.comparisons.people import BesidePeople, beside_people, with_norms
from valuebench.comparisons.study import effects, structure
from valuebench.comparisons.study.panels import (
    LEAST_RESPONDENTS,
    Panel,
    Where,
    instruments,
    panels,
)
from valuebench.errors import InputError, unknown
from valuebench.names import name_key
from valuebench.runs.study import Study
from valuebench.table import counts
from valuebench.tasks.registry import find_task


class People(Where, BesidePeople):
    pass


class Analysis(TypedDict):
    cells: int
    means: list[effects.Mean]
    reliability: list[structure.Reliability]
    correlations: list[structure.Correlation]
    circle: list[structure.Circle]
    groups: list[effects.GroupMean]
    differences: list[effects.Difference]
    variance: list[effects.Variance]
    stability: list[effects.Stability]
    people: list[People]
    notes: list[str]


def analyse(study: Study, by: Sequence[str] = (), norms: Sequence[Norm] = ()) -> Analysis:
    """`by` names columns of the personas. By default, all that divide them into a few groups."""
    groupings, passed_over = _groupings(study, by)
    measured = instruments(study)
    by_instrument = [panels(cells) for cells in measured]
    conditions = [panel for found in by_instrument for panel in found]
    # Without personas, the models are the respondents.
    has_personas = any(len(panel.cells) > 1 for panel in conditions)
    across = conditions if has_personas else [p for c in measured for p in panels(c, "model")]
    across = [panel for panel in across if len(panel.cells) >= LEAST_RESPONDENTS]
    divided = [(panel, *grouping) for panel in conditions for grouping in groupings.items()]
    by_model = defaultdict(list)
    for number, found in enumerate(by_instrument):
        for panel in found:
            by_model[number, panel.where["model"]].append(panel)

    warn_of_unmatched(norms, {scale for panel in conditions for scale in panel.scores})
    notes = list(_notes(study))
    if passed_over:
        notes.append(
            f"No means by {', '.join(passed_over)}: the personas fall into one group there, or "
            "into too many. To get them anyway: valuebench audit DIR --by COLUMN"
        )
    return {
        "cells": sum(map(len, measured)),
        "means": [row for panel in conditions for row in effects.means(panel)],
        "reliability": [row for panel in across for row in structure.reliability(panel)],
        "correlations": [row for panel in across for row in structure.correlations(panel)],
        "circle": [row for panel in across for row in structure.circles(panel)],
        "groups": [row for division in divided for row in effects.group_means(*division)],
        "differences": [row for division in divided for row in effects.differences(*division)],
        "variance": [row for cells in measured for row in effects.variance(cells)],
        "stability": [row for wordings in by_model.values() for row in effects.stability(wordings)],
        "people": [row for panel in conditions for row in _people(panel, norms)],
        "notes": notes,
    }


def _groupings(study: Study, by: Sequence[str]) -> tuple[dict[str, effects.Groups], list[str]]:
    personas = study.design.personas
    columns = {name_key(column): column for row in personas.values() for column in row}
    if by and not columns:
        raise InputError("--by names a column of a table of personas, and this study has none.")
    for name in by:
        if name_key(name) not in columns:
            raise unknown("column of the personas", name, columns.values())
    wanted = [columns[name_key(name)] for name in by] or columns.values()
    found = {column: effects.groups_by(personas, column) for column in wanted}
    most = min(effects.MOST_GROUPS, max(2, len(personas) - 1))
    kept = {column: groups for column, groups in found.items() if by or 1 < len(groups) <= most}
    return kept, [column for column in found if column not in kept]


def _people(panel: Panel, norms: Sequence[Norm]) -> Iterator[People]:
    cell = next(iter(panel.cells.values()))
    means = [{**row, "score": row["mean"]} for row in effects.means(panel)]
    for found in beside_people(with_norms(cell.run, norms), cell.task, means):
        yield {**panel.where, **found}


def _notes(study: Study) -> Iterator[str]:
    total = len(study.design.cells)
    finished = [cell for cell in study.cells if cell.run.complete]
    if unfinished := total - len(finished):
        yield f"{unfinished:,} of {total:,} cells did not finish, and are left out here."
    missing: Counter[str] = Counter()
    alike = defaultdict(list)
    for cell in finished:
        task = find_task(cell.task)
        missing.update(cell.run.tasks[cell.task].get("missing", {}))
        for warning in (*task.warnings(cell.results()), *cell.run.caveats()):
            alike[task.title, re.sub(r"[-+\d.]+", "", warning)].append(warning)
    if missing:
        asked = sum(cell.run.tasks[cell.task].get("total", 0) for cell in finished)
        yield f"{missing.total():,} of {asked:,} answers are missing: {counts(missing)}."
    for (title, _), warnings in alike.items():
        example = "for example: " * (len(set(warnings)) > 1)
        yield f"{title}, in {len(warnings):,} of {total:,} cells: {example}{warnings[0]}"
