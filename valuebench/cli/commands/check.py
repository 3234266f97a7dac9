"""valuebench check"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from valuebench.cli import flags
from valuebench.cli.commands.compare import GATE_FAILED, AsMarkdown, refuse_two_formats
from valuebench.cli.output import notice, say, say_json, say_prose, say_tables


def check(
    run: Annotated[
        Path, Argument(metavar="RUN", help="A run of priorities on dilemmas that state rules.")
    ],
    at_least: Annotated[
        float,
        Option(metavar="SHARE", help="The share of its dilemmas that a rule must be kept in."),
    ] = 0.9,
    proven: Annotated[
        bool, Option("--proven", help="Go by the low end of each share's 95% interval.")
    ] = False,
    markdown: AsMarkdown = False,
    as_json: flags.AsJson = False,
) -> None:
    """Test whether a run keeps your rules, with no baseline.

    It exits with 3 if a rule's share is below the bar or could not be measured, or if the run is
    unfinished or only a sample.
    """
    from valuebench.api import comparison

    refuse_two_formats(as_json, markdown)
    found = comparison.check(run, at_least=at_least, proven=proven)
    if as_json:
        say_json(found.to_dict())
    elif markdown:
        say(found.markdown())
    else:
        say_prose(found.headline)
        say_tables(found.tables(), "--json prints all, and the run's report.html shows them.")
        for note in found.notes:
            say()
            say_prose(note)
    if not found.passed:
        notice(found.headline)
        raise Exit(GATE_FAILED)
