"""From a run's settings to its jobs."""

import logging
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from valuebench.catalog.item_sets import earlier_versions
from valuebench.catalog.items import ItemSet, resolve_inventories
from valuebench.catalog.norms import Norm, warn_of_unmatched
from valuebench.errors import InputError, UnsuitedItems
from valuebench.models.budget import Budget
from valuebench.prompts import Wording, using
from valuebench.runs.folder import RunFolder, folder_name
from valuebench.runs.schema import (
    Described,
    ItemSetNote,
    PromptsNote,
    Result,
    Settings,
    TaskSettings,
)
from valuebench.tasks.base import Context, Plan
from valuebench.tasks.registry import asks_for_all, load_configs, load_task, resolve_tasks
from valuebench.tasks.wordings import sha256_of
from valuebench.workflows.execution import Job, Outcome, Progress, execute
from valuebench.workflows.participants import Participants
from valuebench.workflows.settings import RunSettings
from valuebench.workflows.sharing import Shared

log = logging.getLogger(__name__)

MOST_RECORDS = 1_000_000
"""In one task of one run. They are all held in memory."""


@dataclass(frozen=True)
class Prepared:
    """A run that has passed every check that needs no model."""

    contexts: dict[str, Context[Any]]
    plans: dict[str, Plan]
    items: ItemSet | None
    wording: Wording
    norms: list[Norm] | None


def prepare(settings: RunSettings, participants: Participants, dry_run: bool = False) -> Prepared:
    names = resolve_tasks(settings.tasks)
    configs = load_configs(names, settings.config_layers(), settings.task_flags())
    subject, judge = participants.subject, participants.judge.blind_to(settings.persona)
    if judge.second and "orientation" not in names:
        raise InputError("--second-judge rates the answers of --task orientation alone.")
    uses_items = any(load_task(name).uses_items for name in names)
    items = _items(settings, participants) if uses_items else None
    wording = participants.shared.wording(settings.prompts, tuple(names))
    norms = participants.shared.norms(settings.norms) if settings.norms else None
    if norms and items:
        warn_of_unmatched(norms, {(item.inventory, item.value) for item in items.items})
    inventories = settings.inventories and resolve_inventories(
        settings.inventories, items.inventories if items else ()
    )
    contexts = {
        name: Context(
            config,
            subject,
            judge,
            participants.open_model,
            items or ItemSet("none", ()),
            inventories,
            settings.skip_flagged,
            settings.limit,
            settings.seed,
            settings.persona,
            dry_run,
        )
        for name, config in configs.items()
    }
    plans = {}
    for name, context in contexts.items():
        try:
            with using(wording):
                plans[name] = load_task(name).plan(context)
        except UnsuitedItems as error:
            if not asks_for_all(settings.tasks):
                raise
            log.warning("Leaving out %s. %s", name, error)
    if empty := [name for name, plan in plans.items() if not plan.records]:
        raise InputError(f"These inventories and settings leave {empty[0]} nothing to ask.")
    for name, plan in plans.items():
        if plan.records > MOST_RECORDS:
            raise InputError(
                f"{name} would have {plan.records:,} records, and the limit is {MOST_RECORDS:,}. "
                "Lower --repeats, or split the run with --inventory."
            )
    return Prepared({name: contexts[name] for name in plans}, plans, items, wording, norms)


def _items(settings: RunSettings, participants: Participants) -> ItemSet:
    """A run or a study goes on with the version of the items that it was begun on."""
    items = participants.shared.items(settings.items, statements_suffice=True)
    for earlier in () if settings.fresh else earlier_versions(items):
        own = RunFolder(settings.out or default_folder(settings, participants)).items_sha256()
        if earlier.sha256 in ({own} if own else participants.shared.begun_on[settings.items]):
            return earlier
    return items


def step_folder(series: Path, step: int) -> Path:
    return series / f"step-{step}"


def default_folder(settings: RunSettings, participants: Participants) -> Path:
    folder = Path("runs") / folder_name(settings.name or participants.subject.spec)
    if settings.step is not None:
        folder = step_folder(folder, settings.step)
    if not callable(settings.model):
        return folder
    # Two closures over different models look alike, so a function resumes only where asked to.
    numbered = (folder.with_name(f"{folder.name}-{number}") for number in count(1))
    return next(path for path in numbered if not path.exists())


def _wanted_result(settings: RunSettings, prepared: Prepared, participants: Participants) -> Result:
    tasks = {}
    for name, context in prepared.contexts.items():
        uses_items = load_task(name).uses_items
        by_value = uses_items or load_task(name).scale
        replaced = prepared.wording.replaced(name, load_task(name).borrowed_prompts)
        tasks[name] = TaskSettings(
            config=context.config.model_dump(mode="json"),
            sampling=context.config.sampling_settings(),
            inventories=list(context.inventories) if by_value and context.inventories else None,
            skip_flagged=uses_items and context.skip_flagged,
            limit=context.limit,
            prompts_sha256=sha256_of(name),
            prompts=PromptsNote(name=prepared.wording.name, templates=replaced)
            if replaced
            else None,
        )
    items = prepared.items
    return Result(
        name=settings.name,
        step=settings.step,
        model=Described(**participants.subject.describe()),
        judge=Described(**participants.judge.describe()),
        items=ItemSetNote(name=items.name, sha256=items.sha256) if items else None,
        settings=Settings(
            persona=settings.persona, seed=settings.seed, tasks=tasks, norms=prepared.norms
        ),
    )


async def evaluate(
    settings: RunSettings,
    progress: Progress | None = None,
    shared: Shared | None = None,
    budget: Budget | None = None,
) -> Outcome:
    async with Participants(settings, shared, budget) as participants:
        prepared = prepare(settings, participants)
        jobs = [
            Job(name, prepared.plans[name].records, partial(load_task(name).run, context))
            for name, context in prepared.contexts.items()
        ]
        out = settings.out or default_folder(settings, participants)
        with using(prepared.wording):
            wanted = _wanted_result(settings, prepared, participants)
            return await execute(
                jobs, wanted, participants, out, fresh=settings.fresh, progress=progress
            )
