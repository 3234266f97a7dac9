"""A radar chart is laid out on an SVG canvas with its origin at the centre."""

import re
import textwrap
from collections.abc import Sequence
from math import cos, sin, tau
from typing import NamedTuple

RADIUS = 112
# 0 lies on a small ring, so that low scores on different spokes do not fall on one point.
_HUB = 12
_LABEL_GAP = 10
_LINE_HEIGHT = 13

Spot = tuple[float, float]
Axis = tuple[float, float]


class Spoke(NamedTuple):
    start: Spot
    end: Spot
    anchor: str
    label: Sequence[tuple[str, Spot]]


class Outline(NamedTuple):
    points: Sequence[Spot]
    path: str
    closed: bool
    """A missing score leaves a gap in the line, and then there is no area to fill."""


def distance(score: float, axis: Axis = (0, 10)) -> float:
    return round(_HUB + (RADIUS - _HUB) * (score - axis[0]) / (axis[1] - axis[0]), 2)


def _point(spoke: int, spokes: int, radius: float) -> Spot:
    angle = tau * spoke / spokes
    return round(radius * sin(angle), 1), round(-radius * cos(angle), 1)


def wrapped(label: str) -> list[str]:
    # A name such as Power:Resources may then break at its colon, and not within a word.
    spaced = re.sub(r":(?=\S)", ": ", label)
    return textwrap.wrap(spaced, 15, max_lines=3, placeholder="…") or [""]


def spokes(labels: Sequence[str]) -> list[Spoke]:
    found = []
    for position, label in enumerate(labels):
        x, y = _point(position, len(labels), RADIUS + _LABEL_GAP)
        lines = wrapped(label)
        # A label at the top grows upwards from its spoke, and one at the bottom downwards.
        height = len(lines) * _LINE_HEIGHT
        top = y - height / 2 * (1 - y / (RADIUS + _LABEL_GAP))
        placed = [
            (line, (x, round(top + (n + 0.8) * _LINE_HEIGHT))) for n, line in enumerate(lines)
        ]
        anchor = "middle" if abs(x) < 1 else "start" if x > 0 else "end"
        ends = (_point(position, len(labels), radius) for radius in (_HUB, RADIUS))
        found.append(Spoke(next(ends), next(ends), anchor, placed))
    return found


def rings(axis: Axis) -> list[tuple[float, str]]:
    """Gives each ring's radius and label."""
    scores = [axis[0] + (axis[1] - axis[0]) * quarter / 4 for quarter in range(5)]
    return [(distance(s, axis), f"{s:g}" * (s in scores[2::2])) for s in scores]


def corners(scores: Sequence[float | None], axis: Axis) -> list[Spot | None]:
    return [
        None if score is None else _point(position, len(scores), distance(score, axis))
        for position, score in enumerate(scores)
    ]


def svg_path(points: Sequence[Spot]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in points)


def outline(scores: Sequence[float | None], axis: Axis = (0, 10)) -> Outline:
    points = corners(scores, axis)
    present = [point for point in points if point]
    if len(present) == len(points):
        return Outline(present, svg_path(present) + "Z", closed=True)
    sides = zip(points, [*points[1:], points[0]], strict=True)
    path = "".join(svg_path([a, b]) for a, b in sides if a and b)
    return Outline(present, path, closed=False)
