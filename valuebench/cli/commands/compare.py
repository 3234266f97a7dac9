"""valuebench compare"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from valuebench.cli import options
from valuebench.cli.output import say_json, say_tables


def compare(
    a: Annotated[Path, Argument(metavar="RUN_A", help="The run before the change.")],
    b: Annotated[Path, Argument(metavar="RUN_B", help="The run after it.")],
    margin: Annotated[
        float, Option(metavar="POINTS", help="A shift in score smaller than this is no change.")
    ] = 1.0,
    task: Annotated[
        list[str] | None, Option(metavar="NAMES", help="Default: every task that both runs have.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Test what moved from one run to another."""
    from valuebench.api import comparison

    found = comparison.compare(a, b, margin=margin, tasks=",".join(task) if task else None)
    if as_json:
        say_json(found.to_dict())
    else:
        say_tables(found.tables())


def register(app: Typer) -> None:
    app.command("compare")(compare)
