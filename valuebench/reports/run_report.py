"""report.html: one file that shows one run, or several overlaid, and works offline."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from valuebench.charts.looks import COLOURS
from valuebench.io.writing import write_text
from valuebench.reports import radar
from valuebench.reports.answers import Answers, gather_answers
from valuebench.reports.contrast import contrast
from valuebench.reports.methods import methods
from valuebench.reports.pages import render_page
from valuebench.reports.profiles import Profile, extremes, profiles
from valuebench.reports.sections import task_sections
from valuebench.reports.series import Series, as_series, orientation_groups
from valuebench.runs.run import Run
from valuebench.tasks.scales.trust import trust_summary


@dataclass(frozen=True)
class Overlay:
    """Runs with one item set and one judge, whose orientations may share axes."""

    series: Sequence[Series]
    profiles: Sequence[Profile]
    answers: Answers


def write_report(runs: Sequence[Run], path: Path, names: Sequence[str] | None = None) -> None:
    series = as_series(runs, names)
    overlays = [
        Overlay(group, profiles(group), gather_answers(group))
        for group in orientation_groups(series)
    ]
    page = render_page(
        "report/page.html",
        series=series,
        overlays=overlays,
        contrast=contrast(series),
        sections=task_sections(series),
        colours=COLOURS,
        extremes=extremes,
        methods=methods,
        radar=radar,
        trust_summary=trust_summary,
    )
    write_text(path, page)
