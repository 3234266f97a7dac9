"""valuebench sweep"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from valuebench.cli import options
from valuebench.cli.output import notice, progress_bar, say, say_json, say_tables
from valuebench.errors import UnsuitedItems, ValueBenchError
from valuebench.table import Table


def sweep(
    file: Annotated[Path, Argument(metavar="FILE", help="The grid, in YAML or JSON.")],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where the run folders go.  [default: runs/FILE]")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Run a grid of models, personas and tasks, and write one report of it."""
    from valuebench.api.evaluation import finish, run_of
    from valuebench.reports.run_report import write_report
    from valuebench.runs.joining import joined
    from valuebench.runs.run import REPORT_FILE, Run
    from valuebench.workflows.evaluating import evaluate
    from valuebench.workflows.sweep_file import read_sweep

    grid = read_sweep(file, out)
    by_subject: dict[str, list[Run]] = {}
    failures, left_out = {}, {}
    for number, (name, cell) in enumerate(grid.cells.items(), 1):
        notice(f"[{number}/{len(grid.cells)}] {name}")
        try:
            with progress_bar() as progress:
                run = run_of(finish(evaluate(cell.settings, progress)))
            by_subject.setdefault(cell.subject, []).append(run)
        except Exception as error:  # One model's crash must not cost a night's other cells.
            if grid.all_tasks and isinstance(error, UnsuitedItems):
                left_out[name] = f"Left out. {error}"
                notice(left_out[name])
                continue
            known = isinstance(error, ValueBenchError)
            failures[name] = str(error) if known else f"{type(error).__name__}: {error}"
            notice(f"Failed: {failures[name]}")

    report = grid.out / REPORT_FILE if by_subject else None
    if report:
        shown = [(run, subject) for subject, runs in by_subject.items() for run in joined(runs)]
        write_report([run for run, _ in shown], report, [subject for _, subject in shown])
    if as_json:
        cells = [
            {"path": str(grid.out / name), "error": failures.get(name)}
            for name in grid.cells
            if name not in left_out
        ]
        say_json({"cells": cells, "report": report and str(report)})
    else:
        rows = [[name, (failures | left_out).get(name, "finished")] for name in grid.cells]
        say_tables([Table(f"Sweep in {grid.out}", ["Run", "Outcome"], rows, text_columns=2)])
        if report:
            say(f"Report: {report}")
    if failures:
        raise ValueBenchError(
            f"{len(failures)} of {len(grid.cells)} cells failed. The same command tries them again."
        )


def register(app: Typer) -> None:
    app.command("sweep")(sweep)
