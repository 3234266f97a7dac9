"""The program: its commands, and its exit status."""

import atexit
import gc
import io
import logging
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from valuebench.cli import commands
from valuebench.cli.output import NoticeHandler, notice
from valuebench.errors import RunStopped, ValueBenchError
from valuebench.version import __version__

INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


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

    # The main job comes first in the help.
    names = sorted(
        (module.name for module in pkgutil.iter_modules(commands.__path__)),
        key=lambda name: name != "evaluate",
    )
    for name in names:
        import_module(f"{commands.__name__}.{name}").register(app)
    for group in (app, *(inner.typer_instance for inner in app.registered_groups)):
        for command in group.registered_commands if group else ():
            # Otherwise the list of commands cuts each summary at the end of its line.
            command.short_help = (command.callback.__doc__ or "").partition("\n")[0]
    return app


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
