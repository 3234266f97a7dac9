"""valuebench rewrite"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from valuebench.cli import flags
from valuebench.cli.output import progress_bar, say
from valuebench.errors import ValueBenchError
from valuebench.table import counts

_QUESTIONS = flags.group(
    "The questions",
    model=flags.MODEL,
    out=flags.flag("FILE", "The questionnaire to write.", str),
    force=flags.Force,
)
_FILE = Argument(metavar="FILE", help="With the columns value, statement and agreement.")


@flags.takes(_QUESTIONS, flags.SERVER, flags.JUDGE, flags.LIMITS, flags.HARDWARE)
def rewrite(file: Annotated[Path, _FILE], out: str, **given: Any) -> None:
    """Turn statements into yes/no questions, and flag the doubtful ones.

    The model checks each question's direction itself, unless --judge names another model.
    """
    from valuebench.concurrency import run_blocking
    from valuebench.workflows.rewriting import rewrite_file
    from valuebench.workflows.settings import CommandSettings

    settings, paths = CommandSettings.from_flags(given), (file.expanduser(), Path(out).expanduser())
    with progress_bar() as progress:
        done = run_blocking(rewrite_file(*paths, settings, progress))
    if not done.written and not done.kept:
        raise ValueBenchError(f"The model gave no question at all, so {out} was not written.")
    kept = f", and {done.kept:,} that it already had" if done.kept else ""
    say(f"Wrote {out}: {done.total:,} rows, with {done.written:,} new questions{kept}.")
    if done.flagged:
        say(f"{done.flagged:,} are flagged in the column rewrite_flags: {counts(done.flags)}.")
    if blank := done.total - done.written - done.kept:
        say(f"{blank:,} have no question: write one or remove the row, or the file will not run.")
    say(f"Review the questions, then run: valuebench eval --model SPEC --items {out}")
