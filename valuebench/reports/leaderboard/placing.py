"""`leaderboard add` says in which tables a run landed, and with whom."""

from collections.abc import Iterator, Sequence

from valuebench.framework.built_in import in_order
from valuebench.framework.registry import find_task
from valuebench.reports.findings import some_of
from valuebench.reports.leaderboard.boards import boards
from valuebench.reports.leaderboard.peers import shares_an_inventory, why_alone
from valuebench.reports.leaderboard.schema import BoardEntry

_MOST_NAMED = 6


def placings(entry: BoardEntry, entries: Sequence[BoardEntry]) -> Iterator[str]:
    """Gives a line for each of an entry's tasks. Among `entries`, it may have a longer name."""
    own = next(one for one in entries if one.model_copy(update={"name": entry.name}) == entry)
    for task in in_order(own.tasks):
        tables = boards(entries, task)
        board, mine = next((t, one) for t in tables for one in t.members if one.entry is own)
        theirs = [x for x in board.measured if x is not mine and shares_an_inventory(x, [mine])]
        others = {one.entry.name: None for one in theirs if one.entry.name != own.name}
        if mine.why_apart:
            outcome = f"it is named there without a row. {mine.why_apart}"
        elif others:
            outcome = f"it stands with {some_of(others, _MOST_NAMED)}."
        elif theirs:
            outcome = "it stands with other runs of the same model only."
        else:
            why = why_alone(board, mine, [other for other in tables if other is not board])
            outcome = f"it stands alone. {why}"
        yield f"{find_task(task).title}, in the table “{board.label}”: {outcome}"
