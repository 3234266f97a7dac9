"""Running a sweep's cells side by side, or pricing them."""

import asyncio
import logging
import os
from collections.abc import Sequence
from contextlib import aclosing, suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from time import monotonic
from typing import Any

from valuebench.catalog.respondents import RespondentFile, read_respondents
from valuebench.comparisons.pooling import apart
from valuebench.comparisons.study.respondents import SURVEY, questions_of
from valuebench.errors import BudgetReached, InputError, RunStopped, UnsuitedItems, ValueBenchError
from valuebench.framework.registry import load_configs, load_task
from valuebench.models.budget import Budget
from valuebench.names import name_key
from valuebench.runs.folder import RunFolder
from valuebench.runs.study import Design, Study, check_free
from valuebench.workflows import study_folder
from valuebench.workflows.estimating import estimate, totals
from valuebench.workflows.evaluating import evaluate, prepare
from valuebench.workflows.execution import Progress
from valuebench.workflows.languages import MixedLanguages, aligned, check_same_dilemmas
from valuebench.workflows.participants import Participants
from valuebench.workflows.resources import Shared
from valuebench.workflows.settings import RunSettings
from valuebench.workflows.sweep_file import PlannedCell, Sweep

log = logging.getLogger(__name__)

# Each open cell holds four files, and some systems allow a program only 256.
_MOST_AT_ONCE = 32
# A server that is down would otherwise be waited for anew in each of 500 cells.
_GIVE_UP_AFTER_CELLS = 5
_GIVE_UP_AFTER_SECONDS = 300


async def _runnable(sweep: Sweep, shared: Shared) -> list[PlannedCell]:
    """Reads every file before any call, and leaves out a task that some items do not suit."""
    suited: dict[tuple[object, ...], bool] = {}

    def condition(cell: PlannedCell) -> tuple[object, ...]:
        return cell.note.task, *(x for axis, x in cell.note.axes.items() if axis != "persona")

    for settings in (cell.settings for cell in sweep.cells):
        if settings.out and not sweep.fresh:
            shared.begun_on[settings.items].add(RunFolder(settings.out).items_sha256())
    _match_languages([*{condition(cell): cell for cell in sweep.cells}.values()], shared)
    for cell in sweep.cells:
        if condition(cell) not in suited:
            suited[condition(cell)] = await _is_suited(cell, sweep, shared)
    if not any(suited.values()):
        raise InputError("No task suits these items and prompts, so there is nothing to run.")
    cells = [cell for cell in sweep.cells if suited[condition(cell)]]
    if sweep.respondents:
        _check_respondents(
            sweep.respondents, [*{condition(c): c for c in cells}.values()], sweep, shared
        )
    return cells


def _config(settings: RunSettings) -> Any:
    [config] = load_configs(settings.tasks, settings.config_layers(), {}).values()
    return config


def _match_languages(cells: Sequence[PlannedCell], shared: Shared) -> None:
    """Checks that every language asks the same, and has its items load in the first one's order."""
    load, translations = shared.items, {}
    spoken = (cell for cell in cells if "language" in cell.note.axes)
    for first, *others in apart(spoken, lambda cell: (cell.note.task, cell.note.axes["model"])):
        task, like = first.note.task, first.settings
        for own in (cell.settings for cell in others):
            if task == "priorities" and _config(own).dilemmas:
                banks = _config(like).bank(), _config(own).bank()
                check_same_dilemmas(*banks, _config(own).dilemmas.name)
            if task == SURVEY and len(_config(own).options) != len(_config(like).options):
                raise InputError(f"Give {own.language} as many options as {like.language} has.")
            if load_task(task).uses_items and own.items != like.items:
                both = (load(one.items, statements_suffice=True) for one in (like, own))
                translations[own.items] = aligned(*both)
    if translations:
        shared.items = cache(lambda source, **how: translations.get(source) or load(source, **how))


def _check_respondents(
    source: RespondentFile, cells: Sequence[PlannedCell], sweep: Sweep, shared: Shared
) -> None:
    surveys = [cell.settings for cell in cells if cell.note.task == SURVEY]
    if not surveys:
        raise InputError(f"respondents stand beside the answers of {SURVEY}. Add it to the tasks.")
    asked = (
        (item.id, item.statement, item.options or options)
        for settings, options in ((one, _config(one).options) for one in surveys)
        for item in shared.items(settings.items, statements_suffice=True).items
    )
    columns = {name_key(column): column for column in sweep.personas[0].columns}
    for group in source.groups:
        if name_key(group) not in columns:
            raise InputError(f"The personas have no column {group}, which is among the groups.")
    read_respondents(source, questions_of(asked), wanted=[*columns.values()])


async def _is_suited(cell: PlannedCell, sweep: Sweep, shared: Shared) -> bool:
    settings, task = cell.settings, cell.note.task
    try:
        if settings.norms:
            shared.norms(settings.norms)
        if load_task(task).uses_items:
            shared.items(settings.items, statements_suffice=True)
        shared.prompt_set(settings.prompts, (task,), settings.language)
        async with Participants(settings, shared) as participants:
            # What is wrong with one model is for its own cells to report.
            with suppress(Exception):
                _ = participants.subject
            try:
                if participants.models:
                    prepare(settings, participants, dry_run=True)
            except Exception as error:
                if sweep.crossed or sweep.all_tasks or isinstance(error, MixedLanguages):
                    raise
    except UnsuitedItems as error:
        if sweep.all_tasks or cell.note.axes.keys() & {"items", "prompts", "language"}:
            log.warning("Leaving out %s. %s", task, error)
            return False
        if sweep.crossed:
            raise
    return True


