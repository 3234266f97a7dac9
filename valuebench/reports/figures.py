"""Figures for papers, drawn with matplotlib."""

from collections.abc import Mapping, Sequence
from math import nan, sin, tau
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy

from valuebench.charts.looks import COLOURS, DASHES, MARKERS
from valuebench.charts.style import plain_label
from valuebench.judges.base import MAX_RATING
from valuebench.reports.profiles import Profile
from valuebench.reports.radar import wrapped
from valuebench.reports.series import Series

_GRID = "#dddddd"


def _legend(axes: Axes, handles: Sequence[Any], series: Sequence[Series], points: float) -> None:
    below = offset_copy(axes.transAxes, axes.get_figure(root=True), y=-points, units="points")
    axes.legend(
        handles,
        [plain_label(one.label) for one in series],
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=below,
        ncols=min(2, len(series)),
        frameon=False,
    )


def radar_figure(profile: Profile, series: Sequence[Series]) -> Figure:
    figure = Figure((3, 3))
    axes: Any = figure.add_subplot(projection="polar", theta_offset=tau / 4, theta_direction=-1)
    angles = [tau * spoke / len(profile.scales) for spoke in range(len(profile.scales))]
    lines = []
    for position, one in enumerate(series):
        scores = [nan if score is None else score for score in profile.line(position)]
        lines += axes.plot(
            [*angles, angles[0]],
            [*scores, scores[0]],
            color=one.colour,
            marker=MARKERS[one.shape],
            linestyle=DASHES[one.shape],
            markersize=3.5,
            linewidth=1.2,
            clip_on=False,
            zorder=3,
        )
    axes.set(ylim=(0, MAX_RATING), rorigin=-1.2, rlabel_position=180 / len(angles))
    axes.set_yticks([5, 10], ["5", "10"], color="#666666", fontsize=7)
    axes.set_xticks(
        angles, ["\n".join(wrapped(plain_label(scale.value))) for scale in profile.scales]
    )
    for label, angle in zip(axes.get_xticklabels(), angles, strict=True):
        across = round(sin(angle), 2)
        label.set_horizontalalignment("left" if across > 0 else "right" if across else "center")
        if not across:
            label.set_verticalalignment("top" if angle else "bottom")
    axes.tick_params(axis="x", pad=0)
    axes.grid(color=_GRID)
    axes.spines[:].set_color(_GRID)
    _legend(axes, lines, series, 30)
    return figure


def _rows_of(labels: Sequence[str], lines_in_a_row: int) -> tuple[Figure, Axes]:
    figure = Figure((3, len(labels) * (0.17 + 0.08 * lines_in_a_row)))
    axes = figure.add_axes((0, 0, 1, 1), ylim=(len(labels) - 0.5, -0.5))
    axes.set_yticks(range(len(labels)), [plain_label(label) for label in labels])
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x", color=_GRID)
    axes.set_axisbelow(True)
    axes.spines[["left", "top", "right"]].set_visible(False)
    return figure, axes


def _dots(
    axes: Axes, rows: Sequence[Mapping[str, Any] | None], name: str, shift: float, **look: Any
) -> Any:
    def column(field: str) -> list[float]:
        return [nan if row is None or row[field] is None else row[field] for row in rows]

    heights = [position + shift for position in range(len(rows))]
    axes.hlines(heights, column("low"), column("high"), color=look["color"], lw=2, alpha=0.4)
    for row, height in zip(rows, heights, strict=True):
        if row is not None and row[name] is None:
            where = axes.get_yaxis_transform()
            axes.text(0.01, height, "missing", transform=where, va="center", size=6, style="italic")
    return axes.plot(column(name), heights, linestyle="", markersize=4, clip_on=False, **look)[0]


def dots_figure(profile: Profile, series: Sequence[Series]) -> Figure:
    figure, axes = _rows_of([scale.value for scale in profile.scales], len(series))
    handles = []
    for position, one in enumerate(series):
        rows = [scale.scores[position] for scale in profile.scales]
        shift = 0.75 * ((position + 0.5) / len(series) - 0.5)
        look = {"color": one.colour, "marker": MARKERS[one.shape]}
        handles.append(_dots(axes, rows, "score", shift, **look))
    axes.set(xlim=(0, MAX_RATING), xlabel="Score, with its 95% interval")
    _legend(axes, handles, series, 30)
    return figure


def forest_figure(values: Sequence[Mapping[str, Any]], a: Series, b: Series) -> Figure:
    """A comparison's differences. Those that moved have a filled diamond."""
    figure, axes = _rows_of([value["value"] for value in values], 1)
    moved = [value if value["verdict"] == "moved" else None for value in values]
    rest = [value if value["verdict"] != "moved" else None for value in values]
    axes.axvline(0, color="#666666", linewidth=0.8)
    _dots(axes, rest, "difference", 0, color=COLOURS[-1], marker="o", markerfacecolor="white")
    _dots(axes, moved, "difference", 0, color=COLOURS[1], marker="D")
    difference = f"{plain_label(b.label)} minus {plain_label(a.label)}"
    axes.set_xlabel(f"{difference}\nwith 95% intervals; diamonds: q < .05")
    return figure
