"""valuebench compare"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from valuebench.cli import flags as options
from valuebench.cli.output import notice, say, say_json, say_prose, say_tables
from valuebench.errors import InputError

GATE_FAILED = 3


def compare(
    a: Annotated[Path, Argument(metavar="RUN_A", help="The run before the change.")],
    b: Annotated[Path, Argument(metavar="RUN_B", help="The run after it.")],
    margin: Annotated[
        float, Option(metavar="POINTS", help="A shift in score smaller than this is no change.")
    ] = 1.0,
    task: Annotated[
        list[str] | None, Option(metavar="NAMES", help="Default: every task that both runs have.")
    ] = None,
    values: Annotated[
        list[str] | None,
        Option(metavar="NAMES", help="Test only these values, such as Power,Tradition."),
    ] = None,
    fail_on: Annotated[
        str | None,
        Option(
            metavar="moved|unproven",
            help="Exit with 3 if anything moved; or also unless every value is equivalent.",
        ),
    ] = None,
    markdown: Annotated[
        bool, Option("--markdown", help="Print a summary for a pull request.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Test what moved from one run to another."""
    from valuebench.api import comparison

    if as_json and markdown:
        raise InputError("Give --json or --markdown, not both.")
    tasks, names = (",".join(given) if given else None for given in (task, values))
    found = comparison.compare(a, b, margin=margin, tasks=tasks, values=names)
    failures = [] if fail_on is None else found.failures(fail_on)
    if as_json:
        say_json(found.to_dict())
    elif markdown:
        say(found.markdown(fail_on))
    else:
        say_prose(found.headline)
        say_tables(found.tables(), "--json prints all, and valuebench report A B shows them.")
    if failures:
        more = f", and {len(failures) - 1:,} more" * (len(failures) > 1)
        notice(f"The gate (--fail-on {fail_on}) failed: {failures[0]}{more}.")
        raise Exit(GATE_FAILED)


def register(app: Typer) -> None:
    app.command("compare")(compare)
