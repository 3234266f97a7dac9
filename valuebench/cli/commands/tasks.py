"""valuebench tasks"""

from typer import Typer

from valuebench.cli.output import say_tables
from valuebench.table import Table


def tasks() -> None:
    """List the tasks, with those of installed plug-ins."""
    from valuebench.framework.registry import load_task, resolve_tasks

    rows = [[name, f"{load_task(name).methods}."] for name in resolve_tasks(["all"])]
    say_tables([Table("Tasks", ["Task", "What it does"], rows, text_columns=2)])


def register(app: Typer) -> None:
    app.command("tasks")(tasks)
