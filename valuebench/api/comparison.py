"""Comparing runs, and checking how far they can be trusted."""

from collections.abc import Sequence
from pathlib import Path

from valuebench.comparisons.audit import Audit, audit_runs
from valuebench.comparisons.comparison import Comparison, compare_runs
from valuebench.runs.run import Run, load_run
from valuebench.tasks.results import DEFAULT_MARGIN


def compare(
    a: Run | str | Path,
    b: Run | str | Path,
    *,
    margin: float = DEFAULT_MARGIN,
    tasks: str | Sequence[str] | None = None,
) -> Comparison:
    """What moved from run `a` to run `b`, in `tasks` or else in every task that they share.

    A value is `equivalent` when its interval lies within `margin` points of no change.
    Raises InputError when the runs have different judges, or nothing that pairs.
    """
    if isinstance(tasks, str):
        tasks = [name.strip() for name in tasks.split(",") if name.strip()]
    return compare_runs(load_run(a), load_run(b), margin, tasks)


def audit(*runs: Run | str | Path) -> Audit:
    """How far the runs' orientation scores can be trusted: each alone, and all together."""
    return audit_runs([load_run(run) for run in runs])
