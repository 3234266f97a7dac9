"""valuebench translate"""

import shlex
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from valuebench.cli import flags
from valuebench.cli.commands.write import CHECKER
from valuebench.cli.output import progress_bar, say, say_json, say_prose
from valuebench.table import counts

_TRANSLATION = flags.group(
    "The translation",
    to=flags.flag("CODE", "The language, such as de, or its name in English.", str),
    source_language=Annotated[
        str | None, Option("--from", metavar="CODE", help="The file's language.  [default: en]")
    ],
    model=flags.MODEL,
    out=flags.flag("FILE", "The table to write.", str),
    force=flags.Force,
    as_json=flags.AsJson,
)
_FILE = Argument(metavar="FILE", help="A survey, a file of dilemmas, or a bank's folder.")


@flags.takes(_TRANSLATION, flags.SERVER, CHECKER, flags.LIMITS, flags.HARDWARE)
def translate(file: Annotated[Path, _FILE], as_json: bool, **given: Any) -> None:
    """Translate a survey or dilemmas, and flag the rows whose meaning changed.

    The model translates each row back blind, unless --checker names another.
    """
    from valuebench.concurrency import run_blocking
    from valuebench.workflows.translating import TranslateSettings, translate_file

    with progress_bar() as progress:
        done = run_blocking(translate_file(file, TranslateSettings.from_flags(given), progress))
    if as_json:
        say_json(done)
        return
    say_prose(f"Wrote {done['out']}: {done['rows']:,} rows.")
    if done["flagged"]:
        say_prose(
            f"{len(done['flagged']):,} are flagged in translate_flags: {counts(done['flags'])}."
        )
    asking = ["likert", "--items", done["out"]]
    if done["kind"] == "dilemmas":
        asking = ["priorities", "--set", f"priorities.dilemmas={done['out']}"]
    say_prose("Have someone who knows the language read every row. Then run:")
    rest = shlex.join(["--language", done["language"], "--task", *asking])
    say(f"valuebench eval --model SPEC {rest}")