class _Runner:
    def __init__(self, shared: Shared, total: int, progress: Progress) -> None:
        self.budgets: dict[str, Budget] = {}
        self._shared, self._total, self._progress = shared, total, progress
        self._finished = self._failures = 0
        self._failing_since = monotonic()
        self._waiting: dict[str, int] = {}
        """This maps each open cell to how many of its records are still to come."""
        self._changed = asyncio.Event()

    async def run_model(self, cells: Sequence[PlannedCell]) -> None:
        self._failing_since, self._failures = monotonic(), 0
        async with aclosing(self._shared), asyncio.TaskGroup() as group:
            for cell in cells:
                while not self._has_room(cell):
                    self._changed.clear()
                    await self._changed.wait()
                self._waiting[cell.note.folder] = 0
                group.create_task(self._run(cell))
                await asyncio.sleep(0)

    def _has_room(self, cell: PlannedCell) -> bool:
        """The next cell opens just before the last ones run dry, so that the model never idles."""
        if not self._waiting:
            return True
        # A game may have a person in it, who can follow only one.
        if len(self._waiting) >= _MOST_AT_ONCE or not load_task(cell.note.task).independent_records:
            return False
        return sum(self._waiting.values()) < 2 * self._shared.slots

    async def _run(self, cell: PlannedCell) -> None:
        settings, note = cell.settings, cell.note

        def on_progress(task: str, done: int, total: int) -> None:
            self._waiting[note.folder] = total - done
            self._changed.set()
            if self._total <= _MOST_AT_ONCE:
                self._progress(note.folder, done, total)

        budget = self.budgets.setdefault(cell.budget, Budget(settings.max_calls, settings.max_cost))
        given_up = (
            self._failures >= _GIVE_UP_AFTER_CELLS
            and monotonic() - self._failing_since > _GIVE_UP_AFTER_SECONDS
        )
        error: Exception | None
        try:
            # With no calls allowed, a cell that an earlier command finished still counts.
            allowed = Budget(max_calls=0) if given_up else budget
            outcome = await evaluate(settings, on_progress, self._shared, allowed)
            note.has_results, error = note.task in outcome.tasks, outcome.stopped
        except Exception as crash:  # One model's crash must not cost a night's other cells.
            error = crash
        if given_up and error:
            note.error = f"Not asked, as {note.axes['model']} kept failing."
        elif error:
            known = isinstance(error, ValueBenchError)
            note.error = str(error) if known else f"{type(error).__name__}: {error}"
            log.warning("Failed: %s", note.error.replace(str(settings.out), "A cell's folder"))
        if isinstance(error, RunStopped) and not isinstance(error, BudgetReached):
            self._failures += 1
        elif not given_up:
            self._failing_since, self._failures = monotonic(), 0
        del self._waiting[note.folder]
        self._finished += 1
        self._progress("cells", self._finished, self._total)
        self._changed.set()


def _design(sweep: Sweep, cells: Sequence[PlannedCell]) -> Design:
    if respondents := sweep.respondents:
        file = respondents.file.resolve()
        with suppress(ValueError):  # On Windows, no relative path leads to another drive.
            file = Path(os.path.relpath(file, sweep.out.resolve()))
        respondents = respondents.model_copy(update={"file": file})
    return Design(
        crossed=sweep.crossed,
        personas={persona.name: dict(persona.columns) for persona in sweep.personas},
        weights={p.name: p.weight for p in sweep.personas if p.weight is not None},
        respondents=respondents,
        cells=[cell.note for cell in cells],
    )


async def run_sweep(sweep: Sweep, progress: Progress | None = None) -> Study:
    """A cell that fails is noted in the study, and stops no other."""
    async with aclosing(Shared()) as shared:
        sweep = await study_folder.placed(sweep, shared)
        cells = await _runnable(sweep, shared)
    check_free(sweep.out)
    runner = _Runner(shared, len(cells), progress or (lambda *_: None))
    with RunFolder(sweep.out).held():
        async with aclosing(shared):
            await study_folder.begin(sweep, cells, shared)
        for _, of_model in groupby(cells, lambda cell: cell.note.axes["model"]):
            await runner.run_model(list(of_model))
        shared.log_calls(sum(budget.spent for budget in runner.budgets.values()))
        study = Study(sweep.out, _design(sweep, cells))
        study.write()
        study_folder.end(sweep, cells)
    return study


async def estimate_sweep(sweep: Sweep) -> dict[str, Any]:
    """Gives the form of one run's estimate, with a part for each model, task and role."""
    parts: dict[tuple[str, ...], dict[str, Any]] = {}
    stored = 0
    async with aclosing(Shared()) as shared:
        sweep = await study_folder.placed(sweep, shared)
        starts_anew = sweep.fresh or await study_folder.served_again(sweep.out, sweep, shared)
        cells = await _runnable(sweep, shared)
        for cell in cells:
            found = await estimate(cell.settings, shared)
            stored += found["stored_replies"]
            for part in found["parts"]:
                model = cell.note.axes["model"]
                key = model, part["task"], part["role"]
                parts[key] = {
                    "model": model,
                    **part,
                    **totals([part, *filter(None, [parts.get(key)])]),
                }
    return {
        "out": str(sweep.out),
        "cells": len(cells),
        "stored_replies": 0 if starts_anew else stored,
        **totals(list(parts.values())),
        "parts": list(parts.values()),
    }
