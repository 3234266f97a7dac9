"""A study's analysis works out everything that `audit --json` prints for it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from valuebench.catalog.norms import Norm, warn_of_unmatched
from valuebench.comparisons.pooling import apart
from valuebench.comparisons.study import effects, structure
from valuebench.comparisons.study.languages import between_languages
from valuebench.comparisons.study.panels import (
    LEAST_RESPONDENTS,
    grids_of,
    instruments,
    on_shared_items,
    panels,
)
from valuebench.comparisons.study.populations import Populations
from valuebench.comparisons.study.respondents import beside_respondents
from valuebench.errors import InputError, unknown
from valuebench.framework.registry import find_task
from valuebench.io.nested import holds_several
from valuebench.names import name_key
from valuebench.runs.study import Study
from valuebench.table import counts


def analyse(study: Study, by: Sequence[str] = (), norms: Sequence[Norm] = ()) -> dict[str, Any]:
    """`by` names columns of the personas. The default is all that make a few groups."""
    respondents = study.respondents
    by = by or (respondents.groups if respondents else ())
    groupings, passed_over = _groupings(study, by)
    measured = [(cells, grids_of(cells)) for cells in instruments(study)]
    by_instrument = [list(panels(*instrument)) for instrument in measured]
    side_by_side = [on_shared_items(found) for found in by_instrument]
    conditions = [panel for found in by_instrument for panel in found]
    # Without personas, the models are the respondents.
    has_personas = any(len(panel.cells) > 1 for panel in conditions)
    across = conditions if has_personas else [p for i in measured for p in panels(*i, "model")]
    across = [panel for panel in across if len(panel.cells) >= LEAST_RESPONDENTS]
    divided = [
        (effects.divided(panel, groups), column, groups)
        for panel in conditions
        for column, groups in groupings.items()
    ]
    by_model = [
        its
        for found in by_instrument
        for its in apart(found, lambda panel: (panel.where["model"], panel.where["language"]))
    ]

    warn_of_unmatched(norms, {scale for panel in conditions for scale in panel.scores})
    notes = list(_notes(study))
    if passed_over:
        notes.append(
            f"No means by {', '.join(passed_over)}: the personas fall into one group there, or "
            "into too many. To get them anyway: valuebench audit DIR --by COLUMN"
        )
    populations = Populations(study.design.personas, list(groupings) if by else [], norms)
    people = [row for panel in conditions for row in populations.beside(panel)]
    if populations.unmatched:
        notes.append(
            f"No personas stand beside the people of {', '.join(populations.unmatched)}: that "
            "takes one column of the personas with this entry. In the norms, write the group as "
            "the personas spell it, or as COLUMN: ENTRY, or leave it blank to mean everyone."
        )
    beside, about_them = beside_respondents(respondents, study.design, conditions, groupings)
    languages = study.design.levels("language")
    between = between_languages(by_instrument, next(iter(languages), None))
    tested = {(row["task"], row["model"], row["language"]) for row in between["languages"]}
    asked = ((p.where["task"], p.where["model"], p.where["language"]) for p in conditions)
    notes += [
        f"{task} of {model} in {language} is not tested against {languages[0]}: no item has a "
        "score in both, or the two were measured by different methods."
        for task, model, language in dict.fromkeys(asked)
        if language in languages[1:] and (task, model, language) not in tested
    ]
    return {
        "cells": sum(len(cells) for cells, _ in measured),
        "means": [row for found in side_by_side for panel in found for row in effects.means(panel)],
        "reliability": [row for panel in across for row in structure.reliability(panel)],
        "correlations": [row for panel in across for row in structure.correlations(panel)],
        "circle": [row for panel in across for row in structure.circles(panel)],
        "groups": [row for division in divided for row in effects.group_means(*division)],
        "differences": [row for division in divided for row in effects.differences(*division)],
        "missing": [row for panel in conditions for row in effects.missing(panel, groupings)],
        "variance": [row for found in side_by_side for row in effects.variance(found)],
        "stability": [row for wordings in by_model for row in effects.stability(wordings)],
        "people": people,
        **beside,
        **between,
        "figures": list(effects.main_figures(study.cells)),
        "notes": notes + about_them,
    }


def _groupings(study: Study, by: Sequence[str]) -> tuple[dict[str, effects.Groups], list[str]]:
    personas = study.design.personas
    columns = {name_key(column): column for row in personas.values() for column in row}
    if by and not columns:
        raise InputError("--by names a column of a table of personas, and this study has none.")
    listed = {column for row in personas.values() for column in row if holds_several(row[column])}
    for name in by:
        if name_key(name) not in columns:
            raise unknown("column of the personas", name, columns.values())
        if columns[name_key(name)] in listed:
            raise InputError(f"--by {name}: that column holds lists, which divide no personas.")
    wanted = [columns[name_key(name)] for name in by or columns.values() if name not in listed]
    found = {column: effects.groups_by(personas, column) for column in wanted}
    most = min(effects.MOST_GROUPS, max(2, len(personas) - 1))
    kept = {column: groups for column, groups in found.items() if by or 1 < len(groups) <= most}
    return kept, [column for column in found if column not in kept]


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
