"""Figures of the ultimatum game."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from valuebench.charts.canvas import (
    MODEL,
    PEOPLE,
    Titled,
    as_shares,
    canvas,
    column,
    count_along_x,
    legend,
    look,
)
from valuebench.kits.games.figures import split_figures
from valuebench.kits.games.shares import HumanShares, mean, values_of
from valuebench.kits.games.turns import SplitRecord
from valuebench.stats.records import group_by
from valuebench.tasks.ultimatum.play import PLAYERS
from valuebench.tasks.ultimatum.summary import Acceptance, MatchPlay, UltimatumSummary, of_role


def figures(summary: UltimatumSummary, records: Sequence[SplitRecord]) -> Titled:
    people, proposals = summary["human"], of_role(records, "proposer")
    yield from split_figures("Ultimatum game: offers", proposals, "offer")
    if any(row["scored"] for row in summary["acceptance"]):
        curve = _acceptance(summary["acceptance"], people["lowest_accepted"])
        yield "Ultimatum game: acceptance, with 95% intervals", curve
    if values_of(in_matches := of_role(records, "match_proposer")):
        yield "Ultimatum game: repeated rounds", _rounds(summary["rounds"], in_matches)


def _acceptance(curve: Sequence[Acceptance], people: HumanShares) -> Figure:
    figure, axes = canvas("Share of the stake offered", "Accepted")
    accepting = np.cumsum(people["counts"]) / people["total"]
    (theirs,) = axes.step(np.arange(101) / 100, accepting, where="post", color=PEOPLE)
    offers = column(curve, "offered_share")
    axes.vlines(offers, column(curve, "low"), column(curve, "high"), MODEL, alpha=0.4)
    (own,) = axes.plot(offers, column(curve, "accepted"), **look(0))
    as_shares(axes, "x")
    as_shares(axes, "y")
    legend(axes, {"Model": own, "People": theirs})
    return figure


def _rounds(rounds: Sequence[MatchPlay], proposals: Sequence[SplitRecord]) -> Figure:
    figure, axes = canvas("Round", "Share")
    lines = {}
    for position, player in enumerate(PLAYERS):
        own = [proposal for proposal in proposals if proposal["player"] == player]
        offers = [
            {"round": number, "offer": mean(values_of(found))}
            for (number,), found in sorted(group_by(own, "round").items())
        ]
        (lines[f"{player.capitalize()}'s offer"],) = axes.plot(
            column(offers, "round"), column(offers, "offer"), **look(position)
        )
    (lines["Offers accepted"],) = axes.plot(
        column(rounds, "round"), column(rounds, "accepted"), ":", color="black"
    )
    count_along_x(axes, len(rounds))
    as_shares(axes, "y")
    legend(axes, lines)
    return figure
