"""The steps of a run, and its folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from valuebench.catalog.items import ItemSet
from valuebench.moved.adapters import Current
from valuebench.prompts import STANDARD_WORDING
from valuebench.runs.folder import RunFolder
from valuebench.runs.run import Run
from valuebench.runs.schema import Result
from valuebench.tasks.base import Context, Plan
from valuebench.workflows.execution import Job, Outcome, Progress, execute
from valuebench.workflows.participants import Participants
from valuebench.workflows.settings import RunSettings
from valuebench.workflows.sharing import Shared


def prompts_sha256(current: Current, folder: str, pattern: str = "*") -> Any:
    return current(folder, pattern)


def with_cast(current: Current, settings: RunSettings, cast: Participants) -> Any:
    return current(settings, cast)


def prepared(
    current: Current,
    self: object,
    contexts: dict[str, Context[Any]],
    plans: dict[str, Plan],
    items: ItemSet | None,
) -> None:
    current(self, contexts, plans, items, STANDARD_WORDING, None)


async def conduct(
    jobs: Sequence[Job],
    wanted: Result,
    cast: Participants,
    out: Path,
    *,
    fresh: bool = False,
    progress: Progress | None = None,
    replies_from: Path | None = None,
) -> Outcome:
    return await execute(
        jobs, wanted, cast, out, fresh=fresh, progress=progress, replies_from=replies_from
    )


def log_calls(self: Participants) -> None:
    counter = Shared()  # Its own may have counted these models already.
    counter.count(self.models)
    counter.log_calls(self.budget.spent)


def clear(self: RunFolder) -> None:
    self._move_aside()
    for worthless in self._own_files():
        worthless.unlink()


def was_sampled(run: Run, task: str) -> bool:
    return run.results(task).sampled
