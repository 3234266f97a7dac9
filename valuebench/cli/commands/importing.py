"""valuebench import"""

from typing import Annotated

from typer import Argument, Typer

from valuebench.cli import options
from valuebench.cli.output import say


def import_answers(source: Annotated[str, Argument()], out: options.Out) -> None:
    """Make run folders from answers gathered elsewhere."""
    from valuebench.api.evaluation import finish
    from valuebench.runs.importing import paper_imports, write_import
    from valuebench.runs.settings import JudgingSettings

    for imported in paper_imports():
        outcome = finish(write_import(imported, JudgingSettings.checked(), out / imported.model))
        say(str(outcome.run.path))


def register(app: Typer) -> None:
    app.command("import")(import_answers)
