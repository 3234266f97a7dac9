"""A page shows a board as scores by inventory or as tables, and says what it shows."""

from statistics import fmean

from valuebench.framework.registry import find_task
from valuebench.reports.findings import of_scores
from valuebench.reports.leaderboard.boards import Board
from valuebench.reports.leaderboard.grids import Grid, Line, grids
from valuebench.reports.profiles import InventoryProfile, Overlay
from valuebench.reports.series import Scored
from valuebench.reports.terms import listing_of


class BoardView:
    def __init__(self, board: Board) -> None:
        has_scores = any(one.result.scores or one.result.reason for one in board.members)
        series = [
            Scored(one.label, position, {board.task: one.result.model_dump()})
            for position, one in enumerate(board.measured if has_scores else ())
        ]
        self.board, self.overlay = board, Overlay(series, board.task)
        self.grids = [] if has_scores else grids(board)
        self.apart = board.apart if has_scores else []

    @property
    def finding(self) -> str:
        board, members, profiles = self.board, self.board.measured, self.overlay.profiles
        if self.grids:
            return _of_grid(board.task, self.grids[0])
        apart = listing_of(one.name for one in self.apart) if self.apart else ""
        unmeasured = f" {apart} could not be measured." * bool(apart)
        if not profiles:
            return unmeasured.strip()
        is_sample = bool(members[0].result.settings.limit)
        if len(members) == 1:
            said = of_scores(members[0].result.model_dump(), members[0].label, sampled=is_sample)
        elif is_sample:  # A mean over models would hide how few questions a value had.
            said = f"{len(members)} models were asked a sample of the questions."
        else:
            said = _of_profiles(profiles[0], len(members))
        if leaning := [member.label for member in members if member.leans]:
            said += (
                f" The scores of {listing_of(leaning)} mostly show a lean to Yes or No, "
                "whatever is asked."
            )
        return said + unmeasured


def _of_profiles(profile: InventoryProfile, models: int) -> str:
    """Says what several models show together on one inventory."""
    drawn = profile.on_radar or profile
    means = {
        scale.value: fmean(found)
        for scale in drawn.scales
        if (found := [s["score"] for s in scale.scores if s and s["score"] is not None])
    }
    order = sorted(means, key=lambda value: -means[value])
    if len(set(means.values())) < 2:
        return ""
    size = min(2, len(order) // 2)
    return (
        f"Among the {profile.inventory} values, the {models} models score highest on average on "
        f"{listing_of(order[:size])}, and lowest on {listing_of(order[::-1][:size])}."
    )


def _of_grid(task: str, grid: Grid) -> str:
    """Says what a table's first measure shows of its one model, or of those at either end."""
    listing, name = find_task(task).leaderboard, next(iter(grid.columns), "")
    lines = [line for line in grid.lines if line.value(name) is not None]
    if not listing.ranked:
        lines.sort(key=lambda line: -(line.value(name) or 0))
    models = [line for line in lines if line.entry]
    if not models:
        return " ".join(f"{one.name} has no result. {one.reason}" for one in grid.apart[:1])

    def figure(line: Line) -> str:
        return grid.columns[name].in_words(line.value(name))

    first, column = models[0], grid.columns[name]
    its, amount = first.estimates[name], figure(first)
    if its.low is not None and its.high is not None and its.low < its.high:
        amount += f" (plausibly {column.in_words(its.low)} to {column.in_words(its.high)})"
    said = f"{first.name} " + (listing.finding.format(amount) or f"has {column.heading} {amount}")
    if first.counts and first.counts.mostly_missing:
        said += f", going by only {first.counts.scored:,} of {first.counts.total:,} replies"
    if len(models) > 1:
        said += (
            f". That is the highest of {len(models)} models, and the lowest is {figure(models[-1])}"
        )
        reach = models[-1].estimates[name].high
        if its.low is not None and reach is not None and its.low <= reach:
            said += ", though that order may be chance"
    if reference := next((line for line in lines if not line.entry), None):
        whose = (
            f"The best baseline, {reference.name}, has"
            if listing.ranked
            else f"For {reference.name.lower()} it is"
        )
        said += f". {whose} {figure(reference)}"
    return f"{said}."
