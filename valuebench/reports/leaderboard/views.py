"""A page shows a board as scores by inventory or as tables, and says what it shows."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean

from valuebench.framework.listing import Measure, Statistic
from valuebench.framework.registry import find_task
from valuebench.prose import listing_of
from valuebench.reports.findings import of_scores, some_of, spelled_out
from valuebench.reports.leaderboard.boards import Board, Member
from valuebench.reports.leaderboard.grids import Line, grids
from valuebench.reports.profiles import InventoryProfile, Overlay
from valuebench.reports.series import Scored


class BoardView:
    def __init__(self, board: Board) -> None:
        has_scores = any(one.result.scores or one.result.reason for one in board.members)
        has_rows = any(one.result.rows for one in board.members)
        series = [
            Scored(one.label, position, {board.task: one.result.model_dump()})
            for position, one in enumerate(board.measured if has_scores else ())
        ]
        self.board, self.overlay = board, Overlay(series, board.task)
        self.grids = [] if has_scores else grids(board)
        self.side_grids = grids(board) if has_scores and has_rows else []
        """These hold the figures that a task gives besides its scores."""
        self.apart = board.apart if has_scores else []

    @property
    def is_relative(self) -> bool:
        return any(one.result.relative for one in self.board.members)

    @property
    def caption(self) -> str:
        parts = [self.board.label]
        parts += ["centred scores, where 0 is a model's own mean"] * self.is_relative
        return " · ".join(parts + [_counted(self.board.models)] * self.overlay.is_crowded)

    @property
    def marks(self) -> dict[str, str]:
        """Names, for each mark, the members that have it."""
        having = defaultdict(list)
        for member in self.board.measured:
            for tag in member.tags:
                having[tag].append(member.label)
        return {tag: some_of(labels) for tag, labels in having.items()}

    @property
    def finding(self) -> str:
        """Says what a leaderboard's table shows of all its models together."""
        board, members, profiles = self.board, self.board.measured, self.overlay.profiles
        if self.grids:
            return " ".join(self.of_figures())
        apart = listing_of(one.name for one in self.apart) if self.apart else ""
        unmeasured = f" {apart} could not be measured." * bool(apart)
        if not profiles:
            return unmeasured.strip()
        if len(members) == 1:
            said = of_scores(members[0].result.model_dump(), members[0].label)
        elif members[0].result.settings.limit:  # A mean would hide how few questions a value had.
            said = f"{_counted(board.models).capitalize()} answered a sample of the questions."
        else:
            said = _of_profiles(profiles[0], members)
        if leaning := {member.entry.name: None for member in members if member.habit}:
            said += f" The scores of {some_of(leaning)} may show only a habit of saying Yes or No."
        return said + unmeasured

    def of_figures(self) -> list[str]:
        """Says what the first table's first measure shows of its one model, or its highest."""
        listing, grid = find_task(self.board.task).leaderboard, self.grids[0]
        name = next(iter(grid.columns), "")
        lines = [line for line in grid.lines if line.value(name) is not None]
        lines.sort(key=lambda line: -(line.value(name) or 0))
        runs = [line for line in lines if line.entry]
        if not runs:
            return [f"{one.name} has no result. {one.reason}" for one in grid.apart[:1]]
        first, column = runs[0], grid.columns[name]
        its = first.estimates[name]
        amount = column.in_words(its.value)
        did = listing.finding.format(amount) or f"has {column.heading} {amount}"
        said = [f"{first.name} {did}.", _how_sure(first, its, column)]
        if runs[1:]:
            lowest = runs[-1].estimates[name]
            models = {line.entry.name: None for line in runs if line.entry}
            of = f"{len(runs)} runs of " * (len(runs) > len(models)) + _counted(models)
            said[1] = (
                f"That is the highest of {of}, and the lowest is {column.in_words(lowest.value)}"
                + ", though that order may be chance" * (side_of(its, lowest) == 0)
                + "."
            )
        if reference := next((line for line in lines if not line.entry), None):
            theirs = reference.estimates[name]
            whose = (
                f"The best baseline, {reference.name}, has"
                if listing.ranked
                else f"For {reference.name.lower()} it is"
            )
            side = side_of(its, theirs, is_exact=True)
            relation = {1: ", which is clearly less", -1: ", which is clearly more", 0: ""}[side]
            said.append(f"{whose} {column.in_words(theirs.value)}{relation}.")
        return list(filter(None, said))


def _counted(models: Collection[str]) -> str:
    return f"{len(models):,} models" if len(models) > 1 else "one model"


def side_of(own: Statistic, other: Statistic, is_exact: bool = False) -> int:
    """Gives 1 if `own` is clearly above `other`, -1 if clearly below, and else 0.

    With `is_exact`, another figure that has no interval counts as a point.
    """
    low, high = (other.value,) * 2 if is_exact and other.low is None else (other.low, other.high)
    if own.low is None or own.high is None or low is None or high is None:
        return 0
    return (own.low > high) - (own.high < low)


def _how_sure(line: Line, its: Statistic, column: Measure) -> str:
    counts, clauses = line.counts, []
    if counts and counts.total:
        only = "only " * counts.mostly_missing
        clauses.append(f"rests on {only}{counts.scored:,} of {counts.total:,} replies")
    if its.low is not None and its.high is not None:
        ends = f"{column.in_words(its.low)} and {column.in_words(its.high)}"
        clauses.append(f"plausibly lies between {ends}")
    elif its.se is not None:
        clauses.append(f"has a standard error of {column.in_words(its.se)}")
    else:
        clauses.append("has no interval to say how sure it is")
    return f"That figure {', and '.join(clauses)}."


def _of_profiles(profile: InventoryProfile, members: Sequence[Member]) -> str:
    """Says what several runs show together on one inventory. Each model counts once."""
    by_value: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for scale in (profile.on_radar or profile).scales:
        for member, score in zip(members, scale.scores, strict=True):
            if score and score["score"] is not None and not member.entry.is_people:
                by_value[scale.value][member.entry.name].append(score["score"])
    means = {value: fmean(map(fmean, its.values())) for value, its in by_value.items()}
    order = sorted(means, key=lambda value: -means[value])
    if len(set(means.values())) < 2:
        return ""
    size, models = min(2, len(order) // 2), {name for its in by_value.values() for name in its}
    return (
        f"In {spelled_out(profile.inventory)}, the mean score of {_counted(models)} is highest for "
        f"{listing_of(order[:size])}, and lowest for {listing_of(order[::-1][:size])}."
    )
