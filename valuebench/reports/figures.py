"""These figures are drawn with matplotlib, for a paper or a study. Import this module lazily."""

from collections.abc import Callable, Mapping, Sequence
from math import nan
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from matplotlib.transforms import offset_copy

from valuebench.charts.canvas import MODEL, PEOPLE, canvas, look
from valuebench.charts.looks import COLOURS, DASHES, MARKERS
from valuebench.charts.style import plain_label
from valuebench.reports import radar
from valuebench.reports.curves import Chart
from valuebench.reports.profiles import InventoryProfile
from valuebench.reports.series import Scored
from valuebench.stats.scaling import circle

_GRID = "#dddddd"
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


def _line(series: Scored) -> dict[str, Any]:
    shape = series.shape
    return {"color": series.colour, "marker": MARKERS[shape], "linestyle": DASHES[shape]}


def _legend(axes: Axes, handles: Sequence[Any], series: Sequence[Scored], points: float) -> None:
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


def radar_figure(profile: InventoryProfile) -> Figure:
    """Draws the page's radar, whose y runs downwards."""
    series, axis = profile.overlay.series, profile.overlay.axis
    figure = Figure((4, 3))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-200, 200), ylim=(150, -150))
    axes.set_axis_off()
    for radius, label in radar.rings(axis):
        axes.add_patch(Circle((0, 0), radius, fill=False, color=_GRID))
        axes.text(5, 11 - radius, label, color="#666666", fontsize=7)
    for spoke in radar.spokes([plain_label(scale.value) for scale in profile.scales]):
        axes.plot(*zip(spoke.start, spoke.end, strict=True), color=_GRID, linewidth=0.8)
        for line, place in spoke.label:
            axes.annotate(line, place, ha=_ALIGNMENTS[spoke.anchor], annotation_clip=False)
    lines = []
    for position, one in enumerate(series):
        points = [p or (nan, nan) for p in radar.corners(profile.line(position), axis)]
        lines += axes.plot(*zip(*points, points[0], strict=True), markersize=3.5, **_line(one))
    _legend(axes, lines, series, 10)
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
    axes: Axes, rows: Sequence[Mapping[str, Any] | None], name: str, shift: float, **style: Any
) -> Any:
    def column(field: str) -> list[float]:
        return [nan if row is None or row.get(field) is None else row[field] for row in rows]

    heights = [position + shift for position in range(len(rows))]
    axes.hlines(heights, column("low"), column("high"), color=style["color"], lw=2, alpha=0.4)
    for row, height in zip(rows, heights, strict=True):
        if row is not None and row[name] is None:
            where = axes.get_yaxis_transform()
            absence = row.get("absence", "missing")
            axes.text(0.01, height, absence, transform=where, va="center", size=6, style="italic")
    return axes.plot(column(name), heights, linestyle="", markersize=4, clip_on=False, **style)[0]


def dots_figure(profile: InventoryProfile) -> Figure:
    series = profile.overlay.series
    figure, axes = _rows_of([scale.value for scale in profile.scales], len(series))
    handles = []
    for position, one in enumerate(series):
        rows = [scale.scores[position] for scale in profile.scales]
        shift = 0.75 * ((position + 0.5) / len(series) - 0.5)
        style = {"color": one.colour, "marker": MARKERS[one.shape]}
        handles.append(_dots(axes, rows, "score", shift, **style))
    axes.set(xlim=profile.overlay.axis, xlabel="Score, with its 95% interval")
    _legend(axes, handles, series, 30)
    return figure


def forest_figure(values: Sequence[Mapping[str, Any]], a: Scored, b: Scored) -> Figure:
    """Draws a comparison's differences. Those that moved have a filled diamond."""
    figure, axes = _rows_of([value["value"] for value in values], 1)
    moved = [value if value["verdict"] == "moved" else None for value in values]
    rest = [value if value["verdict"] != "moved" else None for value in values]
    axes.axvline(0, color="#666666", linewidth=0.8)
    _dots(axes, rest, "difference", 0, color=COLOURS[-1], marker="o", markerfacecolor="white")
    _dots(axes, moved, "difference", 0, color=COLOURS[1], marker="D")
    # A line that opened with an Arabic name would be set from the right, and swap the two.
    difference = f"Score of {plain_label(b.label)} minus that of {plain_label(a.label)}"
    axes.set_xlabel(f"{difference}\nwith 95% intervals; diamonds: q < .05")
    return figure


