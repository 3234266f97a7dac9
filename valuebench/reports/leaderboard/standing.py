"""A sentence says how a run stands beside the models that were measured as it was."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from valuebench.framework.listing import Statistic
from valuebench.reports.findings import Placed, by_inventory, placed, some_of
from valuebench.reports.leaderboard.boards import Board, Member
from valuebench.reports.leaderboard.grids import grids
from valuebench.reports.leaderboard.views import side_of
from valuebench.reports.terms import inventory_name

_MOST_NAMED = 2


def _beside(models: Sequence[str]) -> str:
    if len(models) > _MOST_NAMED:
        return f"Beside the leaderboard's {len(models):,} models that were measured alike"
    return f"Beside {some_of(models)} on the leaderboard"


def _by_model(sides: Mapping[str, Sequence[int]]) -> Counter[int]:
    """A model counts once, and lies to one side only if all of its runs do."""
    return Counter(its[0] if len({*its}) == 1 else 0 for its in sides.values())


def _placed(member: Member) -> dict[str, dict[str, Placed]]:
    groups = by_inventory([score.model_dump() for score in member.result.scores])
    return {code: {one.name: one for one in placed(scores)} for code, scores in groups.items()}


def _side(own: Placed, other: Placed | None) -> int:
    if other is None:
        return 0
    # Where values are ranked, a firmer model has larger scores on all of them, so ranks count.
    if own.score["rank"]:
        return (own.worst < other.best) - (own.best > other.worst)
    return (own.low > other.high) - (own.high < other.low)


def _of_scores(mine: Member, theirs: Sequence[Member]) -> str | None:
    own, others = (
        _placed(mine),
        [(one.entry.name, _placed(one)) for one in theirs if one.entry.model],
    )
    code = next((code for code in own if any(code in its for _, its in others)), None)
    if code is None:
        return None
    having = [(name, its[code]) for name, its in others if code in its]
    models, clear = list(dict(having)), defaultdict[int, list[str]](list)
    for value, one in own[code].items():
        sides = defaultdict(list)
        for name, its in having:
            sides[name].append(_side(one, its.get(value)))
        side, count = _by_model(sides).most_common(1)[0]
        clear[side] += [value] * (2 * count > len(models))
    than = {1: "that model", 2: "both"}.get(len(models), "most of them")
    verb = "ranks" if mine.result.scores[0].rank else "scores"
    clauses = [
        f"{some_of(clear[side])} clearly {word}"
        for side, word in ((1, "higher"), (-1, "lower"))
        if clear[side]
    ]
    said = ", and ".join(clauses) + "," * (len(clauses) > 1) or "no value clearly higher or lower"
    where = f", in the {inventory_name(code)}" * (len(own) > 1)
    return f"{_beside(models)}{where}, it {verb} {said} than {than}."


def _of_figures(board: Board, mine: Member) -> str | None:
    grid = grids(board)[0]
    name = next(iter(grid.columns), "")
    own, theirs = None, defaultdict[str, list[Statistic]](list)
    for line in grid.lines:
        if line.entry is mine.entry:
            own = line.estimates.get(name)
        elif line.entry and line.value(name) is not None:
            theirs[line.entry.name].append(line.estimates[name])
    if own is None or own.value is None or not theirs:
        return None
    figures = sorted({one.value or 0 for its in theirs.values() for one in its})
    span = " to ".join(dict.fromkeys(map(grid.columns[name].in_words, (figures[0], figures[-1]))))
    sides = _by_model({model: [side_of(own, one) for one in its] for model, its in theirs.items()})
    words = {1: "above", -1: "below"}
    whom = {1: "that", 2: "both"}.get(len(theirs), "all of them")
    clauses = [
        f"clearly {word} {whom if sides[side] == len(theirs) else sides[side]}"
        for side, word in words.items()
        if sides[side]
    ]
    said = " and ".join(clauses) or "not clearly higher or lower"
    return f"{_beside(list(theirs))}, at {span}, it is {said}."


def standing(board: Board) -> str | None:
    """The board's first member is the run, and the rest are its peers."""
    mine, *_ = board.members
    if mine.why_apart:
        return None
    return _of_scores(mine, board.measured[1:]) if mine.result.scores else _of_figures(board, mine)
