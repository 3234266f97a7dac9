"""Runs with steps give each figure over training, and the step at which a change first shows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from typing import Any, get_args

from valuebench.catalog.circle import circular_order
from valuebench.framework.plain_results import flat_metrics
from valuebench.framework.registry import find_task
from valuebench.framework.results import Finding, Kind
from valuebench.framework.task import Task
from valuebench.prose import listing_of
from valuebench.reports.contrast import contrast
from valuebench.reports.curves import Chart, Curve, Point
from valuebench.reports.leaderboard.entries import task_figures
from valuebench.reports.profiles import Overlay
from valuebench.reports.series import Series, comparable_groups, tasks_of
from valuebench.reports.tunes import Tune, step_of
from valuebench.stats.intervals import ALPHA
from valuebench.stats.verdicts import MOVED
from valuebench.table import Table, number, probability, span

_NAMED = 3
_KINDS = get_args(Kind)


@dataclass(frozen=True)
class FirstChange:
    tune: Tune
    task: str
    against: int
    """It is a change from this step."""
    step: int
    finding: Finding
    q: float | None
    """It allows for every look, and is None for what needs no test, such as a failed check."""
    lasts: bool
    """It still shows at the last step."""


@dataclass(frozen=True)
class TaskCharts:
    task: Task[Any]
    basis: str
    charts: Sequence[Chart]
    """Those with a change come first."""

    @property
    def table(self) -> Table:
        rows = [
            [
                chart.name,
                line.series.label,
                f"{point.step:,}",
                number(point.value),
                span(point.low, point.high),
            ]
            for chart in self.charts
            for line in chart.lines
            for point in line.points
        ]
        columns = ["Figure", "Training", "Step", "Value", "95% interval"]
        return Table(f"{self.task.title} at each step", columns, rows, text_columns=2)


@dataclass
class Training:
    tunes: Sequence[Tune]
    panels: list[TaskCharts] = field(default_factory=list)
    found: list[FirstChange] = field(default_factory=list)
    tested: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    """Each tune's label leads to the steps at which a value or a result could be tested."""
    notes: list[str] = field(default_factory=list)
    gaps: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """For each tune's label, these sentences say what could not be compared at a step."""

    @property
    def title(self) -> str:
        return f"{listing_of(tune.label for tune in self.tunes)} over training"

    @property
    def ends(self) -> list[Series]:
        ends = (one for tune in self.tunes for one in (tune.steps[0], tune.steps[-1]))
        # Several trainings may start from one base.
        return [*{one.position: one for one in ends}.values()]

    @property
    def sentences(self) -> list[str]:
        return [
            f"{t.label}: " * (len(self.tunes) > 1)
            + " ".join([self._sentence(t), *self.gaps[t.label][:1]])
            for t in self.tunes
        ]

    def _sentence(self, tune: Tune) -> str:
        found, tested = [one for one in self.found if one.tune is tune], self.tested[tune.label]
        if not (found or tested):
            return "No step could be tested against another, so nothing is known of a change."
        if not found:
            looks = len(tested) - 1
            return (
                f"No change shows from step {min(tested):,} to step {max(tested):,}, in {looks:,} "
                f"look{'s' * (looks > 1)}. That does not prove that nothing changed."
            )
        named = [change for change in found if change.finding.kind != "profile"] or found
        first = named[0].against
        clauses = [
            f"at step {change.step:,}"
            + f" (against step {change.against:,})" * (change.against != first)
            + f", where {change.finding.clause}"
            + ", which no longer shows at the end" * (not change.lasts)
            for change in named[:_NAMED]
        ]
        more = f" {len(named) - _NAMED:,} more changes are listed below." * (len(named) > _NAMED)
        return f"Against step {first:,}, a change first shows {'; '.join(clauses)}.{more}"

    @property
    def changes(self) -> Table:
        rows = [
            [
                one.tune.label,
                one.finding.clause,
                "yes" if one.lasts else "no",
                f"{one.against:,}",
                f"{one.step:,}",
                "" if one.q is None else probability(one.q),
            ]
            for one in self.found
        ]
        columns = ["Training", "Change", "Shows at the end", "Against step", "At step", "q"]
        return Table("Where each change first shows", columns, rows, text_columns=3)


def _is_measurable(series: Series, task: str) -> bool:
    return series.tasks[task].get("measurable") is not False


def _with_names(text: str, runs: Sequence[Series], names: Sequence[str]) -> str:
    """Names the two runs of a comparison, because elsewhere on the page A and B are other runs."""
    scores = (score for task in runs[0].tasks.values() for score in task.get("scores", ()))
    own = {score["value"] for score in scores} | {one.run.name for one in runs}
    kept = [rf"{re.escape(name)}(?!\w)" for name in own if re.search(r"\b[AB]\b", name)]
    pattern = "|".join([*kept, r"\b(?:[Rr]un )?([AB])\b"])
    return re.sub(pattern, lambda m: names["AB".index(m[1])] if m[1] else m[0], text)


