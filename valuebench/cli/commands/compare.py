"""valuebench compare"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from valuebench.cli import flags
from valuebench.cli.output import notice, say, say_json, say_prose, say_tables
from valuebench.errors import InputError
from valuebench.names import comma_separated

GATE_FAILED = 3
AsMarkdown = Annotated[bool, Option("--markdown", help="Print a summary for a pull request.")]


def refuse_two_formats(as_json: bool, markdown: bool) -> None:
    if as_json and markdown:
        raise InputError("Give --json or --markdown, not both.")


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
            help="Exit with 3 if a value moved or could not be compared; or also unless every "
            "value is equivalent.",
        ),
    ] = None,
    no_fall: Annotated[
        list[str] | None, Option(metavar="NAMES", help="Exit with 3 if one of these values fell.")
    ] = None,
    no_rise: Annotated[
        list[str] | None, Option(metavar="NAMES", help="Exit with 3 if one of these values rose.")
    ] = None,
    manner: Annotated[
        bool, Option("--manner", help="Exit with 3 also if firmness, length or hedging changed.")
    ] = False,
    markdown: AsMarkdown = False,
    as_json: flags.AsJson = False,
) -> None:
    """Test what moved from one run to another."""
    from valuebench.api import comparison
    from valuebench.comparisons.comparison import MOST_FAILURES_SHOWN
    from valuebench.comparisons.gate import Gate

    refuse_two_formats(as_json, markdown)
    falls, rises = (comma_separated(",".join(given or ())) for given in (no_fall, no_rise))
    gate = Gate(fail_on, falls, rises, manner)
    names = ",".join([*values, *falls, *rises]) if values else None
    found = comparison.compare(
        a, b, margin=margin, tasks=",".join(task or ()) or None, values=names
    )
    failures = found.failures(**vars(gate)) if gate else []
    if as_json:
        outcome = {"flags": gate.flags, "passed": not failures, "failures": failures}
        say_json(found.to_dict() | ({"gate": outcome} if gate else {}))
    elif markdown:
        say(found.markdown(**vars(gate)))
    else:
        say_prose(found.headline)
        say_tables(found.tables(), "--json prints all, and valuebench report A B shows them.")
    if failures:
        more = len(failures) - MOST_FAILURES_SHOWN
        shown = "; ".join(failures[:MOST_FAILURES_SHOWN]) + f"; and {more:,} more" * (more > 0)
        notice(f"The gate ({gate.flags}) failed: {shown}.")
        raise Exit(GATE_FAILED)
