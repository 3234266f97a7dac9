"""A sweep file as cells by the names of their folders."""

from dataclasses import dataclass
from pathlib import Path

from valuebench.runs.study import NONE
from valuebench.workflows import sweep_file
from valuebench.workflows.settings import RunSettings


@dataclass(frozen=True)
class Cell:
    settings: RunSettings
    subject: str
    """The model and the persona, as the file names them."""


@dataclass(frozen=True)
class Sweep:
    out: Path
    cells: dict[str, Cell]
    all_tasks: bool


def read_sweep(path: Path, out: Path | None = None) -> Sweep:
    sweep, cells = sweep_file.read_sweep(path, out=out), {}
    for cell in sweep.cells:
        model, persona = cell.note.axes["model"], cell.note.axes["persona"]
        subject = model if persona == NONE else f"{model} ({persona})"
        cells[cell.note.folder] = Cell(cell.settings, subject)
    return Sweep(sweep.out, cells, sweep.all_tasks)
