"""Where a study runs, and whether it may go on from what that folder holds."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from valuebench.errors import InputError, ValueBenchError
from valuebench.io.outputs import check_outputs
from valuebench.runs.folder import FRESH_START, RunFolder, move_aside
from valuebench.runs.resuming import finished_already, is_finished, latest_or_next
from valuebench.runs.run import REPORT_FILE
from valuebench.runs.study import STUDY_FILES, is_study, load_study
from valuebench.workflows.evaluating import check_resumable
from valuebench.workflows.participants import Participants
from valuebench.workflows.resources import Shared
from valuebench.workflows.sweep_file import PlannedCell, Sweep


def _listed_cells(folder: Path) -> set[str]:
    with suppress(InputError):
        return {note.folder for note in load_study(folder).design.cells}
    return set()


async def served_again(folder: Path, sweep: Sweep, shared: Shared) -> str | None:
    """Names a model that may have changed since the study in this folder finished with it."""
    if sweep.fresh or sweep.reuse or not is_study(folder):
        return None
    listed = _listed_cells(folder)
    cells = [cell for cell in sweep.cells if cell.note.folder in listed]
    if not all(is_finished(RunFolder(folder / c.note.folder).peek(), [c.note.task]) for c in cells):
        return None
    for cell in {cell.note.axes["model"]: cell for cell in cells if cell.settings.reuse}.values():
        async with Participants(cell.settings, shared) as participants:
            if model := participants.unseen_player():
                return model
    return None


async def placed(sweep: Sweep, shared: Shared) -> Sweep:
    if sweep.out_is_named:
        return sweep
    latest = latest_or_next(sweep.out, lambda _: False)
    is_spent = bool(await served_again(latest, sweep, shared))
    return sweep.in_folder(latest_or_next(sweep.out, lambda _: is_spent))


async def _check_cells(cells: Sequence[PlannedCell], shared: Shared) -> None:
    for cell in cells:
        if not cell.settings.fresh:
            async with Participants(cell.settings, shared) as participants:
                check_resumable(cell.settings, participants)


async def begin(sweep: Sweep, cells: Sequence[PlannedCell], shared: Shared) -> None:
    """Refuses before anything is touched, or else clears the folder for --fresh."""
    if not sweep.fresh:
        check_outputs([sweep.out / REPORT_FILE], sweep.force)
        await _check_cells(cells, shared)
        if model := await served_again(sweep.out, sweep, shared):
            raise finished_already(sweep.out, "study", model)
        return
    # The mark lets a --fresh study that was stopped resume under the same command.
    if (sweep.out / FRESH_START).exists():
        with suppress(ValueBenchError):
            await _check_cells(cells, shared)
            return
    names = {*STUDY_FILES, *(cell.note.folder for cell in cells)} | _listed_cells(sweep.out)
    if held := [path for path in sweep.out.iterdir() if path.name in names]:
        move_aside(sweep.out, held)
    (sweep.out / FRESH_START).touch()


def end(sweep: Sweep, cells: Sequence[PlannedCell]) -> None:
    held = ((RunFolder(sweep.out / cell.note.folder), cell.note.task) for cell in cells)
    if not sweep.fresh or all(is_finished(folder.peek(), [task]) for folder, task in held):
        RunFolder(sweep.out).end_fresh_start()
