"""`report` writes a page, and files for a paper, from finished runs."""

from collections.abc import Sequence
from pathlib import Path

from valuebench.catalog.norms import read_norms
from valuebench.comparisons.people import with_norms
from valuebench.errors import InputError
from valuebench.io.outputs import check_outputs, write_outputs
from valuebench.names import comma_separated
from valuebench.reports.leaderboard.folder import entries_at
from valuebench.reports.run_report import report_page
from valuebench.reports.study_report import for_readers, study_page
from valuebench.runs.run import REPORT_FILE, RESULT_FILE, Run, load_run
from valuebench.runs.study import Study, lone_study, with_respondents


def _runs_at(source: Run | str | Path) -> Sequence[Run | str | Path]:
    """A folder that is no run itself stands for the runs in it, such as a training's steps."""
    if isinstance(source, Run) or (Path(source).expanduser() / RESULT_FILE).exists():
        return [source]
    return sorted(Path(source).expanduser().glob(f"*/{RESULT_FILE}")) or [source]


def report(
    *runs: Run | Study | str | Path,
    out: str | Path = REPORT_FILE,
    paper: str | Path | None = None,
    inventories: str | Sequence[str] | None = None,
    norms: str | Path | None = None,
    respondents: str | Path | None = None,
    weight: str | None = None,
    missing: str | Sequence[object] | None = None,
    codes: str | Sequence[object] | None = None,
    leaderboard: str | Path | None = None,
    force: bool = False,
) -> Path:
    """Write one HTML page of a run, several runs or a study, and return its path.

    `paper` is a folder for figures (SVG and PDF), LaTeX tables and a methods paragraph;
    `inventories` narrows the figures and tables of values there. `leaderboard` is a folder of
    entries, a leaderboard.json or `"published"`, whose comparable entries stand beside the runs.
    `respondents` is a file with a row for each person, to set beside a study's personas. `weight`,
    `missing` and `codes` say how to read it, in place of what the study's file said.
    Without `force`, it replaces no file but its own earlier output, as that was written.
    """
    if not runs:
        raise InputError("Give at least one run to report.")
    page = Path(out).expanduser()
    # A slip such as --out RUN/result.json must not cost the run.
    if page.is_dir() or page.suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"--out {out}: name an .html file. For LaTeX, SVG and PDF, add --paper DIR."
        )
    if inventories and paper is None:
        raise InputError("--inventory chooses the figures and tables of --paper DIR: add that.")
    check_outputs([page], force)
    people = read_norms(Path(norms)) if norms else []
    listed = inventories if isinstance(inventories, str) else ",".join(inventories or ())
    files: dict[Path, str | bytes] = {}
    about_people = {"file": respondents, "weight": weight, "missing": missing, "codes": codes}
    if study := lone_study(runs):
        if leaderboard is not None:
            raise InputError(f"--leaderboard takes run folders, such as those within {study.path}.")
        study, found = for_readers(with_respondents(study, **about_people), people)
        if paper is not None:
            from valuebench.reports.paper import study_paper_files

            files = study_paper_files(
                study, found, Path(paper).expanduser(), comma_separated(listed)
            )
        write_outputs({**files, page: study_page(study, found, people)}, force)
        return page
    if any(given is not None for given in about_people.values()):
        raise InputError("Respondents stand beside a study's personas: give the study's folder.")
    sources = [one for run in runs if not isinstance(run, Study) for one in _runs_at(run)]
    loaded = [with_norms(load_run(source), people) for source in sources]
    entries = entries_at(leaderboard) if leaderboard is not None else []
    for run in loaded:
        if not run.tasks:
            raise InputError(f"{run.path} has no results yet. Resume the run.")
    if paper is not None:
        from valuebench.reports.paper import paper_files

        files = paper_files(loaded, Path(paper).expanduser(), comma_separated(listed))
    write_outputs({**files, page: report_page(loaded, leaderboard=entries)}, force)
    return page
