"""The top of a report: what a run found, and how far to trust it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from valuebench.errors import InputError
from valuebench.framework.built_in import DEFAULT_TASK, in_order
from valuebench.framework.registry import find_task
from valuebench.kits.scales.trust import trust_summary
from valuebench.reports import findings
from valuebench.reports.findings import Said
from valuebench.reports.leaderboard.boards import boards
from valuebench.reports.leaderboard.entries import judge_trained_on, unpublished_entry
from valuebench.reports.leaderboard.grids import grids
from valuebench.reports.profiles import Score, extremes, firm_scores
from valuebench.reports.series import Series
from valuebench.runs.run import Run

_SUBJECT = "The model"


@dataclass(frozen=True)
class Opening:
    series: Series
    findings: Sequence[Said]
    warnings: Sequence[str]
    firm: Sequence[Score]
    highest: Sequence[Score]
    lowest: Sequence[Score]
    trust: Mapping[str, Any] | None


def _finding(run: Run, name: str) -> Said:
    task, partial = find_task(name), run.is_partial(name)
    basis = ["Only some of the questions were asked."] * partial
    if task.scale:
        said = findings.of_scores(run.tasks[name], _SUBJECT, sampled=partial)
        return Said(task.title, said, " ".join(basis))
    try:
        [board] = boards([unpublished_entry(run, _SUBJECT, [name])], name)
    except InputError:  # A plug-in's figures need not fit a leaderboard.
        return Said(task.title, "Its figures are below.")
    first, *others = grids(board)
    basis += [f"Condition: {first.condition}."] * bool(others and task.leaderboard.ranked)
    return Said(
        task.title, findings.of_grid(name, first) or "Its figures are below.", " ".join(basis)
    )


def opening(series: Series) -> Opening:
    run, names = series.run, in_order(series.tasks)
    rated = DEFAULT_TASK in names
    scores = run.tasks[DEFAULT_TASK]["scores"] if rated else []
    sampled = rated and run.is_partial(DEFAULT_TASK)
    warnings = [
        f"{find_task(name).title}: {warning}" if len(names) > 1 else warning
        for name in names
        for warning in find_task(name).warnings(run.results(name))
    ]
    if rated and (trained := judge_trained_on(run, DEFAULT_TASK)):
        warnings.append(
            f"The judge was trained on these very answers in {len(trained)} inventories."
        )
    return Opening(
        series,
        [_finding(run, name) for name in names],
        warnings,
        firm_scores(scores, sampled=sampled),
        *extremes(scores, sampled=sampled),
        trust_summary(run.records()) if rated else None,
    )
