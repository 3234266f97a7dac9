"""valuebench audit"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from valuebench.cli import options
from valuebench.cli.output import say_json, say_tables


def audit(
    runs: Annotated[list[Path], Argument(metavar="RUN...", help="One or more run folders.")],
    as_json: options.AsJson = False,
) -> None:
    """Say how far runs' scores can be trusted."""
    from valuebench.api import comparison

    found = comparison.audit(*runs)
    if as_json:
        say_json(found.to_dict())
    else:
        say_tables(found.tables())


def register(app: Typer) -> None:
    app.command("audit")(audit)
