"""Carrying out a study from the command line, and showing how it ended."""

from collections import defaultdict
from typing import TYPE_CHECKING

from valuebench.cli.output import progress_bar, say, say_each_notice_once, say_json, say_tables
from valuebench.cli.run_output import show_estimate
from valuebench.errors import ValueBenchError
from valuebench.table import Table

if TYPE_CHECKING:
    from valuebench.runs.study import Study
    from valuebench.workflows.sweep_file import Sweep

_MOST_LISTED = 24


def carry_out(grid: "Sweep", dry_run: bool, as_json: bool, analyse: bool = False) -> None:
    from valuebench.api.comparison import audit
    from valuebench.api.studies import finish_study
    from valuebench.concurrency import run_blocking
    from valuebench.runs.run import REPORT_FILE
    from valuebench.workflows.sweeping import estimate_sweep

    say_each_notice_once()
    if dry_run:
        (say_json if as_json else show_estimate)(run_blocking(estimate_sweep(grid)))
        return
    with progress_bar() as progress:
        study = finish_study(grid, progress)
    notes, report = study.design.cells, str(study.path / REPORT_FILE) if study.cells else None
    if as_json:
        cells = [{"path": str(study.path / note.folder), "error": note.error} for note in notes]
        say_json({"cells": cells, "report": report})
    else:
        say_tables([*(audit(study).tables() if analyse and report else ()), _outcomes(study)])
        if report:
            say(f"Report: {report}")
            say(f"Tables: {study.path / 'scores.csv'} and {study.path / 'records.csv'}")
            say(f"For reliability, groups and wordings: valuebench audit {study.path}")
    if study.failures:
        raise ValueBenchError(
            f"{len(study.failures):,} of {len(notes):,} cells failed. "
            "The same command tries them again."
        )


def _outcomes(study: "Study") -> Table:
    """In a large study, cells that ended alike share a row."""
    notes = study.design.cells
    rows = [[note.folder, note.error or "finished"] for note in notes]
    if len(notes) > _MOST_LISTED:
        alike = defaultdict(list)
        for folder, outcome in rows:
            alike[outcome.replace(str(study.path / folder), "Its folder")].append(folder)
        rows = [
            [first + f" and {len(more):,} more" * bool(more), outcome]
            for outcome, (first, *more) in alike.items()
        ]
    return Table(f"Sweep in {study.path}", ["Run", "Outcome"], rows, text_columns=2)
