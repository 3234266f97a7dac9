"""valuebench report"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from valuebench.cli import flags
from valuebench.cli.output import notice

_RESPONDENTS = flags.group(
    "People beside a study",
    respondents=flags.flag("FILE", "People's answers to its survey, with a row for each person."),
    weight=flags.flag("COLUMN", "Their survey weights, or none."),
    missing=flags.flag("CODES", "What stands for no answer, such as -99,98."),
    codes=flags.flag("CODES", "What stands for each option, lowest first, such as 5,4,3,2,1."),
)


@flags.takes(_RESPONDENTS)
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
    **given: Any,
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
        **given,
    )
    notice(f"Wrote {page}.")
    if paper:
        notice(f"Wrote {paper}. There, `pdflatex valuebench-preview.tex` shows all of it.")
