"""valuebench tasks and prompts"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from valuebench.cli import flags
from valuebench.cli.output import notice, say, say_tables
from valuebench.table import Table


def tasks() -> None:
    """List the tasks, with those of installed plug-ins."""
    from valuebench.framework.registry import load_task, resolve_tasks

    rows = [[name, f"{load_task(name).methods}."] for name in resolve_tasks(["all"])]
    say_tables([Table("Tasks", ["Task", "What it does"], rows, text_columns=2)])


def prompts(
    task: Annotated[str, Argument(metavar="TASK", help="A task, several with commas, or all.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write.")] = Path("prompts"),
    force: flags.Force = False,
) -> None:
    """Write out a task's prompts, to edit and then use with eval --prompts DIR."""
    from valuebench.framework.prompt_sets import templates_of
    from valuebench.framework.registry import resolve_tasks
    from valuebench.io.outputs import write_outputs

    files = {
        out.expanduser() / name: text
        for each in resolve_tasks(name.strip() for name in task.split(","))
        for name, text in templates_of(each).items()
    }
    write_outputs(files, force)
    for path in files:
        say(str(path))
    notice(f"Edit those that you want to change, and add --prompts {out} to eval.")
