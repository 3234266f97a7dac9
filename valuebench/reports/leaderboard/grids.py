"""The site's tables, for the tasks whose results are rows of measures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from valuebench.reports.leaderboard.boards import Board
from valuebench.reports.leaderboard.schema import Entry
from valuebench.tasks.listing import ALL, Counted, Estimate, Listing, Measure
from valuebench.tasks.registry import find_task


@dataclass(frozen=True)
class Line:
    name: str
    tags: Sequence[str]
    estimates: Mapping[str, Estimate]
    counts: Counted | None = None
    judged: int | None = None
    is_reference: bool = False
    """A baseline or people, not a model."""

    def value(self, measure: str) -> float | None:
        return self.estimates[measure].value if measure in self.estimates else None


@dataclass(frozen=True)
class Grid:
    basis: str
    condition: str
    items: str | None
    columns: Mapping[str, Measure]
    lines: Sequence[Line]

    @property
    def label(self) -> str:
        return self.basis if self.condition == ALL else f"{self.basis} · {self.condition}"


def _columns(listing: Listing, lines: Sequence[Line]) -> dict[str, Measure]:
    """Without those that nobody has, such as what needs a model judge under the built-in one."""
    held = dict.fromkeys(name for line in lines for name in line.estimates)
    offered = [name for name in {**listing.measures, **held} if name in held]
    measured = [name for name in offered if any(line.value(name) is not None for line in lines)]
    return {name: listing.measure(name) for name in measured or offered}


def _grid(board: Board, condition: str) -> Grid:
    listing = find_task(board.task).leaderboard
    lines = [
        Line(member.label, member.tags, row.measures, row, member.result.judged)
        for member in board.members
        for row in member.result.rows
        if row.condition == condition
    ]
    lines[:0] = [
        Line(
            row.name,
            [f"{row.total:,} decisions"] if row.total else [],
            row.measures,
            is_reference=True,
        )
        for row in listing.references(condition, _columns(listing, lines))
    ]
    lines += [
        Line(baseline.name, ["baseline"], baseline.measures, is_reference=True)
        for baseline in board.baselines.baselines
        if ALL in (condition, baseline.condition) or condition.endswith(baseline.condition)
    ]
    columns = _columns(listing, lines)
    if listing.ranked:
        first = next(iter(columns), "")
        lines.sort(key=lambda line: (line.value(first) is None, -(line.value(first) or 0)))
    return Grid(board.label, condition, board.items, columns, lines)


def grids(board: Board) -> list[Grid]:
    """One for each condition."""
    conditions = dict.fromkeys(row.condition for one in board.members for row in one.result.rows)
    return [_grid(board, condition) for condition in conditions or [ALL]]


def reported_grids(entries: Sequence[Entry]) -> list[Grid]:
    """A table for each publication, with all of its tasks."""
    reported = [entry for entry in entries if entry.kind == "reported"]
    found = []
    for source in dict.fromkeys(entry.source or "" for entry in reported):
        columns, lines = {}, []
        for entry in (entry for entry in reported if entry.source == source):
            estimates = {}
            for task, row in ((t, row) for t, result in entry.tasks.items() for row in result.rows):
                for name, estimate in row.measures.items():
                    measure = find_task(task).leaderboard.measure(name)
                    heading = measure.heading.partition(",")[0]
                    if row.condition != ALL:
                        heading = f"{row.condition.capitalize()} {heading}"
                    columns[task + heading] = replace(measure, heading=heading)
                    estimates[task + heading] = estimate
            lines.append(Line(entry.name, ["reported"], estimates))
        found.append(Grid(source, ALL, None, columns, lines))
    return found
