"""The leaderboard, from when it knew each task's figures itself."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from valuebench.judges.base import MAX_RATING
from valuebench.moved.adapters import Current
from valuebench.moved.adapters.reports import GAMES, UNDERSTANDING
from valuebench.reports.leaderboard.boards import Board, Member
from valuebench.reports.leaderboard.grids import Grid, Line, grids
from valuebench.reports.leaderboard.schema import TaskResult
from valuebench.tasks.base import Summary
from valuebench.tasks.games import leaderboard as splits
from valuebench.tasks.listing import Counted, Estimate, Measure, Number, Row
from valuebench.tasks.registry import find_task
from valuebench.tasks.results import Results
from valuebench.tasks.understanding import leaderboard as understanding

log = logging.getLogger("valuebench.reports.leaderboard.entries")

PER_VALUE = ("orientation", "likert")
Rating = Annotated[Number, Field(ge=0, le=MAX_RATING)]
MEASURES = {
    name: measure
    for task in (*UNDERSTANDING, *GAMES)
    for name, measure in find_task(task).leaderboard.measures.items()
}
_SCORE_FIELDS = ("scored", "total", "inventory", "value", "score", "low", "high")


def _plain(measures: Mapping[str, Estimate]) -> dict[str, Any]:
    return {
        name: one.model_dump(exclude={"low", "high"} if "se" in one.model_fields_set else {"se"})
        for name, one in measures.items()
    }


def _plain_row(row: Row) -> dict[str, Any]:
    return {**row.model_dump(exclude_unset=True), "measures": _plain(row.measures)}


def baseline_rows(baselines: list[Summary]) -> list[dict[str, Any]]:
    return [_plain_row(understanding._baseline(one)) for one in baselines]


def split_measures(source: Summary) -> dict[str, Any]:
    return _plain(splits._estimates(source))


def _scores(summary: Summary) -> dict[str, Any]:
    return {"scores": [{name: s[name] for name in _SCORE_FIELDS} for s in summary["scores"]]}


def _rows(task: str, summary: Summary) -> dict[str, Any]:
    figures = find_task(task).leaderboard.figures
    assert figures
    return {
        name: list(map(_plain_row, part)) if isinstance(part, list) else part
        for name, part in figures(Results(task, summary, list)).items()
    }


RESULTS: Mapping[str, Callable[[Summary], dict[str, Any]]] = {
    **dict.fromkeys(PER_VALUE, _scores),
    **{task: partial(_rows, task) for task in (*UNDERSTANDING, *GAMES)},
}


class _Tagged(Member):
    """One that was given its tags, and has no entry to work them out from."""

    @property
    def tags(self) -> list[str]:
        return list(vars(self)["given_tags"])

    run_tags = tags


def member(
    current: Current, self: Member, label: str, tags: Sequence[str], result: TaskResult
) -> None:
    current(self, label, None, result)
    vars(self)["given_tags"] = tags
    object.__setattr__(self, "__class__", _Tagged)


def line(
    current: Current,
    self: Line,
    name: str,
    tags: Sequence[str],
    estimates: Mapping[str, Estimate],
    counts: Counted | None = None,
    judged: int | None = None,
    is_reference: bool = False,
) -> None:
    current(self, name, tags, estimates, counts, judged)
    vars(self)["is_reference"] = is_reference


is_reference = property(
    lambda line: line.entry is None and (line.name == "People" or "baseline" in line.tags)
)


def grid(
    current: Current,
    self: Grid,
    basis: str,
    condition: str,
    items: str | None,
    columns: Mapping[str, Measure],
    lines: Sequence[Line],
) -> None:
    current(self, basis, condition, columns, lines, ())
    vars(self)["items"] = items


grid_items = property(lambda _: None)
"""Only the grids of understanding name their items, each as an attribute of its own."""


def understanding_grids(board: Board) -> list[Grid]:
    found = grids(board)
    for one in found:
        vars(one)["items"] = board.items
    return found


def game_grids(board: Board) -> list[Grid]:
    return grids(board) if any(one.result.rows for one in board.members) else []
