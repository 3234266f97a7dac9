"""Carrying out a study from the command line, and showing how it ended."""

from typing import TYPE_CHECKING

from valuebench.cli.output import progress_bar, say, say_each_notice_once, say_json, say_tables
from valuebench.cli.run_output import show_estimate
from valuebench.errors import ValueBenchError
from valuebench.table import Table

if TYPE_CHECKING:
    from valuebench.runs.study import Study
    from valuebench.workflows.sweep_file import Sweep


def carry_out(grid: "Sweep", dry_run: bool, as_json: bool, analyse: bool = False) -> None:
    from valuebench.api.comparison import audit
    from valuebench.api.studies import finish_study
    from valuebench.concurrency import run_blocking
    from valuebench.runs.run import REPORT_FILE
    from valuebench.runs.study import STUDY_FILE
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
        say_tables(audit(study).tables() if analyse and report else ())
        say_tables([_outcomes(study)], f"All are in {study.path / STUDY_FILE}.")
        if report:
            say(f"Report: {report}")
            say(f"Tables: {study.path / 'scores.csv'} and {study.path / 'records.csv'}")
            say(f"For its tables here in the terminal: valuebench audit {study.path}")
    if study.failures:
        raise ValueBenchError(
            f"{len(study.failures):,} of {len(notes):,} cells failed. "
            "The same command tries them again."
        )


def _outcomes(study: "Study") -> Table:
    """Lists the cells that failed first, so that they show even where the table is cut."""
    notes = sorted(study.design.cells, key=lambda note: not note.error)
    rows = [[note.folder, note.error or "finished"] for note in notes]
    return Table(f"Sweep in {study.path}", ["Run", "Outcome"], rows, text_columns=2)
