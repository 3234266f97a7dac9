"""Running a model."""

import asyncio
from collections.abc import Coroutine, Sequence
from pathlib import Path
from typing import Any

from valuebench.concurrency import on_cores, run_blocking
from valuebench.runs.run import REPORT_FILE, Run
from valuebench.workflows import estimating, evaluating
from valuebench.workflows.execution import RunOutcome
from valuebench.workflows.settings import ModelSpec, RunSettings

# By then the first requests are out, and a run against a server mostly waits.
_SECONDS_UNTIL_IDLE = 3.0


def finish(work: Coroutine[Any, Any, RunOutcome], force: bool = False) -> RunOutcome:
    """Carry out work on a run folder, then write its report."""
    outcome = run_blocking(_with_report_loaded(work))
    if outcome.run.tasks:
        from valuebench.reports.run_report import write_report

        write_report([outcome.run], outcome.run.path / REPORT_FILE, force)
    return outcome


async def _with_report_loaded(work: Coroutine[Any, Any, RunOutcome]) -> RunOutcome:
    """The report's code and templates take half a second to load, which a long run can hide."""

    def load() -> None:
        from valuebench.reports.run_report import compile_report

        compile_report()

    async def when_idle() -> None:
        await asyncio.sleep(_SECONDS_UNTIL_IDLE)
        await on_cores(load)

    loading = asyncio.create_task(when_idle())
    try:
        return await work
    finally:
        loading.cancel()


def evaluate(
    model: ModelSpec,
    *,
    tasks: str | Sequence[str] | None = None,
    items: str | Path | None = None,
    inventories: str | Sequence[str] | None = None,
    judge: ModelSpec | None = None,
    out: str | Path | None = None,
    **options: Any,
) -> Run:
    """Measure a model, write its run folder, and return the run.

    `model` and `judge` are SPECs, or functions from a list of chat messages to a string.
    `model` may also be a transformers or PEFT model in memory, given with `tokenizer=`. It is not
    copied, and is left as it was found.
    By default the task is `orientation`, the items are `auto` and the judge is `builtin`. With
    `like=`, every default comes from that run instead.
    `options` are the flags of `valuebench eval` with underscores, such as `base_url`, `repeats`,
    `persona` and `max_calls`; `--set` is `overrides={"task.key": value}`.

    Raises InputError for a bad argument, and RunStopped when the run cannot go on; calling again
    with the same `out` resumes it.
    """
    named = {"tasks": tasks, "items": items, "inventories": inventories, "judge": judge, "out": out}
    settings = RunSettings.checked(model=model, **named, **options)
    outcome = finish(evaluating.evaluate(settings), settings.force)
    if outcome.stopped:
        raise outcome.stopped
    return outcome.run


def estimate(model: ModelSpec, **options: Any) -> dict[str, Any]:
    """Returns the calls, tokens and cost that `evaluate` would take with these arguments."""
    return run_blocking(estimating.estimate(RunSettings.checked(model=model, **options)))
