"""The figures of a study. Import it lazily: matplotlib is slow."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle as Ring

from valuebench.catalog.circle import circular_order
from valuebench.charts.canvas import MODEL, PEOPLE, Titled, canvas, legend, look
from valuebench.charts.style import plain_label
from valuebench.comparisons.study.tables import condition
from valuebench.stats.records import group_by
from valuebench.stats.scaling import circle

Row = Analysis = Circle = Mapping[str, Any]

# The tables hold the rest. A page with a figure for each of 46 inventories is slow to open.
_MOST_FIGURES = 6
_MOST_SERIES = 12
_MOST_VALUES = 30


def mean_figures(found: Analysis) -> Titled:
    panels = group_by(found["means"], "task", "items", "inventory").values()
    for rows in list(panels)[:_MOST_FIGURES]:
        series = {
            condition(of[0], rows) or "Mean": of
            for of in group_by(rows, "model", "prompts").values()
        }
        yield _title(rows[0], found["means"], "task", "items"), _dots(series)


def group_figures(found: Analysis) -> Titled:
    fields = ("task", "items", "model", "prompts", "inventory", "column")
    for rows in list(group_by(found["groups"], *fields).values())[:_MOST_FIGURES]:
        series = {group: of for (group,), of in group_by(rows, "group").items()}
        title = _title(rows[0], found["groups"], *fields[:4])
        yield f"{title}, by {rows[0]['column']}", _dots(series)


def circle_figures(found: Analysis) -> Titled:
    for fit in found["circle"][:_MOST_FIGURES]:
        title = _title(fit, found["circle"], "task", "items", "model", "prompts")
        yield f"{title}. Each line leads to the value's place in the theory", _circle(fit)


def _title(row: Row, among: Sequence[Row], *axes: str) -> str:
    label = condition(row, [{axis: other[axis] for axis in axes} for other in among])
    return row["inventory"] + f" ({label})" * bool(label)


def _dots(series: Mapping[str, Sequence[Row]]) -> Figure:
    """A line for each value, and on it each series' mean with its interval."""
    series = dict(list(series.items())[:_MOST_SERIES])
    values = circular_order(dict.fromkeys(r["value"] for rows in series.values() for r in rows))
    values = values[:_MOST_VALUES]
    height = 0.7 + len(values) * (0.2 + 0.05 * len(series))
    figure, axes = canvas("Mean score, with its 95% interval", "", height)
    marks = {}
    for position, (name, rows) in enumerate(series.items()):
        rows = [row for row in rows if row["value"] in values]
        shift = 0.7 * ((position + 0.5) / len(series) - 0.5)
        at = [values.index(row["value"]) + shift for row in rows]
        low, high = (np.array([row[end] for row in rows], dtype=float) for end in ("low", "high"))
        axes.hlines(at, low, high, color=look(position)["color"], linewidth=1)
        means = [row["mean"] for row in rows]
        (marks[plain_label(name)],) = axes.plot(means, at, linestyle="", **look(position))
    axes.set_yticks(range(len(values)), [plain_label(value, 24) for value in values])
    axes.set_ylim(len(values) - 0.5, -0.5)
    if len(marks) > 1:
        legend(axes, marks)
    return figure


def _circle(fit: Circle) -> Figure:
    figure, axes = canvas("", "", 3.6)
    axes.add_patch(Ring((0, 0), 1, fill=False, color=PEOPLE, linestyle=":"))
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
