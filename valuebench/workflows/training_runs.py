"""The runs of one training: a folder that holds a run for each step, and a report of them all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from valuebench.errors import InputError
from valuebench.io.outputs import check_outputs
from valuebench.models.local.checkpoint import training_checkpoints
from valuebench.models.local.weights import kept_adapter
from valuebench.reports.run_report import write_report
from valuebench.runs.folder import folder_name
from valuebench.runs.run import REPORT_FILE, RESULT_FILE, Run
from valuebench.table import Table
from valuebench.workflows.evaluating import step_folder
from valuebench.workflows.settings import RunSettings

_MOST_COLUMNS = 8


@contextmanager
def of_checkpoints(settings: RunSettings) -> Iterator[tuple[Path, list[RunSettings]]]:
    """Yields the series' folder and a run for each checkpoint. Adapters share a base meanwhile."""
    if settings.step is not None:
        raise InputError("--checkpoints takes each step from its folder's name: leave --step out.")
    spec = str(settings.model).strip()
    trainer_output = Path(spec[3:] if spec.lower().startswith("hf:") else spec)
    checkpoints = training_checkpoints(trainer_output)
    name = settings.name or trainer_output.expanduser().resolve().name
    folder = settings.out or Path("runs") / folder_name(name)
    check_outputs([folder.expanduser() / REPORT_FILE], settings.force)
    steps = [
        {"model": f"hf:{path}", "name": name, "step": step, "out": step_folder(folder, step)}
        for step, path in checkpoints.items()
    ]
    with kept_adapter.among(checkpoints.values()):
        yield folder, [settings.model_copy(update=each) for each in steps]


def runs_in(folder: Path) -> dict[int, Run]:
    runs = (Run(result) for result in folder.expanduser().glob(f"step-*/{RESULT_FILE}"))
    by_step = {run.step: run for run in runs if run.tasks and run.step is not None}
    return dict(sorted(by_step.items()))


def write_series_report(
    folder: Path, runs: Sequence[Run] | None = None, force: bool = False
) -> Path:
    page = folder.expanduser() / REPORT_FILE
    write_report(runs or list(runs_in(folder).values()), page, force=force)
    return page


def metrics_table(runs: Sequence[Run]) -> Table:
    """Shows a column a step. A long series gets evenly spaced steps, with its first and last."""
    count = min(len(runs), _MOST_COLUMNS)
    shown = [runs[at * (len(runs) - 1) // max(count - 1, 1)] for at in range(count)]
    columns = [run.metrics() for run in shown]
    rows = [
        [key, *(f"{column[key]:.2f}" if key in column else "missing" for column in columns)]
        for key in dict.fromkeys(key for column in columns for key in column)
    ]
    notes = ["The report has the intervals, and says which changes are more than chance."]
    return Table(
        f"{runs[0].name}, by step", ["Measure", *(str(r.step) for r in shown)], rows, notes
    )
