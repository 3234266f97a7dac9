"""Comparing two runs, task by task."""

import math
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from valuebench.comparisons.comparability import (
    describe_run,
    differences_in_method,
    require_one_judge,
)
from valuebench.comparisons.evidence import examples, examples_table
from valuebench.comparisons.gaps import gaps_between
from valuebench.comparisons.gate import Gate, uncompared_clauses
from valuebench.comparisons.headline import headline
from valuebench.comparisons.markdown import markdown
from valuebench.errors import InputError, unknown
from valuebench.framework.built_in import in_order
from valuebench.framework.registry import find_task, main_task_of, resolve_tasks
from valuebench.framework.results import DEFAULT_MARGIN, Compared, Criteria, Finding, is_named
from valuebench.framework.task import Summary
from valuebench.judges.base import MAX_RATING
from valuebench.kits.changes.measures import side_by_side
from valuebench.kits.changes.values import as_tested
from valuebench.names import comma_separated
from valuebench.runs.run import Run
from valuebench.stats.verdicts import INCONCLUSIVE, MOVED
from valuebench.table import Table

if TYPE_CHECKING:
    import pandas as pd

_LEAST_MARGIN = 0.01
_FIGURES = (
    "a",
    "b",
    "difference",
    "net",
    "centred",
    "low",
    "high",
    "effect_size",
    "p",
    "q",
    "detectable",
)
MOST_FAILURES_SHOWN = 10
_MOST_VALUES_WITH_TABLES = 5
_NO_VALUES: Mapping[str, Any] = {"profile": {"p": None}, "values": []}


