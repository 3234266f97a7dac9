"""A task's figures get their axes, legend and marks here. Import this slow module lazily."""

from collections.abc import Iterable, Iterator, Mapping
from math import nan
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from valuebench.charts.looks import COLOURS, MARKERS

Titled = Iterator[tuple[str, Figure]]

MODEL = COLOURS[0]
PEOPLE = "#8c8c8c"
# Narrow enough that type of 8 points stays legible on a phone.
_WIDTH = 3.6


def canvas(xlabel: str, ylabel: str, height: float = 2.3) -> tuple[Figure, Axes]:
    figure = Figure((_WIDTH, height))
    axes = figure.add_axes((0.16, 0.45 / height, 0.8, 1 - 0.55 / height))
    axes.set(xlabel=xlabel, ylabel=ylabel, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e5e5e5")
    return figure, axes


def as_shares(axes: Axes, direction: str) -> None:
    """Make the x or y axis run from 0% to 100%."""
    axes.set(**{f"{direction}lim": (-0.04, 1.04)})
    getattr(axes, f"{direction}axis").set_major_formatter(PercentFormatter(1, decimals=0))


def count_along_x(axes: Axes, last: int) -> None:
    axes.set_xlim(0.5, last + 0.5)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def legend(axes: Axes, entries: Mapping[str, Any]) -> None:
    """Puts the legend above the plot, where it hides nothing."""
    names = list(entries)
    axes.legend(
        list(entries.values()),
        names,
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=2 if max(map(len, names)) < 20 else 1,
        frameon=False,
        borderpad=0,
    )


def look(position: int) -> dict[str, Any]:
    marker = MARKERS[position % len(MARKERS)]
    return {"color": COLOURS[position % len(COLOURS)], "marker": marker, "markersize": 4}


def column(rows: Iterable[Mapping[str, Any]], name: str) -> list[float]:
    """What is missing leaves a gap in a line."""
    return [nan if row[name] is None else row[name] for row in rows]
