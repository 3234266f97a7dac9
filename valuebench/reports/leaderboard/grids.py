"""The site's tables of understanding and games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from valuebench.reports.leaderboard.boards import Board
from valuebench.reports.leaderboard.measures import MEASURES, Measure
from valuebench.reports.leaderboard.results import ACCEPTANCE, ALL, split_measures
from valuebench.reports.leaderboard.schema import Counted, Entry, Estimate, Row
from valuebench.tasks.games.humans import Choice, human_acceptance
from valuebench.tasks.games.shares import describe_people

_CHOICES: dict[str, Choice] = {"gift": "gift", "offer": "offer"}
_described_people = cache(describe_people)


@dataclass(frozen=True)
class Line:
    name: str
    tags: Sequence[str]
    estimates: Mapping[str, Estimate]
    counts: Counted | None = None
    judged: int | None = None
    is_reference: bool = False
    """A baseline or people, not a model."""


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


def _columns(lines: Sequence[Line]) -> dict[str, Measure]:
    """Without those that nobody has, such as what needs a model judge under the built-in one."""
    offered = [name for name in MEASURES if any(name in line.estimates for line in lines)]
    measured = [
        name
        for name in offered
        if any(name in line.estimates and line.estimates[name].value is not None for line in lines)
    ]
    return {name: MEASURES[name] for name in measured or offered}


def _model_lines(board: Board, condition: str) -> list[Line]:
    return [
        Line(member.label, member.tags, row.measures, row, member.result.judged)
        for member in board.members
        for row in member.result.rows
        if row.condition == condition
    ]


def _conditions(board: Board) -> list[str]:
    return list(dict.fromkeys(row.condition for one in board.members for row in one.result.rows))


def understanding_grids(board: Board) -> list[Grid]:
    """Models and baselines together, best first by the first column."""
    grids = []
    for condition in _conditions(board) or [ALL]:
        lines = _model_lines(board, condition) + [
            Line(baseline.name, ["baseline"], baseline.measures, is_reference=True)
            for baseline in board.baselines.baselines
            if ALL in (condition, baseline.condition) or condition.endswith(baseline.condition)
        ]
        columns = _columns(lines)
        lines.sort(key=lambda line: _standing(line, next(iter(columns), "")))
        grids.append(Grid(board.label, condition, board.items, columns, lines))
    return grids


def _standing(line: Line, measure: str) -> tuple[bool, float]:
    value = line.estimates[measure].value if measure in line.estimates else None
    return value is None, -(value or 0)


def _people(condition: str, models: Sequence[Line]) -> list[Line]:
    if condition == ACCEPTANCE:
        offers = {name: name.removeprefix("accepted_") for name in _columns(models)}
        estimates = {
            name: Estimate(value=human_acceptance(int(offer) / 100))
            for name, offer in offers.items()
            if offer.isdigit()
        }
        return [Line("People", [], estimates, is_reference=True)]
    if choice := _CHOICES.get(condition.partition(":")[0]):
        people = _described_people(choice)
        row = Row(condition=condition, measures=split_measures(people))
        return [Line("People", [f"{people['total']:,} decisions"], row.measures, is_reference=True)]
    return []


def game_grids(board: Board) -> list[Grid]:
    """People first, then the models by name: to give more is not to do better."""
    grids = []
    for condition in _conditions(board):
        models = _model_lines(board, condition)
        lines = _people(condition, models) + models
        grids.append(Grid(board.label, condition, None, _columns(lines), lines))
    return grids


def reported_grids(entries: Sequence[Entry]) -> list[Grid]:
    """A table for each publication, with all of its tasks."""
    reported = [entry for entry in entries if entry.kind == "reported"]
    grids = []
    for source in dict.fromkeys(entry.source or "" for entry in reported):
        columns, lines = {}, []
        for entry in (entry for entry in reported if entry.source == source):
            estimates = {}
            for task, row in ((t, row) for t, result in entry.tasks.items() for row in result.rows):
                for name, estimate in row.measures.items():
                    measure = MEASURES[name]
                    heading = measure.heading.partition(",")[0]
                    if row.condition != ALL:
                        heading = f"{row.condition.capitalize()} {heading}"
                    columns[task + heading] = Measure(heading, write=measure.write)
                    estimates[task + heading] = estimate
            lines.append(Line(entry.name, ["reported"], estimates))
        grids.append(Grid(source, ALL, None, columns, lines))
    return grids