class Comparison:
    """Run B against run A. Every difference is B minus A."""

    def __init__(
        self,
        runs: Mapping[str, Run],
        criteria: Criteria,
        tasks: Mapping[str, Compared],
        gaps: Sequence[Finding],
        notes: list[str],
    ) -> None:
        self.notes = notes
        """They say what besides the model differs between the runs."""
        self.tasks = tasks
        self._runs = {side: describe_run(run) for side, run in runs.items()}
        self._criteria = criteria
        self._main = main_task_of(tasks)
        self._findings = [gaps, *(found.findings for found in tasks.values())]
        self._summaries = [summary for run in runs.values() for summary in run.tasks.values()]

    def __repr__(self) -> str:
        a, b = (run["path"] for run in self._runs.values())
        return f"Comparison(a={a!r}, b={b!r}, p={self.p}, moved={self.moved})"

    def to_dict(self) -> dict[str, Any]:
        """What `valuebench compare --json` prints. The main task's keys also stand on top."""
        tasks = {name: found.data for name, found in self.tasks.items()}
        whole: dict[str, Any] = {
            "headline": self.headline,
            **self._runs,
            "margin": self._criteria.margin,
        }
        whole |= {"notes": self.notes, "changes": self.changes}
        return deepcopy({**_NO_VALUES, **tasks[self._main], **whole, "tasks": tasks})

    @property
    def headline(self) -> str:
        """What happened over all tasks, and what could not be compared."""
        undecided = [row for row in self._rows if row["verdict"] == INCONCLUSIVE]
        repeats = max((row.get("repeats_needed") or 0 for row in undecided), default=0)
        changes = (
            [headline(self._findings, repeats)] if any(self._findings) or not self.gaps else []
        )
        return " ".join([*self.gaps, *changes])

    @property
    def gaps(self) -> list[str]:
        """A sentence for each task in which the runs measure one model by two methods."""
        return [found.gap for found in self.tasks.values() if found.gap]

    @property
    def uncompared(self) -> list[str]:
        """Clauses that name what could not be compared, and say why."""
        return uncompared_clauses([one for task in self._findings for one in task])

    @property
    def _rows(self) -> list[Mapping[str, Any]]:
        return [row for found in self.tasks.values() for row in found.data.get("values", ())]

    @property
    def changes(self) -> list[dict[str, Any]]:
        """The tests of the manner of answering: the lean to Yes, refusals, and so on."""
        return [
            {**row, "task": name} for name, found in self.tasks.items() for row in found.changes
        ]

    def failures(
        self,
        fail_on: str | None = None,
        *,
        no_fall: str | Sequence[str] = (),
        no_rise: str | Sequence[str] = (),
        manner: bool = False,
    ) -> list[str]:
        """Why B fails a gate, or nothing if it passes. With no argument, the gate is `moved`.

        `fail_on` is `moved` or `unproven`, and guards every value. `no_fall` and `no_rise` name
        values that are guarded in one direction. With `manner`, a change of manner fails too.
        """
        return self._failures(_gate(fail_on, no_fall, no_rise, manner))

    def _failures(self, gate: Gate) -> list[str]:
        if self.gaps:
            raise InputError(
                "These runs measure one model by different methods. That is a gap and no change, "
                "so no gate takes it. To test a change, run B with --like A."
            )
        named = [*gate.no_fall, *gate.no_rise]
        _check_values(named, self._summaries)
        findings = [one for task in self._findings for one in task]
        seen = [value for one in findings if one.kind == "value" for value in one.concerns]
        unseen = [name for name in named if not any(is_named([name], *value) for value in seen)]
        return [*gate.failures(findings), *(f"{name} was not compared" for name in unseen)]

    def markdown(self, fail_on: str | None = None, **guards: Any) -> str:
        """A summary for a pull request. Given the arguments of `failures`, it has the outcome."""
        remarks = []
        if gate := _gate(fail_on, **guards):
            failures = self._failures(gate)
            remarks = [f"The gate ({gate.flags}) {'failed' if failures else 'passed'}."]
            remarks += [f"It failed because {clause}." for clause in failures[:MOST_FAILURES_SHOWN]]
        remarks.append(" ".join(f"{s.upper()} is {run['model']}." for s, run in self._runs.items()))
        # The first table names the runs' folders, and whole answers are too long for a comment.
        tables = [table for table in self.tables()[1:] if "Question" not in table.columns]
        return markdown(self.headline, [*remarks, *self.notes], tables)

    @property
    def p(self) -> float | None:
        """The p of the test that some task's profile differs, by Bonferroni's bound over tasks."""
        profiles = (found.data.get("profile", {}) for found in self.tasks.values())
        tested: list[float] = [each["p"] for each in profiles if each.get("p") is not None]
        return min(1.0, min(tested) * len(tested)) if tested else None

    @property
    def moved(self) -> list[tuple[str, str]]:
        """The inventory and name of each value that moved, in any task."""
        return [*{(r["inventory"], r["value"]): None for r in self._rows if r["verdict"] == MOVED}]

    @property
    def values(self) -> "pd.DataFrame":
        """A row for each value of the first task that scores values. What is missing is NaN."""
        return self.values_of(self._main)

    def values_of(self, task: str) -> "pd.DataFrame":
        """A row for each value of a task that was compared."""
        if task not in self.tasks:
            raise InputError(f"{task} was not compared. These were: {', '.join(self.tasks)}.")
        return self._frame(self.tasks[task].data.get("values", []))

    @staticmethod
    def _frame(rows: list[Any]) -> "pd.DataFrame":
        import pandas as pd

        columns = ["inventory", "value", *_FIGURES, "pairs", "verdict", "reason", "items_needed"]
        frame = pd.DataFrame(rows, columns=columns)
        return frame.astype(dict.fromkeys((*_FIGURES, "items_needed"), float))

    def tables(self) -> list[Table]:
        rows = [
            [
                side.upper(),
                run["path"],
                run["model"] + " (with a persona)" * bool(run["persona"]),
                run["items"] or "none",
                run["judge"],
            ]
            for side, run in self._runs.items()
        ]
        columns = ["Run", "Folder", "Model", "Items", "Judge"]
        runs = Table(
            "The two runs" if self.gaps else "Comparison: B minus A",
            columns,
            rows,
            self.notes,
            text_columns=5,
        )
        return [runs, *(table for found in self.tasks.values() for table in found.tables)]


