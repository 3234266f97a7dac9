"""Carrying jobs out into a run folder, and keeping what there is when they stop."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from valuebench.errors import RunStopped, ValueBenchError
from valuebench.framework.built_in import in_order
from valuebench.framework.progress import on_each_ready
from valuebench.framework.registry import load_task
from valuebench.framework.task import Summary
from valuebench.runs.folder import RunFolder
from valuebench.runs.resuming import continued, fingerprint, judged_tasks, keeps_judge
from valuebench.runs.run import REPLIES_FILE, Run
from valuebench.runs.schema import Described, Result
from valuebench.stats.records import Record, scored
from valuebench.table import counts
from valuebench.version import __version__
from valuebench.workflows.participants import Participants

Progress = Callable[[str, int, int], None]
"""It is told a task's name, how many of its records are done, and how many there will be."""


@dataclass(frozen=True)
class Job:
    task: str
    expected: int
    records: Callable[[], AsyncIterator[Record]]


@dataclass(frozen=True)
class RunOutcome:
    run: Run
    tasks: Sequence[str]
    """This command wrote the results of these tasks."""
    stopped: ValueBenchError | None


async def execute(
    jobs: Sequence[Job],
    wanted: Result,
    participants: Participants,
    out: Path,
    progress: Progress | None = None,
    replies_from: Path | None = None,
) -> RunOutcome:
    folder = RunFolder(out)
    with folder.held():
        folder.begin(fingerprint(wanted) if participants.settings.fresh else None)
        result = continued(folder.previous(), wanted, out)
        folder.write_result(result)
        participants.recall_served(result)
        participants.store.use_file(folder.path / REPLIES_FILE)
        if replies_from and replies_from.exists():
            participants.store.copy_replies_from(replies_from)

        finished: dict[str, list[Record]] = {}
        stopped = None
        try:
            async with participants.asking():
                for job in jobs:
                    task, failed_before = wanted.settings.tasks[job.task], participants.failed_calls
                    finished[job.task] = await _collect(job, wanted, participants, progress)
                    task.complete = True
                    task.failed_calls = participants.failed_calls - failed_before
        except RunStopped as error:
            stopped = error
            if partial := await _replay(job, wanted, participants):
                finished[job.task] = partial
        except asyncio.CancelledError:
            _save(folder, result, wanted, finished, participants, whole=False)
            raise
        written = _save(folder, result, wanted, finished, participants, whole=stopped is None)
        if stopped is None and not participants.failed_calls:
            folder.end_fresh_start()
        run = Run(folder.path)
        run.take_as_checked(written)
        return RunOutcome(run, written, stopped or _nothing_scored(finished, result))


async def _collect(
    job: Job, wanted: Result, participants: Participants, progress: Progress | None
) -> list[Record]:
    records: list[Record] = []
    ready = 0

    def show(newly_ready: int = 0) -> None:
        nonlocal ready
        ready += newly_ready
        if progress:  # Not every task says when a record is ready.
            progress(job.task, max(ready, len(records)), job.expected)

    for model in participants.models:
        model.sent.clear()
        model.requests = 0
    show()
    with on_each_ready(lambda: show(1)):
        async for record in job.records():
            records.append(record)
            show()
    if any(model.changed_its_mind() for model in participants.models):
        return await _collect(job, wanted, participants, progress)

    settings = wanted.settings.tasks[job.task]
    for model in participants.models:
        if model.role == "reader":
            # A reader that had a hand in the results sets them apart, as another player does.
            if model.requests:
                settings.other_models.append(Described(**model.describe(), **{"role": "reader"}))
        elif model.role == "other" and model.sent:
            settings.other_models.append(Described(**model.describe(), sent=list(model.sent)))
        elif model.sent:
            settings.sent[model.role] = list(model.sent)
        if model.role == "subject":
            wanted.model = Described(**model.describe())
        elif model.role == "judge":
            wanted.judge = Described(**participants.judge.describe())
    return records


async def _replay(job: Job, wanted: Result, participants: Participants) -> list[Record]:
    """Makes a stopped job's records from the store alone. What was not reached is missing."""
    if not load_task(job.task).independent_records:
        return []
    for model in participants.models:
        model.replay_only = True
    try:
        records = await _collect(job, wanted, participants, None)
    except RunStopped:
        return []
    return records if scored(records) else []


def _save(
    folder: RunFolder,
    result: Result,
    wanted: Result,
    finished: dict[str, list[Record]],
    participants: Participants,
    whole: bool,
) -> list[str]:
    if keeps_judge(result, wanted):
        wanted.judge = result.judge
    # A new judge's results replace the old judge's all together or not at all.
    if not whole and result.judge.id != wanted.judge.id and judged_tasks(result):
        finished = {}
    for name, records in finished.items():
        folder.write_records(name, records)
        result.tasks[name] = load_task(name).summarize(records)
        result.settings.tasks[name] = wanted.settings.tasks[name]
    if finished:
        result.model, result.judge, result.version = wanted.model, wanted.judge, __version__
    result.tasks = {name: result.tasks[name] for name in in_order(result.tasks)}
    result.complete = whole and all(result.settings.tasks[name].complete for name in result.tasks)
    result.usage = participants.store.usage()
    folder.write_result(result)
    return list(finished)


def _measured(summary: Summary) -> bool:
    return bool(summary["scored"] and summary.get("measurable", True))


def _nothing_scored(finished: dict[str, list[Record]], result: Result) -> ValueBenchError | None:
    # By the summaries, because not every record is a measurement: a player's strategy is none.
    if any(_measured(result.tasks[name]) for name in finished):
        return None
    reasons = (
        f"{name}: {result.tasks[name].get('reason') or counts(result.tasks[name]['missing'])}"
        for name in finished
    )
    done = "measured" if any(result.tasks[name]["scored"] for name in finished) else "scored"
    return ValueBenchError(f"Nothing could be {done} ({'; '.join(reasons)}).")
