"""Running a study."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from valuebench.concurrency import run_blocking
from valuebench.io.outputs import write_outputs
from valuebench.reports.run_report import write_report
from valuebench.reports.study_report import for_readers, study_page
from valuebench.runs.run import REPORT_FILE
from valuebench.runs.study import Study
from valuebench.workflows.execution import Progress
from valuebench.workflows.sweep_file import Sweep, read_sweep
from valuebench.workflows.sweeping import run_sweep

# For more cells, their pages would take longer to write than the model takes to answer.
_MOST_CELL_REPORTS = 12


def finish_study(grid: Sweep, progress: Progress | None = None) -> Study:
    """Run the cells, then write the reports."""
    study = run_blocking(run_sweep(grid, progress))
    if len(study.cells) <= _MOST_CELL_REPORTS or not grid.crossed:
        for cell in study.cells:
            write_report([cell.run], cell.run.path / REPORT_FILE, grid.force)
    if study.cells:
        write_outputs({study.path / REPORT_FILE: study_page(*for_readers(study))}, grid.force)
    return study


def sweep(design: str | Path | Mapping[str, Any], **options: Any) -> Study:
    """Run a sweep file, or a mapping with the same keys, and return the study.

    `options`, such as `out` and `max_cost`, take the place of its own. A cell that fails raises
    nothing: `Study.failures` says which did, and why.
    """
    return finish_study(read_sweep(Path(design) if isinstance(design, str) else design, **options))