def _first_changes(training: Training, tune: Tune, steps: Sequence[Series], task: str) -> None:
    steps = list(dropwhile(lambda one: not _is_measurable(one, task), steps))
    # Bonferroni's correction holds however the looks depend on each other.
    looks = len(steps) - 1
    shown: dict[tuple[str, str], list[tuple[int, Finding, float | None]]] = defaultdict(list)
    # A change that has been found needs no second correction to count as lasting.
    moved_at_the_end: set[tuple[str, str]] = set()
    for later in steps[1:]:
        comparison, refusal = contrast([steps[0], later], [task])
        if comparison is None:
            training.notes.append(f"{later.label} is not tested. {refusal}")
            continue
        pair = [steps[0], later]
        labels, short = [one.label for one in pair], [f"step {step_of(one):,}" for one in pair]
        training.notes += (_with_names(note, pair, labels) for note in comparison.notes)
        training.gaps[tune.label] += (
            f"At {short[1]}, {_with_names(clause, pair, short)}."
            for clause in comparison.uncompared
        )
        for finding in comparison.tasks[task].findings:
            q = None if finding.q is None else finding.q * looks
            if q is not None and finding.kind in ("value", "result"):
                training.tested[tune.label] |= {step_of(steps[0]), step_of(later)}
            if finding.verdict == MOVED and later is steps[-1]:
                moved_at_the_end.add((finding.kind, finding.name))
            if finding.verdict == MOVED and (q is None or q < ALPHA):
                named = replace(finding, clause=_with_names(finding.clause, pair, short))
                shown[finding.kind, finding.name].append((step_of(later), named, q))
    for key, ((step, finding, q), *_) in shown.items():
        lasts = key in moved_at_the_end
        training.found.append(FirstChange(tune, task, step_of(steps[0]), step, finding, q, lasts))


def _points(series: Series, task: str) -> Iterator[tuple[str, str, Point]]:
    """Yields each figure's inventory, if it has one, its name, and its value at this step."""
    step, summary = step_of(series), series.tasks[task]
    if find_task(task).scale:
        for score in summary["scores"]:
            point = Point(step, score["score"], score.get("low"), score.get("high"))
            yield score["inventory"], score["value"], point
        # A task may have further figures beside its scores, such as the share of a rule.
        scores = flat_metrics(summary)
        for name, metric in find_task(task).metrics(summary).items():
            if name not in scores:
                yield "", name, Point(step, metric, None, None)
        return
    for row in task_figures(series.run, task).get("rows", [])[:1]:
        for name, figure in row.measures.items():
            measure = find_task(task).leaderboard.measure(name)
            ends = (figure.value, figure.low, figure.high)
            shown = (None if end is None else end * measure.factor for end in ends)
            yield "", measure.heading, Point(step, *shown)


def _has_two(lines: Sequence[Curve]) -> bool:
    return any(sum(point.value is not None for point in line.points) > 1 for line in lines)


def _charts(
    training: Training, steps_by_tune: Sequence[tuple[Tune, list[Series]]], task: str
) -> list[Chart]:
    found: dict[str, dict[str, list[Curve]]] = defaultdict(lambda: defaultdict(list))
    for tune, steps in steps_by_tune:
        own = [c for c in training.found if c.tune is tune and c.task == task]
        changes = {c.finding.name: c for c in own if c.step in map(step_of, steps)}
        points = defaultdict(list)
        for one in steps:
            for inventory, name, point in _points(one, task):
                points[inventory, name].append(point)
        for (inventory, name), line in points.items():
            if all(point.value is None for point in line):
                continue
            change = changes.get(f"{inventory}/{name}")
            found[inventory][name].append(Curve(tune, line, change.step if change else None))
    charts = []
    for inventory, by_name in found.items():
        # The values of an inventory share an axis, so that a flat line is seen to be flat.
        beside = [line for lines in by_name.values() for line in lines]
        charts += [
            Chart(f"{name} ({inventory})", by_name[name], beside, _has_two(by_name[name]))
            if inventory
            else Chart(name, by_name[name], by_name[name], tested=False)
            for name in circular_order(by_name)
        ]
    return sorted(charts, key=lambda chart: not any(line.change for line in chart.lines))


def over_training(tunes: Sequence[Tune]) -> Training:
    training = Training(tunes)
    series = [*{one.position: one for tune in tunes for one in tune.steps}.values()]
    for task in tasks_of(series):
        having = [one for one in series if task in one.tasks]
        training.notes += Overlay(having, task).not_measurable
        groups = comparable_groups([one for one in having if _is_measurable(one, task)], task)
        # A step without scores can spoil no line, whatever its method, and is a gap in the first.
        for group in groups[:1]:
            group += [one for one in having if not _is_measurable(one, task)]
        if len(groups) > 1:
            training.notes.append(
                f"In {find_task(task).title.lower()}, the steps differ in their items, judge, "
                "prompts or method. Only steps that are alike are joined and tested."
            )
        for group in groups:
            places = {one.position for one in group}
            alike = [(t, [one for one in t.steps if one.position in places]) for t in tunes]
            for tune, steps in alike:
                _first_changes(training, tune, steps, task)
            if charts := _charts(training, alike, task):
                training.panels.append(TaskCharts(find_task(task), group[0].basis_of(task), charts))
    training.found.sort(key=lambda change: (change.step, _KINDS.index(change.finding.kind)))
    training.notes = list(dict.fromkeys(training.notes))
    return training
