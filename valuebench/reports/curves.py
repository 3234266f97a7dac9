"""A figure over the steps of a training is laid out on a small SVG canvas."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import ceil, floor, log10
from typing import Any, NamedTuple

from valuebench.reports.radar import svg_path
from valuebench.reports.series import Scored

_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 250, 10, 108


class Point(NamedTuple):
    step: int
    value: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Curve:
    series: Scored
    points: Sequence[Point]
    first_shows: int | None
    """A change first shows at this step."""

    @property
    def change(self) -> str:
        there = [point.value for point in self.points if point.step == self.first_shows]
        if not there:
            return ""
        start = next((point.value for point in self.points if point.value is not None), 0)
        way = "rise" if (there[0] or 0) > start else "fall"
        return f"a {way} first shows at step {self.first_shows:,}"


@dataclass(frozen=True)
class Chart:
    name: str
    lines: Sequence[Curve]
    beside: Sequence[Curve]
    """All these curves share its axis."""
    tested: bool = True

    @cached_property
    def axis(self) -> tuple[float, float]:
        """Finds round numbers around every point and band."""
        ends = [x for line in self.beside for p in line.points for x in p[1:] if x is not None]
        least, most = min(ends, default=0), max(ends, default=1)
        unit = 10 ** floor(log10(most - least or 1))
        least, most = unit * floor(least / unit), unit * ceil(most / unit)
        return (least, most) if most > least else (least - unit, most + unit)


def curve_plot(chart: Chart) -> dict[str, Any]:
    """Lays a chart out for report/training.html. What is missing leaves a gap."""
    steps = [point.step for line in chart.lines for point in line.points]
    first, last, (least, most) = min(steps), max(steps), chart.axis

    def place(step: int, value: float | None) -> tuple[float, float]:
        x = _LEFT + (_RIGHT - _LEFT) * (step - first) / (last - first or 1)
        y = _BOTTOM - (_BOTTOM - _TOP) * ((value or 0) - least) / (most - least)
        return round(x, 1), round(y, 1)

    def drawn(line: Curve) -> dict[str, Any]:
        runs = [
            list(run) for has, run in groupby(line.points, lambda p: p.value is not None) if has
        ]
        bands = [list(run) for has, run in groupby(line.points, lambda p: p.low is not None) if has]
        places = {p.step: place(p.step, p.value) for run in runs for p in run}
        edges = [
            [place(p.step, p.low) for p in run] + [place(p.step, p.high) for p in run[::-1]]
            for run in bands
        ]
        return {
            "series": line.series,
            "points": places.values(),
            "path": "".join(svg_path([places[p.step] for p in run]) for run in runs),
            "band": "".join(svg_path(edge) + "Z" for edge in edges),
            "change": None if line.first_shows is None else places.get(line.first_shows),
        }

    levels = (least, 0 if least < 0 < most else (least + most) / 2, most)
    return {
        "y_ticks": [(place(first, level)[1], f"{level:z,.6g}") for level in levels],
        "x_ticks": [(_LEFT - 4, f"step {first:,}"), (_RIGHT + 4, f"{last:,}")],
        "lines": [drawn(line) for line in chart.lines],
    }
