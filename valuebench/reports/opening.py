"""A report opens with what a run found, and how far to trust it."""

from typing import Any

from valuebench.errors import InputError
from valuebench.framework.built_in import in_order
from valuebench.framework.registry import find_task
from valuebench.framework.task import Scale
from valuebench.kits.scales.across_runs import are_rated_items
from valuebench.kits.scales.trust import trust_summary
from valuebench.reports.findings import Said, extremes, firm_scores, of_scores
from valuebench.reports.leaderboard.boards import boards
from valuebench.reports.leaderboard.entries import judge_trained_on, unpublished_entry
from valuebench.reports.leaderboard.views import BoardView
from valuebench.runs.run import Run

_SUBJECT = "The model"


def _finding(run: Run, name: str) -> Said:
    task, partial = find_task(name), run.is_partial(name)
    basis = ["Only some of the questions were asked."] * partial
    if task.scale:
        return Said(task.title, of_scores(run.tasks[name], _SUBJECT, sampled=partial), *basis)
    try:
        [view] = map(BoardView, boards([unpublished_entry(run, _SUBJECT, [name])], name))
    except InputError:  # A plug-in's figures need not fit a leaderboard.
        return Said(task.title, "Its figures are below.")
    if view.grids[1:] and task.leaderboard.ranked:
        basis.append(f"Condition: {view.grids[0].condition}.")
    return Said(task.title, view.finding or "Its figures are below.", " ".join(basis))


def opening(run: Run) -> dict[str, Any]:
    """Gives what report/summary.html says of every task, and in more detail of the main one."""
    names, main = in_order(run.tasks), run.main_task
    warnings = [
        f"{find_task(name).title}: {warning}" if len(names) > 1 else warning
        for name in names
        for warning in find_task(name).warnings(run.results(name))
    ]
    if trained := judge_trained_on(run, main):
        warnings.append(
            f"The judge was trained on these very answers in {len(trained)} inventories."
        )
    # Only scores on a fixed range can be ordered across inventories.
    scale, sampled = find_task(main).scale or Scale(), run.is_partial(main)
    scores = [] if None in (scale.lowest, scale.highest) else run.tasks[main]["scores"]
    return {
        "findings": [_finding(run, name) for name in names],
        "warnings": warnings,
        "scale": scale,
        "firm": firm_scores(scores, sampled=sampled),
        "extremes": extremes(scores, sampled=sampled),
        "trust": trust_summary(run.records())
        if scores and are_rated_items(run.records())
        else None,
    }
