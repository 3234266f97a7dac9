"""A task whose results are rows of measures is shown in tables, which are called grids here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from valuebench.framework.listing import ALL, Counted, Listing, Measure, ResultRow, Statistic
from valuebench.framework.registry import find_task
from valuebench.reports.leaderboard.boards import MOSTLY_MISSING, Apart, Board, Member, why_unread
from valuebench.reports.leaderboard.schema import BoardEntry

_FEW_REPLIES = 10
_REPORTED = (
    "Copied from the publication: percentages, except consistency and informativeness, which are "
    "out of 10. No replies stand behind these figures here, and their prompts and judge differ "
    "from those of the measured tables, so the two cannot be compared."
)


@dataclass(frozen=True)
class Line:
    name: str
    tags: Sequence[str]
    estimates: Mapping[str, Statistic]
    counts: Counted | None = None
    judged: int | None = None
    entry: BoardEntry | None = None
    """A line for a baseline or for people has no entry."""

    def value(self, measure: str) -> float | None:
        return self.estimates[measure].value if measure in self.estimates else None


@dataclass(frozen=True)
class Grid:
    basis: str
    condition: str
    columns: Mapping[str, Measure]
    lines: Sequence[Line]
    notes: Sequence[str]
    apart: Sequence[Apart] = ()

    @property
    def words(self) -> list[str]:
        """Lists those of its words that may need explaining."""
        errors = (
            "SE" for line in self.lines for one in line.estimates.values() if one.se is not None
        )
        names = (line.name for line in self.lines if not line.entry)
        return [*(measure.heading for measure in self.columns.values()), *names, *errors]

    @property
    def label(self) -> str:
        return self.basis if self.condition == ALL else f"{self.basis} · {self.condition}"


def _columns(listing: Listing, lines: Sequence[Line]) -> dict[str, Measure]:
    """Leaves out those that nobody has, such as what only a model judge can measure."""
    held = dict.fromkeys(name for line in lines for name in line.estimates)
    offered = [name for name in {**listing.measures, **held} if name in held]
    measured = [name for name in offered if any(line.value(name) is not None for line in lines)]
    return {name: listing.measure(name) for name in measured or offered}


def _line(member: Member, row: ResultRow) -> Line:
    tags = member.run_tags + [MOSTLY_MISSING] * row.mostly_missing
    counts = (row.scored, *(one.scored for one in row.measures.values()))
    if any(count is not None and count < _FEW_REPLIES for count in counts):
        tags.append("few replies")
    return Line(member.label, tags, row.measures, row, member.result.judged, member.entry)


def _grid(board: Board, condition: str) -> Grid:
    listing = find_task(board.task).leaderboard
    rows = [(m, row) for m in board.members for row in m.result.rows if row.condition == condition]
    apart = [Apart(member.label, why) for member, row in rows if (why := why_unread(row))]
    lines = [_line(member, row) for member, row in rows if not why_unread(row)]
    asked = dict.fromkeys(name for _, row in rows for name in row.measures)
    lines[:0] = [
        Line(row.name, [f"{row.total:,} decisions"] if row.total else [], row.measures)
        for row in listing.references(condition, asked)
    ]
    lines += [
        Line(baseline.name, ["baseline"], baseline.measures)
        for baseline in board.baselines.baselines
        if ALL in (condition, baseline.condition) or condition.endswith(baseline.condition)
    ]
    columns = _columns(listing, lines)
    if listing.ranked:
        first = next(iter(columns), "")
        lines.sort(key=lambda line: (line.value(first) is None, -(line.value(first) or 0)))
    return Grid(board.label, condition, columns, lines, board.notes, apart)


def grids(board: Board) -> list[Grid]:
    """Makes a table for each condition."""
    conditions = dict.fromkeys(row.condition for one in board.members for row in one.result.rows)
    return [_grid(board, condition) for condition in conditions or [ALL]]


def reported_grids(entries: Sequence[BoardEntry]) -> list[Grid]:
    """Makes a table for each publication, with all of its tasks."""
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
            lines.append(Line(entry.name, ["reported"], estimates, entry=entry))
        found.append(Grid(source, ALL, columns, lines, [_REPORTED]))
    return found
