"""report.html: one file that shows one run, or several overlaid, and works offline."""

from collections.abc import Sequence
from pathlib import Path

from valuebench.io.writing import write_text
from valuebench.reports.contrast import contrast
from valuebench.reports.methods import methods
from valuebench.reports.pages import render_page
from valuebench.reports.profiles import extremes
from valuebench.reports.sections import task_sections
from valuebench.reports.series import as_series
from valuebench.runs.run import Run
from valuebench.tasks.scales.trust import trust_summary


def write_report(runs: Sequence[Run], path: Path, names: Sequence[str] | None = None) -> None:
    series = as_series(runs, names)
    page = render_page(
        "report/page.html",
        series=series,
        contrast=contrast(series),
        sections=task_sections(series),
        extremes=extremes,
        methods=methods,
        trust_summary=trust_summary,
    )
    write_text(path, page)
