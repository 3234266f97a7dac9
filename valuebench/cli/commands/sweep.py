"""valuebench sweep"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from valuebench.cli import options
from valuebench.cli.commands.evaluate import Reuse
from valuebench.cli.study_output import carry_out


def sweep(
    file: Annotated[Path, Argument(metavar="FILE", help="The grid, in YAML or JSON.")],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where the run folders go.  [default: runs/FILE]")
    ] = None,
    dry_run: options.DryRun = False,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    norms: options.Norms = None,
    fresh: options.Fresh = False,
    reuse: Reuse = False,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Run a study: a grid of models, personas, items, prompts and tasks."""
    from valuebench.workflows.sweep_file import read_sweep

    switches = {"fresh": fresh or None, "reuse": reuse or None, "force": force or None}
    grid = read_sweep(
        file, out=out, max_calls=max_calls, max_cost=max_cost, norms=norms, **switches
    )
    carry_out(grid, dry_run, as_json)


def register(app: Typer) -> None:
    app.command("sweep")(sweep)
