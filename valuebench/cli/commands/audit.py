"""valuebench audit"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from valuebench.cli import flags
from valuebench.cli.commands.write import CHECKER
from valuebench.cli.output import say_json, say_tables


@flags.takes(CHECKER, flags.LIMITS, flags.HARDWARE)
def audit(
    runs: Annotated[
        list[Path],
        Argument(metavar="RUN...", help="Run folders, a study's folder, or a bank of dilemmas."),
    ],
    by: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="In a study: means by this column of the personas."),
    ] = None,
    norms: flags.Norms = None,
    as_json: flags.AsJson = False,
    **given: Any,
) -> None:
    """Say how far runs or a bank of dilemmas can be trusted, or give a study's psychometrics."""
    from valuebench.api import comparison

    found = comparison.audit(*runs, by=by or (), norms=norms, **given)
    if as_json:
        say_json(found.to_dict())
    else:
        say_tables(found.tables())
