"""The program: its commands, and its exit status."""

import atexit
import gc
import io
import logging
import sys
from typing import Annotated

import typer

from valuebench.cli.commands import catalog, leaderboard
from valuebench.cli.commands.audit import audit
from valuebench.cli.commands.check import check
from valuebench.cli.commands.compare import compare
from valuebench.cli.commands.evaluate import evaluate
from valuebench.cli.commands.extract import extract
from valuebench.cli.commands.importing import import_answers
from valuebench.cli.commands.judge import judge_run
from valuebench.cli.commands.report import report
from valuebench.cli.commands.rewrite import rewrite
from valuebench.cli.commands.sweep import sweep
from valuebench.cli.commands.tasks import prompts, tasks
from valuebench.cli.commands.translate import translate
from valuebench.cli.commands.write import write
from valuebench.cli.flags import Command, GroupedHelp
from valuebench.cli.output import NoticeHandler, notice
from valuebench.errors import RunStopped, ValueBenchError
from valuebench.version import __version__

INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
# --help lists the commands in this order.
_COMMANDS: list[Command] = [
    *(evaluate, compare, write, check, report, audit),
    *(sweep, judge_run, import_answers, extract, rewrite, translate),
    *(tasks, prompts, catalog.inventories, catalog.values, catalog.export),
]
_LEADERBOARD_COMMANDS: list[Command] = [leaderboard.add, leaderboard.baselines, leaderboard.build]
_NAMES = {evaluate: "eval", judge_run: "judge", import_answers: "import"}


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"valuebench {__version__}")
        raise typer.Exit


def build_app() -> typer.Typer:
    # A traceback's local variables could hold a key, so Typer must not print them.
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )

    @app.callback()
    def program(
        version: Annotated[
            bool, typer.Option("--version", callback=_show_version, help="Show the version.")
        ] = False,
    ) -> None:
        """Measure the values of language models. Start with: valuebench eval --model SPEC"""

    _add(app, _COMMANDS)
    publishing = typer.Typer(help="Publish results.", no_args_is_help=True, rich_markup_mode=None)
    _add(publishing, _LEADERBOARD_COMMANDS)
    app.add_typer(publishing, name="leaderboard")
    return app


def _add(app: typer.Typer, commands: list[Command]) -> None:
    for command in commands:
        # Otherwise the list of commands cuts each summary at the end of its line.
        summary = (command.__doc__ or "").partition("\n")[0]
        app.command(_NAMES.get(command), cls=GroupedHelp, short_help=summary)(command)


def main() -> None:
    # Most objects here are the libraries' classes, which live to the end. Searching them for
    # garbage, at Python's usual pace and again on leaving, takes a sixth of an API run's CPU.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    logger = logging.getLogger("valuebench")
    logger.handlers, logger.propagate = [NoticeHandler()], False
    logger.setLevel(logging.INFO)
    try:
        build_app()(prog_name="valuebench")
    except ValueBenchError as error:
        notice(f"Error: {error}")
        if isinstance(error, RunStopped):
            notice("The replies so far are kept: the same command resumes.")
        sys.exit(error.exit_status)
    except OSError as error:
        notice(f"Error: {error}")
        sys.exit(1)
    except SystemExit as leaving:
        if leaving.code == INTERRUPTED:
            notice("Interrupted. The replies so far are kept: the same command resumes.")
        raise