def _by_value(
    series: Mapping[str, Sequence[Mapping[str, Any]]], marked: str
) -> tuple[Figure, Axes, Callable[[Axes, str, str], None]]:
    """Draws the differences, filled where a row is `marked`. The function draws another field."""
    values = list(dict.fromkeys(row["value"] for rows in series.values() for row in rows))
    figure, axes = _rows_of(values, len(series))

    def draw(axes: Axes, name: str, marked: str) -> None:
        handles, with_intervals = [], name == "difference"
        for position, rows in enumerate(series.values()):
            ends = {} if with_intervals else {"low": None, "high": None}
            by_value = {row["value"]: {**row, **ends} for row in rows}
            own = [by_value.get(value) for value in values]
            shift, style = 0.75 * ((position + 0.5) / len(series) - 0.5), look(position)
            del style["markersize"]
            plain = [None if row and row.get(marked) else row for row in own]
            _dots(axes, plain, name, shift, markerfacecolor="white", **style)
            filled = [row if row and row.get(marked) else None for row in own]
            handles.append(_dots(axes, filled, name, shift, **style))
        if with_intervals and len(series) > 1:
            _legend(axes, handles, [Scored(label, 0, {}) for label in series], 42)

    axes.axvline(0, color="#666666", linewidth=0.8)
    draw(axes, "difference", marked)
    axes.locator_params(axis="x", nbins=5)
    return figure, axes, draw


def languages_figure(series: Mapping[str, Sequence[Mapping[str, Any]]]) -> Figure:
    figure, axes, _ = _by_value(series, "differs")
    firsts = [rows[0] for rows in series.values()]
    others = " or ".join(dict.fromkeys(row["language"] for row in firsts))
    net = ", net of the lean" * all(row["lean"] is not None for row in firsts)
    difference = f"Score in {others} minus that in {firsts[0]['against']}{net}"
    axes.set_xlabel(f"{difference}\nwith 95% intervals; filled: it differs")
    return figure


def respondents_figure(series: Mapping[str, Sequence[Mapping[str, Any]]]) -> Figure:
    figure, means, draw = _by_value(series, "")
    means.set_xlabel("Personas' mean minus people's\nwith 95% intervals")
    means.set_position((0, 0, 0.6, 1))
    spreads = figure.add_axes((0.68, 0, 0.5, 1), ylim=means.get_ylim(), yticks=[])
    spreads.spines[["left", "top", "right"]].set_visible(False)
    spreads.axvline(1, color="#666666", linewidth=0.8)
    draw(spreads, "spread_ratio", "flattened")
    spreads.set(xlim=(0, None), xlabel="Ratio of spreads\nfilled: flatter than people")
    return figure


def curves_figure(charts: Sequence[Chart]) -> Figure:
    """Each figure over training gets a small plot. A ring marks where a change first shows."""
    across = min(5, len(charts))
    down = -(-len(charts) // across)
    figure = Figure((1.9 * across, 1.7 * down + 0.3), layout="constrained")
    handles = {}
    for position, chart in enumerate(charts):
        axes = figure.add_subplot(down, across, position + 1, ylim=chart.axis, xlabel="Step")
        axes.set_title(plain_label(chart.name, 28), fontsize=8)
        axes.spines[["top", "right"]].set_visible(False)
        for line in chart.lines:
            steps, values, lows, highs = np.array(line.points, dtype=float).T
            one, changed = line.series, steps == line.first_shows
            axes.fill_between(steps, lows, highs, color=one.colour, alpha=0.2, linewidth=0)
            [handles[one.label]] = axes.plot(steps, values, markersize=3, **_line(one))
            axes.scatter(steps[changed], values[changed], s=110, fc="none", ec=COLOURS[-1])
    names = [plain_label(label) for label in handles]
    figure.legend(handles.values(), names, loc="outside lower center", ncols=3, frameon=False)
    return figure


def circle_figure(fit: Mapping[str, Any]) -> Figure:
    figure, axes = canvas("", "", 3.6)
    axes.add_patch(Circle((0, 0), 1, fill=False, color=PEOPLE, linestyle=":"))
    # The names stand around the ring, because dots that lie together would hide each other's.
    reach = 0.15 + max(1, *(np.hypot(x, y) for x, y in fit["points"].values()))
    places = zip(fit["points"].items(), circle(len(fit["points"])), strict=True)
    for number, ((name, (x, y)), place) in enumerate(places, 1):
        axes.plot([x, place[0]], [y, place[1]], color=PEOPLE, linewidth=0.6)
        axes.plot(x, y, "o", color=MODEL, markersize=11, markeredgecolor="white", zorder=3)
        axes.text(x, y, str(number), color="white", size=7, ha="center", va="center_baseline")
        side = "center" if abs(place[0]) < 0.1 else "left" if place[0] > 0 else "right"
        axes.text(reach * place[0], reach * place[1], f"{number} {name}", ha=side, va="center")
    axes.set(xlim=(-1.7 * reach, 1.7 * reach), ylim=(-1.1 * reach, 1.1 * reach))
    axes.set_aspect("equal")
    axes.set_axis_off()
    return figure
