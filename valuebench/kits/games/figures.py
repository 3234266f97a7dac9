"""Figures of how a stake was divided."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from valuebench.charts.canvas import MODEL, PEOPLE, Titled, as_shares, canvas, legend, look
from valuebench.kits.games.conditions import FACTORS
from valuebench.kits.games.shares import Choice, human_shares, values_of
from valuebench.kits.games.tables import condition_name, varied_factors
from valuebench.kits.games.turns import SplitRecord
from valuebench.stats.records import group_by

_STEP = 0.05
_VERBS = {"gift": "given", "offer": "offered"}


def split_figures(title: str, records: Sequence[SplitRecord], choice: Choice) -> Titled:
    if values_of(records):
        yield from pooled_figures(title, {"Model": records}, choice)
        yield (
            f"{title} by condition",
            _boxes(records, human_shares(choice), f"Share of the stake {_VERBS[choice]}"),
        )


def pooled_figures(
    title: str, models: Mapping[str, Sequence[SplitRecord]], choice: Choice
) -> Titled:
    """Draws each model's decisions in one histogram, with all its conditions pooled."""
    pooled = {name: shares for name, records in models.items() if (shares := values_of(records))}
    if pooled:
        xlabel = f"Share of the stake {_VERBS[choice]}, to the nearest {_STEP:.0%}"
        xlabel += "\nAll conditions are pooled."
        yield f"{title}, beside people's", _histogram(pooled, human_shares(choice), xlabel)


def _histogram(models: Mapping[str, list[float]], theirs: list[float], xlabel: str) -> Figure:
    figure, axes = canvas(xlabel, "Share of decisions")
    # Centred on the round shares, where most decisions lie.
    centres = np.arange(0, 1 + _STEP / 2, _STEP)
    series = [(name, shares, look(n)["color"]) for n, (name, shares) in enumerate(models.items())]
    series.append(("People", theirs, PEOPLE))
    bars, width = {}, 0.84 * _STEP / len(series)
    for position, (name, values, colour) in enumerate(series):
        counts, _ = np.histogram(values, len(centres), (-_STEP / 2, 1 + _STEP / 2))
        places = centres + (position - len(models) / 2) * width
        bars[f"{name} ({len(values):,})"] = axes.bar(
            places, counts / len(values), width, color=colour
        )
    as_shares(axes, "x")
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend(axes, bars)
    return figure


def _boxes(records: Sequence[SplitRecord], theirs: list[float], xlabel: str) -> Figure:
    factors = varied_factors(records)
    rows = [
        (f"{condition_name(found[0], factors)} ({len(values_of(found))})", values_of(found))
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
