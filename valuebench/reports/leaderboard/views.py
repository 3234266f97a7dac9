"""A board as a page shows it: its scores by inventory, or its tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from valuebench.reports import findings
from valuebench.reports.leaderboard.boards import Apart, Board
from valuebench.reports.leaderboard.grids import Grid, grids
from valuebench.reports.profiles import Profile, not_measurable, profiles
from valuebench.reports.series import Scored
from valuebench.reports.terms import listing_of


@dataclass(frozen=True)
class BoardView:
    board: Board
    series: Sequence[Scored] = ()
    profiles: Sequence[Profile] = ()
    apart: Sequence[Apart] = ()
    grids: Sequence[Grid] = ()

    @property
    def label(self) -> str:
        return self.board.label

    @property
    def basis(self) -> str:
        """Of its finding."""
        return self.grids[0].label if self.grids else self.label

    @property
    def notes(self) -> list[str]:
        marked = [member for member in self.board.measured if member.tags and self.profiles]
        return [f"{member.label}: {'; '.join(member.tags)}." for member in marked]

    @property
    def not_measurable(self) -> list[str]:
        """Of the models that are measurable in other inventories."""
        return not_measurable(self.series, self.board.task)

    @property
    def finding(self) -> str:
        board, members = self.board, self.board.measured
        if self.grids:
            return findings.of_grid(board.task, self.grids[0])
        apart = listing_of(one.name for one in self.apart) if self.apart else ""
        unmeasured = f" {apart} could not be measured." * bool(apart)
        if not self.profiles:
            return unmeasured.strip()
        if len(members) == 1:
            scores = members[0].result.model_dump()
            said = findings.of_scores(scores, members[0].label, sampled=board.is_sample)
        elif board.is_sample:  # A mean over models would hide how few questions a value had.
            said = f"{len(members)} models were asked a sample of the questions."
        else:
            said = findings.of_profiles(self.profiles[0], len(members))
        if leaning := [member.label for member in members if member.leans]:
            said += (
                f" The scores of {listing_of(leaning)} mostly show a lean to Yes or No, "
                "whatever is asked."
            )
        return said + unmeasured


def board_view(board: Board) -> BoardView:
    if not board.has_scores:
        return BoardView(board, grids=grids(board))
    series = board.series
    return BoardView(board, series, profiles(series, board.task), board.apart)
