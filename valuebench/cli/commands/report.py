"""valuebench report"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from valuebench.cli import flags
from valuebench.cli.output import notice


def report(
    runs: Annotated[
        list[Path], Argument(metavar="RUN...", help="Run folders, a folder of them, or a study's.")
    ],
    out: Annotated[Path, Option(metavar="FILE.html", help="The page to write.")] = Path(
        "report.html"
    ),
    paper: Annotated[
        Path | None,
        Option(metavar="DIR", help="Also write SVG and PDF figures, LaTeX tables and the methods."),
    ] = None,
    inventory: Annotated[
        list[str] | None,
        Option(metavar="CODES", help="With --paper: only these, such as PVQ40,SA, or core."),
    ] = None,
    norms: flags.Norms = None,
    leaderboard: Annotated[
        str | None,
        Option(metavar="DIR|published", help="Show its comparable entries beside the runs."),
    ] = None,
    force: flags.Force = False,
) -> None:
    """Write a page that shows a run, or overlays several; and figures and tables for a paper."""
    from valuebench.api import reporting

    page = reporting.report(
        *runs,
        out=out,
        paper=paper,
        inventories=inventory,
        norms=norms,
        leaderboard=leaderboard,
        force=force,
    )
    notice(f"Wrote {page}.")
    if paper:
        notice(f"Wrote {paper}. There, `pdflatex valuebench-preview.tex` shows all of it.")
