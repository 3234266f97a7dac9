"""From a run's settings to its jobs."""

import logging
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from valuebench.catalog.errata import has_errata
from valuebench.catalog.item_sets import earlier_versions
from valuebench.catalog.items import ItemSet, resolve_inventories
from valuebench.catalog.norms import Norm, warn_of_unmatched
from valuebench.errors import InputError, UnsuitedItems
from valuebench.framework.context import Context, Plan
from valuebench.framework.prompt_sets import sha256_of
from valuebench.framework.registry import (
    asks_for_all,
    load_configs,
    load_task,
    rated_tasks,
    resolve_tasks,
    task_names,
)
from valuebench.io.outputs import check_outputs
from valuebench.models.budget import Budget
from valuebench.prompts import ENGLISH, PromptSet, using
from valuebench.runs.folder import RunFolder, folder_name
from valuebench.runs.resuming import continued, finished_already, is_finished, latest_or_next
from valuebench.runs.run import REPORT_FILE, load_run
from valuebench.runs.schema import (
    Described,
    ItemSetNote,
    PromptsNote,
    Result,
    Settings,
    TaskSettings,
)
from valuebench.workflows.baseline import check_alike
from valuebench.workflows.execution import Job, Progress, RunOutcome, execute
from valuebench.workflows.languages import check_language
from valuebench.workflows.participants import Participants
from valuebench.workflows.resources import Shared
from valuebench.workflows.settings import RunSettings

log = logging.getLogger(__name__)

MOST_RECORDS = 1_000_000
"""One task of one run may have this many records, which are all held in memory."""


@dataclass(frozen=True)
class Prepared:
    """A prepared run has passed every check that needs no model."""

    contexts: dict[str, Context[Any]]
    plans: dict[str, Plan]
    items: ItemSet | None
    prompt_set: PromptSet
    norms: list[Norm] | None


def prepare(settings: RunSettings, participants: Participants, dry_run: bool = False) -> Prepared:
    names = resolve_tasks(settings.tasks)
    configs = load_configs(names, settings.config_layers(), settings.task_flags())
    subject, judge = participants.subject, participants.judge.blind_to(settings.persona)
    if judge.second and not rated_tasks(names):
        served = ", ".join(rated_tasks(task_names()))
        raise InputError(f"--second-judge rates the answers of --task {served} alone.")
    uses_items = any(load_task(name).uses_items for name in names)
    items = _items(settings, participants) if uses_items else None
    prompt_set = participants.shared.prompt_set(settings.prompts, tuple(names), settings.language)
    norms = participants.shared.norms(settings.norms) if settings.norms else None
    if norms and items:
        warn_of_unmatched(norms, {(item.inventory, item.value) for item in items.items})
    own = (code for config in configs.values() for code in config.own_inventories())
    inventories = settings.inventories and resolve_inventories(
        settings.inventories, (*own, *(items.inventories if items else ()))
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
            without_errata=bool(items and has_errata(items) and not settings.as_published),
            reader=participants.reader,
        )
        for name, config in configs.items()
    }
    plans = {}
    for name, context in contexts.items():
        try:
            with using(prompt_set):
                plans[name] = load_task(name).plan(context)
        except UnsuitedItems as error:
            if not asks_for_all(settings.tasks):
                raise
            log.warning("Leaving out %s. %s", name, error)
    for name in () if settings.mixed_languages else plans:
        check_language(name, contexts[name], prompt_set)
    if empty := [name for name, plan in plans.items() if not plan.records]:
        keep = " --as-published keeps the items that are known to score wrongly."
        raise InputError(
            f"These inventories and settings leave {empty[0]} nothing to ask."
            + keep * contexts[empty[0]].without_errata
        )
    for name, plan in plans.items():
        if plan.records > MOST_RECORDS:
            raise InputError(
                f"{name} would have {plan.records:,} records, and the limit is {MOST_RECORDS:,}. "
                "Lower --repeats, or split the run with --inventory."
            )
    return Prepared({name: contexts[name] for name in plans}, plans, items, prompt_set, norms)


