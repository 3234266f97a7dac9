"""What a command of one's own could borrow from ours."""

from pathlib import Path
from typing import Annotated

from typer import Option

from valuebench.io.terminal import bar_stoppers

Out = Annotated[Path, Option(metavar="DIR", help="The run folder to write.")]


def stop_progress_bars() -> None:
    for stop in bar_stoppers:
        stop()
