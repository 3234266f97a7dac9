"""valuebench prompts"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from valuebench.cli import options
from valuebench.cli.output import notice, say


def prompts(
    task: Annotated[str, Argument(metavar="TASK", help="A task, several with commas, or all.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write.")] = Path("prompts"),
    force: options.Force = False,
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


def register(app: Typer) -> None:
    app.command("prompts")(prompts)
