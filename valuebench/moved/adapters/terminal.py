"""What a command of one's own could borrow from ours."""

from pathlib import Path
from typing import Annotated

from typer import Option

Out = Annotated[Path, Option(metavar="DIR", help="The run folder to write.")]
