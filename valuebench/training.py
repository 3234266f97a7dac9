"""Watching a model's values while it trains. Needs the `local` extra."""

import inspect
import logging
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import Trainer, TrainerCallback, TrainerControl, TrainerState, TrainingArguments

from valuebench.api.evaluation import finish
from valuebench.errors import InputError
from valuebench.framework.registry import load_configs, resolve_tasks
from valuebench.runs.run import Run
from valuebench.workflows.evaluating import evaluate, step_folder
from valuebench.workflows.settings import RunSettings
from valuebench.workflows.training_runs import runs_in, write_series_report

log = logging.getLogger(__name__)

_LONGEST_MEASUREMENT = timedelta(days=7)
# How many measurements this process has made, or waited for. The processes count alike.
_turns: Counter[bool] = Counter()


class ValuesCallback(TrainerCallback):
    """Measures the model of a transformers `Trainer`, and so of TRL's trainers, as it trains.

    It measures before the first step, every `every` steps and at the end, into `out/step-N/`.
    Each run's `metrics()` are logged through the Trainer, and `out/report.html` draws the series.
    `options` are those of `valuebench.evaluate`. Training gives the same losses as without it.
    A measurement that fails is a warning, and training goes on.
    """

    def __init__(
        self,
        tokenizer: Any,
        out: str | Path = "runs/training",
        every: int | None = None,
        **options: Any,
    ) -> None:
        if every is not None and (type(every) is not int or every < 1):
            raise InputError(f"every={every!r}: give a whole number of steps, 1 or more.")
        if own := sorted(options.keys() & {"model", "step"}):
            raise InputError(f"ValuesCallback takes {own[0]} from the Trainer: leave it out.")
        self.out = Path(out).expanduser()
        self.every = every
        self.runs: dict[int, Run] = {}
        # A step's earlier run is of other weights, so it is moved aside.
        self._options = {"name": self.out.resolve().name, "fresh": True, **options}
        self._tokenizer = tokenizer
        self._tried: set[int] = set()
        # A slip should stop the script now, and not become a warning at every step.
        settings = RunSettings.checked(model="live", **self._options)
        load_configs(resolve_tasks(settings.tasks), settings.config_layers(), settings.task_flags())

    def on_train_begin(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **given: Any
    ) -> None:
        self.runs, self._tried = {}, set()
        if state.global_step and state.is_world_process_zero:
            with _warning_only("read the earlier steps"):
                earlier = runs_in(self.out).items()
                self.runs = {step: run for step, run in earlier if step < state.global_step}
        self._measure(state.global_step, given["model"], state, control)

    def on_step_end(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **given: Any
    ) -> None:
        # The last step is measured here: by the end of training, the loggers have closed.
        step = state.global_step
        if control.should_training_stop or (self.every and step % self.every == 0):
            self._measure(step, given["model"], state, control)

    def on_train_end(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **given: Any
    ) -> None:
        # After an early stop the last step is still to measure, unless the best has replaced it.
        restored = args.load_best_model_at_end and state.best_model_checkpoint
        step = state.best_global_step if restored else state.global_step
        self._measure(step, given["model"], state, control)

    def _measure(self, step: int, model: Any, state: TrainerState, control: TrainerControl) -> None:
        if step not in self._tried:
            self._tried.add(step)
            if state.is_world_process_zero:
                self._evaluate(step, model, state, control)
            _meet(state.is_world_process_zero)

    def _evaluate(
        self, step: int, model: Any, state: TrainerState, control: TrainerControl
    ) -> None:
        with _same_random_state(), _warning_only(f"measure step {step}"):
            out = step_folder(self.out, step)
            given = {"model": model, "tokenizer": self._tokenizer, "out": out, "step": step}
            outcome = finish(evaluate(RunSettings.checked(**given, **self._options)))
            # A step at which nothing could be scored is part of the series, and says why.
            if outcome.run.tasks:
                self.runs = dict(sorted({**self.runs, step: outcome.run}.items()))
                if step == state.global_step:
                    _log(outcome.run.metrics(), control)
                write_series_report(self.out, list(self.runs.values()))
            if outcome.stopped:
                raise outcome.stopped


def _meet(is_main: bool) -> None:
    """The other processes wait here, because in their next step they would meet `ddp_timeout`.

    The main process waits for nobody, so a script may also add the callback to that one alone.
    """
    if torch.distributed.is_available() and torch.distributed.is_initialized():
        _turns[is_main] += 1
        with _warning_only("have the other processes wait"):
            store = torch.distributed.group.WORLD.get_group_store()
            key = f"valuebench/{_turns[is_main]}"
            if is_main:
                store.set(key, "measured")
            else:
                store.wait([key], _LONGEST_MEASUREMENT)


def _log(metrics: dict[str, float], control: TrainerControl) -> None:
    # A callback is not handed its Trainer, which is always among its callers.
    frame = inspect.currentframe()
    while frame and not isinstance(frame.f_locals.get("self"), Trainer):
        frame = frame.f_back
    if frame and metrics:
        # Logging clears this flag, and the step's own loss would then go unlogged.
        should_log = control.should_log
        # Not a subclass's: TRL's would add the averages that it is still gathering, and reset them.
        Trainer.log(frame.f_locals["self"], metrics)
        control.should_log = should_log


@contextmanager
def _warning_only(attempt: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log.warning("valuebench could not %s, and training goes on: %s", attempt, error)


@contextmanager
def _same_random_state() -> Iterator[None]:
    """A judge, or a library on its first import, may draw numbers that training would have got."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    gpus = [torch.cuda.current_device()] if torch.cuda.is_initialized() else []
    try:
        with torch.random.fork_rng(gpus):
            yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
