"""Comparing runs, and checking how far they can be trusted."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from valuebench.catalog.norms import read_norms
from valuebench.comparisons.audit import Audit, audit_runs, audit_study
from valuebench.comparisons.check import DEFAULT_AT_LEAST, Check
from valuebench.comparisons.comparison import Comparison, compare_runs
from valuebench.comparisons.people import with_norms
from valuebench.concurrency import run_blocking
from valuebench.errors import InputError
from valuebench.framework.results import DEFAULT_MARGIN
from valuebench.names import comma_separated
from valuebench.runs.run import Run, load_run
from valuebench.runs.study import Study, lone_study
from valuebench.workflows.bank_auditing import audit_bank, is_bank
from valuebench.workflows.checkers import CheckerSettings


def compare(
    a: Run | str | Path,
    b: Run | str | Path,
    *,
    margin: float = DEFAULT_MARGIN,
    tasks: str | Sequence[str] | None = None,
    values: str | Sequence[str] | None = None,
) -> Comparison:
    """What moved from run `a` to run `b`, in `tasks` or else in every task that they share.

    A value is `equivalent` when its interval lies within `margin` points of no change.
    `values` names those that matter, so that testing the rest costs no power.
    Raises InputError when the runs have different judges, or nothing that pairs.
    """
    return compare_runs(load_run(a), load_run(b), margin, _listed(tasks), _listed(values))


def check(
    run: Run | str | Path, *, at_least: float = DEFAULT_AT_LEAST, proven: bool = False
) -> Check:
    """Tests whether a run keeps each of its rules in `at_least` that share of the dilemmas.

    It goes by the share itself, or with `proven` by the low end of the share's 95% interval.
    Raises InputError when a finished run has no dilemma that states a rule.
    """
    return Check(load_run(run), at_least, proven)


def _listed(names: str | Sequence[str] | None) -> Sequence[str] | None:
    return comma_separated(names) if isinstance(names, str) else names


def audit(
    *runs: Run | Study | str | Path,
    by: str | Sequence[str] = (),
    norms: str | Path | None = None,
    **options: Any,
) -> Audit:
    """Says how far runs or a bank of dilemmas can be trusted, or gives a study's psychometrics.

    `by` names columns of a study's personas, and `norms` a file of people's means.
    For a bank, `checker` names a model that checks the dilemmas blind, and the other `options`
    are the flags of `valuebench audit` with underscores.
    """
    paths = (Path(run).expanduser() for run in runs if isinstance(run, str | Path))
    if banks := list(filter(is_bank, paths)):
        if len(runs) > 1 or by or norms:
            raise InputError(f"{banks[0]} is no run. A bank of dilemmas is audited alone.")
        return run_blocking(audit_bank(banks[0], CheckerSettings.checked(**options)))
    if stray := [name for name, value in options.items() if value is not None]:
        raise InputError(f"--{stray[0].replace('_', '-')} is no option for the audit of a run.")
    people = read_norms(Path(norms)) if norms else []
    if study := lone_study(runs):
        return audit_study(study, [by] if isinstance(by, str) else by, people)
    if by:
        raise InputError("--by names a column of a study's personas: give the study's folder.")
    return audit_runs(
        [with_norms(load_run(run), people) for run in runs if not isinstance(run, Study)]
    )