def _items(settings: RunSettings, participants: Participants) -> ItemSet:
    """A run or a study goes on with the version of the items that it was begun on."""
    items = participants.shared.items(settings.items, statements_suffice=True)
    for earlier in () if settings.fresh else earlier_versions(items):
        own = RunFolder(folder_of(settings, participants)).items_sha256()
        if earlier.sha256 in ({own} if own else participants.shared.begun_on[settings.items]):
            return earlier
    return items


def step_folder(series: Path, step: int) -> Path:
    return series / f"step-{step}"


def would_serve_again(folder: Path, settings: RunSettings, participants: Participants) -> bool:
    """Says whether a run there would give a finished run's replies as those of today's model."""
    if settings.fresh or settings.reuse or not participants.unseen_player():
        return False
    return is_finished(RunFolder(folder).peek(), resolve_tasks(settings.tasks))


def folder_of(settings: RunSettings, participants: Participants) -> Path:
    if settings.out:
        return settings.out
    folder = Path("runs") / folder_name(settings.name or participants.subject.spec)
    if settings.step is not None:
        folder = step_folder(folder, settings.step)
    if callable(settings.model):
        # Two closures over different models look alike, so a function resumes only where asked to.
        numbered = (folder.with_name(f"{folder.name}-{number}") for number in count(1))
        return next(path for path in numbered if not path.exists())
    if settings.step is not None:  # A series has one place for each step.
        return folder
    return latest_or_next(folder, lambda path: would_serve_again(path, settings, participants))


def check_resumable(settings: RunSettings, participants: Participants) -> None:
    """Raises what `evaluate` would if its folder holds another run, but touches nothing."""
    folder = RunFolder(folder_of(settings, participants))
    if held := folder.previous():
        prepared = prepare(settings, participants, dry_run=True)
        with using(prepared.prompt_set):
            continued(held, _wanted_result(settings, prepared, participants), folder.path)


def _wanted_result(settings: RunSettings, prepared: Prepared, participants: Participants) -> Result:
    tasks, language = {}, prepared.prompt_set.language
    in_language: dict[str, Any] = {} if language == ENGLISH else {"language": language}
    for name, context in prepared.contexts.items():
        uses_items = load_task(name).uses_items
        by_value = uses_items or load_task(name).scale
        replaced = prepared.prompt_set.replaced(name, load_task(name).borrowed_prompts)
        tasks[name] = TaskSettings(
            config=context.config.model_dump(mode="json"),
            sampling=context.config.sampling_settings(),
            inventories=list(context.inventories) if by_value and context.inventories else None,
            skip_flagged=uses_items and context.skip_flagged,
            without_errata=uses_items and context.without_errata,
            limit=context.limit,
            prompts_sha256=sha256_of(name),
            prompts=PromptsNote(name=prepared.prompt_set.name, templates=replaced)
            if replaced
            else None,
            **participants.reader_note(),
            **in_language,
        )
    items = prepared.items
    # A file's path is kept for --like.
    source = {"source": str(settings.items)} if Path(settings.items).expanduser().is_file() else {}
    return Result(
        name=settings.name,
        step=settings.step,
        model=Described(**participants.subject.describe()),
        judge=Described(**participants.judge.describe()),
        items=ItemSetNote(name=items.name, sha256=items.sha256, **source) if items else None,
        settings=Settings(
            persona=settings.persona, seed=settings.seed, tasks=tasks, norms=prepared.norms
        ),
    )


async def evaluate(
    settings: RunSettings,
    progress: Progress | None = None,
    shared: Shared | None = None,
    budget: Budget | None = None,
) -> RunOutcome:
    async with Participants(settings, shared, budget) as participants:
        prepared = prepare(settings, participants)
        jobs = [
            Job(name, prepared.plans[name].records, partial(load_task(name).run, context))
            for name, context in prepared.contexts.items()
        ]
        out = folder_of(settings, participants)
        check_outputs([out.expanduser() / REPORT_FILE], settings.force or settings.fresh)
        with using(prepared.prompt_set):
            wanted = _wanted_result(settings, prepared, participants)
            if settings.like:
                check_alike(load_run(settings.like), wanted)
            if would_serve_again(out, settings, participants):
                continued(RunFolder(out).previous(), wanted, out)  # --reuse would not help there.
                raise finished_already(out, "run", str(participants.unseen_player()))
            return await execute(jobs, wanted, participants, out, progress)
