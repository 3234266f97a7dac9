"""Run folders made from answers that exist already. No subject is called."""

from collections.abc import AsyncIterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from valuebench.errors import InputError
from valuebench.framework.registry import find_task
from valuebench.runs.run import REPLIES_FILE, Run
from valuebench.runs.schema import Described, Result, TaskSettings
from valuebench.stats.records import Record
from valuebench.workflows.execution import Job, Progress, RunOutcome, execute
from valuebench.workflows.participants import Participants
from valuebench.workflows.settings import CommandSettings


async def _as_they_are(records: Sequence[Record]) -> AsyncIterator[Record]:
    for record in records:
        yield record


def _with_reader(task: TaskSettings, participants: Participants) -> TaskSettings:
    """What an earlier reader made of the answers goes, together with the earlier ratings."""
    kept = task.model_dump(exclude={"reader"})
    kept["other_models"] = [each for each in kept["other_models"] if each.get("role") != "reader"]
    return TaskSettings(**kept, **participants.reader_note())


async def write_answers(
    records_by_task: Mapping[str, Sequence[Any]],
    wanted: Result,
    settings: CommandSettings,
    out: Path,
    progress: Progress | None,
    rate: bool = True,
    replies_from: Path | None = None,
) -> RunOutcome:
    """With `rate`, the settings' judge rates the answers; otherwise they keep their ratings."""
    async with Participants(settings) as participants:
        if rate:
            wanted.judge = Described(**participants.judge.describe())
        jobs = []
        for name, records in records_by_task.items():
            rejudge = find_task(name).rejudge if rate else None
            if rejudge and find_task(name).is_judged(wanted.settings.tasks[name].config):
                wanted.settings.tasks[name] = _with_reader(
                    wanted.settings.tasks[name], participants
                )
            source = (
                partial(rejudge, records, participants.judge.blind_to(wanted.settings.persona))
                if rejudge
                else partial(_as_they_are, records)
            )
            jobs.append(Job(name, len(records), source))
        return await execute(jobs, wanted, participants, out, progress, replies_from)


async def rejudge(
    source: Run, settings: CommandSettings, out: Path, progress: Progress | None = None
) -> RunOutcome:
    if not source.complete:
        raise InputError(f"{source.path} is incomplete. Resume it, then judge it again.")
    if not any(find_task(name).rejudge for name in source.tasks):
        raise InputError(f"{source.path} holds no answers for a judge to rate.")
    if out.expanduser().resolve() == source.path.resolve():
        raise InputError("--out must be another folder, so that the earlier ratings are kept.")
    wanted = Result.model_validate({**source.result, "tasks": {}, "usage": {}, "complete": False})
    wanted.settings.tasks = {name: wanted.settings.tasks[name] for name in source.tasks}
    for task in wanted.settings.tasks.values():
        task.complete = False
        task.sent.pop("judge", None)
    records = {name: source.records(name) for name in source.tasks}
    replies = source.path / REPLIES_FILE
    return await write_answers(records, wanted, settings, out, progress, replies_from=replies)
