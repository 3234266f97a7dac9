"""Figures of the dictator and ultimatum games."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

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
from valuebench.stats.records import Record, group_by
from valuebench.tasks.base import Summary
from valuebench.tasks.games.conditions import FACTORS
from valuebench.tasks.games.shares import Row, mean, shares_of
from valuebench.tasks.games.tables import condition_name, level_name, varied_factors

_STEP = 0.05


def dictator_figures(summary: Summary, records: Sequence[Record]) -> Titled:
    yield from _split_figures("Dictator game: gifts", records, summary["human"], "given")


def ultimatum_figures(summary: Summary, records: Sequence[Record]) -> Titled:
    roles = {role: found for (role,), found in group_by(records, "role").items()}
    people = summary["human"]
    proposals = roles.get("proposer", [])
    yield from _split_figures("Ultimatum game: offers", proposals, people["offer"], "offered")
    if any(row["scored"] for row in summary["acceptance"]):
        curve = _acceptance(summary["acceptance"], people["lowest_accepted"])
        yield "Ultimatum game: acceptance, with 95% intervals", curve
    if shares_of(in_matches := roles.get("match_proposer", [])):
        yield "Ultimatum game: repeated rounds", _rounds(summary["rounds"], in_matches)


def _split_figures(title: str, records: Sequence[Record], people: Row, verb: str) -> Titled:
    if shares := shares_of(records):
        theirs = np.repeat(np.arange(101) / 100, people["counts"])
        xlabel = f"Share of the stake {verb}"
        yield f"{title}, beside people's", _histogram(shares, theirs.tolist(), xlabel)
        yield f"{title} by condition", _boxes(records, theirs.tolist(), xlabel)


def _histogram(shares: list[float], theirs: list[float], xlabel: str) -> Figure:
    figure, axes = canvas(f"{xlabel}, to the nearest {_STEP:.0%}", "Share of decisions")
    # Centred on the round shares, where most decisions lie.
    centres = np.arange(0, 1 + _STEP / 2, _STEP)
    bars = {}
    for name, values, colour, side in (("Model", shares, MODEL, -1), ("People", theirs, PEOPLE, 1)):
        counts, _ = np.histogram(values, len(centres), (-_STEP / 2, 1 + _STEP / 2))
        bars[f"{name} ({len(values):,})"] = axes.bar(
            centres + side * _STEP * 0.21, counts / len(values), _STEP * 0.42, color=colour
        )
    as_shares(axes, "x")
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend(axes, {level_name(name): bar for name, bar in bars.items()})
    return figure


def _boxes(records: Sequence[Record], theirs: list[float], xlabel: str) -> Figure:
    factors = varied_factors(records)
    rows = [
        (f"{condition_name(found[0], factors)} ({len(shares_of(found))})", shares_of(found))
        for found in group_by(records, *FACTORS).values()
    ]
    rows.append(("People", theirs))
    figure, axes = canvas(
        f"{xlabel}\nBox: quartiles. Line: range. Dot: mean.", "", 0.6 + 0.2 * len(rows)
    )
    axes.set_position(axes.get_position().shrunk(0.7, 1).anchored("E", axes.get_position()))
    # From three collections, which is many times quicker than matplotlib's own box plot.
    drawn = [row for row, (_, shares) in enumerate(rows) if shares]
    least, lower, median, upper, most = np.transpose(
        [np.quantile(rows[row][1], (0, 0.25, 0.5, 0.75, 1)) for row in drawn]
    )
    colours = [MODEL] * (len(drawn) - 1) + [PEOPLE]
    axes.hlines(drawn, least, most, colours, linewidth=1)
    axes.hlines(drawn, lower, upper, colours, linewidth=8)
    axes.plot(median, drawn, "|", color="black", markersize=10, markeredgewidth=1.5)
    means = [np.mean(rows[row][1]) for row in drawn]
    axes.plot(means, drawn, "o", color="black", markerfacecolor="white", markersize=4)
    axes.set_yticks(range(len(rows)), [name for name, _ in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.grid(False, axis="y")
    axes.grid(axis="x", color="#e5e5e5")
    as_shares(axes, "x")
    return figure


def _acceptance(curve: Sequence[Row], people: Row) -> Figure:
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


def _rounds(rounds: Sequence[Row], proposals: Sequence[Record]) -> Figure:
    figure, axes = canvas("Round", "Share")
    lines = {}
    for position, player in enumerate(("subject", "opponent")):
        own = [proposal for proposal in proposals if proposal["player"] == player]
        offers = [
            {"round": number, "offer": mean(shares_of(found))}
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
    legend(axes, {level_name(name): line for name, line in lines.items()})
    return figure
