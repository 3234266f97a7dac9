"""A report finds the leaderboard's entries that may stand beside a user's runs."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from valuebench.framework.registry import find_task
from valuebench.reports.leaderboard.boards import Board, Member, boards, conditions
from valuebench.reports.leaderboard.entries import unpublished_entry
from valuebench.reports.leaderboard.hiding import BUILT_IN_ITEMS, hidden
from valuebench.reports.leaderboard.schema import BoardEntry
from valuebench.reports.leaderboard.views import BoardView
from valuebench.reports.series import Series, tasks_of
from valuebench.reports.terms import listing_of

# More lines than these cannot be told apart in a chart.
_MOST_IN_A_CHART = 12


@dataclass(frozen=True)
class Peers:
    title: str
    notes: Sequence[str]
    view: BoardView | None = None
    inventories: Collection[str] = ()


def _other_items(board: Board, mine: BoardEntry, others: Sequence[Board]) -> list[str]:
    """Says how to join the first table that differs from this one in its items alone."""
    result = mine.tasks[board.task]
    by_default = result.settings.model_copy(update={"without_errata": True})
    result = result.model_copy(update={"settings": by_default})
    for other in (other for other in others if other.members and other.items in BUILT_IN_ITEMS):
        theirs = other.members[0].entry
        asked_alike = mine.model_copy(update={"items": theirs.items, "tasks": {board.task: result}})
        if other.items != board.items and (
            conditions(asked_alike, board.task) == conditions(theirs, board.task)
        ):
            names = listing_of(one.label for one in other.members[:_MOST_IN_A_CHART])
            return [f"To stand beside {names}, run the model again with --items {other.items}."]
    return []


def _as_published(member: Member, task: str) -> object:
    entry = hidden(member.entry)
    return entry.model and entry.model.spec, entry.tasks[task]


def _beside(board: Board, mine: Sequence[Member], others: Sequence[Board]) -> Peers:
    title = find_task(board.task).title
    # A run that is on the leaderboard already is not its own peer.
    same = [_as_published(one, board.task) for one in mine]
    theirs = [one for one in board.members if _as_published(one, board.task) not in same]
    if not theirs:
        rest = [other for other in others if other.members and other.label != board.label]
        tables = "; ".join(f"{other.label} ({len(other.members)})" for other in rest)
        notes = [f"No other entry has these conditions: {board.label}."]
        notes += [f"The leaderboard's other tables are: {tables}."] * bool(tables)
        return Peers(title, notes + _other_items(board, mine[0].entry, others))
    fuller = [other for other in others if len(other.members) > len(theirs)]
    notes = _other_items(board, mine[0].entry, fuller)
    if any(one.result.scores for one in theirs) and len(theirs) > _MOST_IN_A_CHART:
        notes.append(f"These are the first {_MOST_IN_A_CHART} of {len(theirs)} entries, by name.")
        theirs = theirs[:_MOST_IN_A_CHART]
    asked = {score.inventory for one in mine for score in one.result.scores}
    return Peers(title, notes, BoardView(replace(board, members=[*mine, *theirs])), asked)


def peers(series: Sequence[Series], entries: Sequence[BoardEntry]) -> Iterator[Peers]:
    for task in tasks_of(series):
        own = []
        for one in (one for one in series if task in one.tasks):
            if one.run.is_partial(task):
                note = "is a sample or is incomplete, so no entry is comparable with it."
                yield Peers(find_task(task).title, [f"{one.label} {note}"])
            else:
                own.append(unpublished_entry(one.run, f"{one.label[:180]} (this report)", [task]))
        for board in boards([*own, *entries], task):
            if mine := [one for one in board.members if any(one.entry is its for its in own)]:
                yield _beside(board, mine, boards(entries, task))
