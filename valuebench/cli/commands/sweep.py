"""valuebench sweep"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from valuebench.cli import flags
from valuebench.cli.study_output import carry_out

_STUDY = flags.group(
    "The study",
    out=flags.flag("DIR", "Where the run folders go.  [default: runs/FILE]"),
    dry_run=flags.DryRun,
    norms=flags.Norms,
    fresh=flags.FRESH,
    reuse=flags.REUSE,
    force=flags.Force,
    as_json=flags.AsJson,
)
_FILE = Argument(metavar="FILE", help="The grid, in YAML or JSON.")


@flags.takes(_STUDY, flags.LIMITS)
def sweep(file: Annotated[Path, _FILE], dry_run: bool, as_json: bool, **given: Any) -> None:
    """Run a study: a grid of models, personas, items, prompts and tasks."""
    from valuebench.workflows.sweep_file import read_sweep

    # A switch that is off must not overrule the file.
    carry_out(read_sweep(file, **{name: x or None for name, x in given.items()}), dry_run, as_json)