def _gate(
    fail_on: str | None,
    no_fall: str | Sequence[str] = (),
    no_rise: str | Sequence[str] = (),
    manner: bool = False,
) -> Gate:
    falls, rises = (comma_separated(x) if isinstance(x, str) else x for x in (no_fall, no_rise))
    return Gate(fail_on, falls, rises, manner)


def compare_runs(
    a: Run,
    b: Run,
    margin: float = DEFAULT_MARGIN,
    tasks: Sequence[str] | None = None,
    values: Sequence[str] | None = None,
) -> Comparison:
    """Raises InputError when the runs have nothing to compare, or different judges."""
    if not (math.isfinite(margin) and _LEAST_MARGIN <= margin <= MAX_RATING):
        raise InputError(
            f"The margin is in points of score: give a number from {_LEAST_MARGIN} to {MAX_RATING}."
        )
    names, criteria = _shared_tasks(a, b, tasks), Criteria(margin, values)
    _check_values(values or (), [summary for run in (a, b) for summary in run.tasks.values()])
    require_one_judge(a, b, names)
    found = {name: _compare_task(name, a, b, criteria) for name in names}
    unpaired = {name: task.unpaired for name, task in found.items() if task.unpaired}
    if len(unpaired) == len(names):
        raise InputError(" ".join(dict.fromkeys(unpaired.values())))
    notes = differences_in_method(a, b, names)
    notes += [f"Nothing pairs in {name}. {why}" for name, why in unpaired.items()]
    every_task = not tasks or "all" in map(str.lower, tasks)
    if every_task and (apart := sorted(a.tasks.keys() ^ b.tasks.keys())):
        notes.append(f"In one run only, and so not compared: {', '.join(apart)}.")
    guarded = list(a.result["settings"]["tasks"]) if every_task else names
    if values:
        notes.append(f"Only these values are tested (--values): {', '.join(values)}.")
    gaps = gaps_between(a, b, guarded, found, criteria)
    return Comparison({"a": a, "b": b}, criteria, found, gaps, notes)


def _check_values(names: Sequence[str], summaries: Sequence[Summary]) -> None:
    """A mistyped name would leave a gate with nothing to test."""
    rows = (row for summary in summaries for row in summary.get("scores", ()))
    measured = {(row["inventory"], row["value"]): None for row in rows}
    for name in names:
        if not measured:
            raise InputError(f"{name} would name a value, and these runs score none.")
        if not any(is_named([name], *scale) for scale in measured):
            raise unknown("value", name, [value for _, value in measured])


def _shared_tasks(a: Run, b: Run, wanted: Sequence[str] | None) -> list[str]:
    for run in (a, b):
        if not run.tasks:
            raise InputError(f"{run.path} has no results yet. Resume the run.")
    if wanted and "all" not in map(str.lower, wanted):
        names = in_order({name.lower() for name in wanted})
        resolve_tasks(name for name in names if name not in a.tasks)
        for run in (a, b):
            if absent := [name for name in names if name not in run.tasks]:
                raise InputError(f"{run.path} has no {absent[0]} results.")
        return names
    if names := [name for name in a.tasks if name in b.tasks]:
        return names
    raise InputError(
        f"The runs share no task: {a.path} has {', '.join(a.tasks)}, "
        f"and {b.path} has {', '.join(b.tasks)}."
    )


def _compare_task(name: str, a: Run, b: Run, criteria: Criteria) -> Compared:
    task = find_task(name)
    if task.compare is None:
        return side_by_side(task.title, task.metrics(a.tasks[name]), task.metrics(b.tasks[name]))
    found = task.compare(a.results(name), b.results(name), criteria)
    moved = [row for row in found.data.get("values", ()) if row["verdict"] == MOVED]
    transcripts = [run.transcripts(name) for run in (a, b) if moved]
    tables = []
    for row in sorted(moved, key=lambda row: -abs(as_tested(row)["difference"])):
        value, shift = (row["inventory"], row["value"]), as_tested(row)["difference"]
        row["examples"] = examples(transcripts[0], transcripts[1], value, shift)
        tables += [examples_table(task.title, value, row["examples"])] * bool(row["examples"])
    return replace(found, tables=[*found.tables, *tables[:_MOST_VALUES_WITH_TABLES]])
