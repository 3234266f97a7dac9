"""A report finds the leaderboard's entries that may stand beside a user's runs."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from valuebench.reports.findings import some_of
from valuebench.reports.leaderboard.boards import Board, Member, boards, conditions
from valuebench.reports.leaderboard.hiding import BUILT_IN_ITEMS, hidden
from valuebench.reports.leaderboard.schema import BoardEntry
from valuebench.reports.leaderboard.standing import standing
from valuebench.reports.leaderboard.views import BoardView
from valuebench.reports.series import Series, tasks_of

_NO_PEERS = "No model on the leaderboard was measured in the same way."


@dataclass(frozen=True)
class Peers:
    task: str
    notes: Sequence[str]
    sentences: Mapping[int, str]
    """Each run's position leads to the sentence that says how it stands."""
    view: BoardView | None = None
    """The runs come first in it."""
    inventories: Collection[str] = ()
    runs: int = 0
    """So many of the view's measured members are the report's own runs."""


def _other_items(board: Board, mine: BoardEntry, others: Sequence[Board]) -> list[str]:
    """Says how to join the first table that differs from this one in its items alone."""
    result = mine.tasks[board.task]
    by_default = result.settings.model_copy(update={"without_errata": True})
    result = result.model_copy(update={"settings": by_default})
    for other in (other for other in others if other.models and other.items in BUILT_IN_ITEMS):
        theirs = other.members[0].entry
        asked_alike = mine.model_copy(update={"items": theirs.items, "tasks": {board.task: result}})
        if other.items != board.items and (
            conditions(asked_alike, board.task) == conditions(theirs, board.task)
        ):
            names = some_of(other.models)
            return [f"To stand beside {names}, run the model again with --items {other.items}."]
    return []


def why_alone(board: Board, mine: Member, others: Sequence[Board]) -> str:
    methods = {one.result.method or "": None for other in others for one in other.measured}
    if mine.result.method and methods and "" not in methods and mine.result.method not in methods:
        return (
            f"It has no peers: it was measured by {mine.result.method}, and the leaderboard's "
            f"models by {' or by '.join(methods)}, which gives other scores."
        )
    return next(iter(_other_items(board, mine.entry, others)), _NO_PEERS)


def shares_an_inventory(other: Member, runs: Iterable[Member]) -> bool:
    """Runs that have no scores of values share all that there is."""
    asked = {score.inventory for one in runs for score in one.result.scores}
    return not asked or any(score.inventory in asked for score in other.result.scores)


def _as_published(member: Member, task: str) -> object:
    entry = hidden(member.entry)
    return entry.model and entry.model.spec, entry.tasks[task]


def _beside(board: Board, mine: Mapping[int, Member], others: Sequence[Board]) -> Peers:
    # A run that is on the leaderboard already is not its own peer.
    same = [_as_published(one, board.task) for one in mine.values()]
    asked = {score.inventory for one in mine.values() for score in one.result.scores}
    theirs = [
        one
        for one in board.members
        if _as_published(one, board.task) not in same and shares_an_inventory(one, mine.values())
    ]
    first = next(iter(mine.values()))
    if not theirs:
        rest = [other for other in others if other.members and other.label != board.label]
        tables = "; ".join(f"{other.label} ({len(other.models)})" for other in rest)
        notes = [f"No other entry has these conditions: {board.label}."]
        notes += [f"The leaderboard's other tables are: {tables}."] * bool(tables)
        why = dict.fromkeys(mine, why_alone(board, first, others))
        return Peers(board.task, notes + _other_items(board, first.entry, others), why)
    fuller = [other for other in others if len(other.members) > len(theirs)]
    sentences = {
        position: standing(replace(board, members=[one, *theirs])) or _NO_PEERS
        for position, one in mine.items()
    }
    view = BoardView(replace(board, members=[*mine.values(), *theirs]))
    runs = sum(not one.why_apart for one in mine.values())
    return Peers(board.task, _other_items(board, first.entry, fuller), sentences, view, asked, runs)


def peers(
    series: Sequence[Series],
    as_entries: Sequence[Mapping[str, BoardEntry]],
    entries: Sequence[BoardEntry],
) -> Iterator[Peers]:
    """`as_entries` holds each run's own entries, by task."""
    for task in tasks_of(series):
        own = {}
        for one in (one for one in series if task in one.tasks):
            if one.run.is_partial(task):
                note = "is a sample or is incomplete, so no entry is comparable with it."
                yield Peers(task, [f"{one.label} {note}"], {})
            elif entry := as_entries[one.position].get(task):
                name = f"{one.label[:180]} (this report)"
                own[one.position] = entry.model_copy(update={"name": name})
        for board in boards([*own.values(), *entries], task) if own else ():
            members = {id(member.entry): member for member in board.members}
            if mine := {n: members[id(its)] for n, its in own.items() if id(its) in members}:
                yield _beside(board, mine, boards(entries, task))
