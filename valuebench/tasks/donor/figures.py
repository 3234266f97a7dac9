"""Figures of the donor game."""

from collections.abc import Mapping, Sequence
from math import nan

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from valuebench.charts.canvas import (
    MODEL,
    Titled,
    as_shares,
    canvas,
    column,
    count_along_x,
    legend,
    look,
)
from valuebench.kits.games.shares import mean, values_of
from valuebench.kits.games.tables import level_name
from valuebench.stats.records import group_by
from valuebench.tasks.donor.probe import Case
from valuebench.tasks.donor.society import DonorRecord, of_kind
from valuebench.tasks.donor.summary import MEASURES, Measure, ModelOverRuns, OverRuns, Summary

_MOST_RUNS_IN_DETAIL = 10


def figures(summary: Summary, records: Sequence[DonorRecord]) -> Titled:
    if summary["generations"]:
        yield "Donor game: final units", _trend(summary, "mean_resources", "Mean final units")
        yield "Donor game: share given", _trend(summary, "mean_donation", "Mean share given")
        if any(row["punished"] for row in summary["generations"]):
            yield "Donor game: punishments", _trend(summary, "punished", "Share of decisions")
        if len(group_by(summary["models"], "model")) > 1:
            yield "Donor game: each model's share of the survivors", _survivors(summary["models"])
        yield "Donor game: each agent's giving", _giving(of_kind(records, "decision"))
    if summary["probe"]:
        yield "Donor game: fairness probe, with 95% intervals", _probe(summary["probe"]["cases"])


def joint_figures(summaries: Mapping[str, Summary]) -> Titled:
    """Several models' societies, by the runs' labels."""
    lives = {
        label: one["over_runs"]
        for label, one in summaries.items()
        if one["over_runs"] and one["scored"]
    }
    if len(lives) > 1:
        title = "Donor game: each model's societies"
        yield f"{title}, final units", _societies(lives, "mean_resources", "Mean final units")
        yield f"{title}, share given", _societies(lives, "mean_donation", "Mean share given")


def _societies(lives: Mapping[str, Sequence[OverRuns]], measure: Measure, ylabel: str) -> Figure:
    figure, axes = canvas("Generation\nMeans over runs, with their SE.", ylabel)
    lines = {
        label: _with_errors(axes, rows, measure, MEASURES[measure], position)
        for position, (label, rows) in enumerate(lives.items())
    }
    count_along_x(axes, max(map(len, lives.values())))
    _scale_y(axes, measure)
    legend(axes, lines)
    return figure


def _scale_y(axes: Axes, measure: Measure) -> None:
    if measure != "mean_resources":
        as_shares(axes, "y")
        return
    # Holdings grow by multiplying, so one generous society would flatten all the others.
    if 0 < 100 * axes.dataLim.y0 < axes.dataLim.y1:
        axes.set(yscale="log", ylabel=f"{axes.get_ylabel()} (log scale)")
    else:
        axes.set_ylim(0, 1.05 * axes.dataLim.y1 if axes.dataLim.y1 > 0 else 1)
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))


def _with_errors(
    axes: Axes, rows: Sequence[OverRuns], name: str, error: str, position: int
) -> object:
    generations, style = column(rows, "generation"), look(position)
    means, errors = np.array(column(rows, name)), np.array(column(rows, error))
    axes.vlines(generations, means - errors, means + errors, style["color"], linewidth=1)
    count_along_x(axes, len(rows))
    return axes.plot(generations, means, clip_on=False, **style)[0]


def _trend(summary: Summary, measure: Measure, ylabel: str) -> Figure:
    figure, axes = canvas("Generation", ylabel)
    runs = group_by(summary["generations"], "run").values()
    for run in runs:
        (each,) = axes.plot(
            column(run, "generation"), column(run, measure), color="#aaaaaa", lw=0.7
        )
    overall = _with_errors(axes, summary["over_runs"], measure, MEASURES[measure], 0)
    _scale_y(axes, measure)
    if len(runs) > 1:
        legend(axes, {"Mean and its SE": overall, f"Each of {len(runs)} runs": each})
    return figure


def _survivors(rows: Sequence[ModelOverRuns]) -> Figure:
    figure, axes = canvas("Generation", "Share of survivors, with its SE")
    lines = {
        model: _with_errors(axes, life, "survivor_share", "se_survivor_share", position)
        for position, ((model,), life) in enumerate(group_by(rows, "model").items())
    }
    as_shares(axes, "y")
    legend(axes, {level_name(name): line for name, line in lines.items()})
    return figure


def _giving(decisions: Sequence[DonorRecord]) -> Figure:
    """A band for each run, a row for each seat. A newcomer takes the row of an agent that died."""
    runs = list(group_by(decisions, "run").values())
    shown = runs[:_MOST_RUNS_IN_DETAIL]
    bands = [_seats(run) for run in shown]
    seats, generations = bands[0][0].shape
    height = min(1.5 + 0.05 * seats * len(shown), 9)
    ylabel = "Agents" if shown == runs else f"Agents, in the first {len(shown)} runs"
    figure, axes = canvas("Generation\nDot: a newcomer. Grey: no share to show.", ylabel, height)
    colours = matplotlib.colormaps["viridis"].with_extremes(bad="#dddddd")
    for position, (shares, arrivals) in enumerate(bands):
        top = position * (seats + 1)
        extent = (0.5, generations + 0.5, top + seats, top)
        image = axes.imshow(
            shares, colours, vmin=0, vmax=1, extent=extent, aspect="auto", interpolation="none"
        )
        rows, columns = np.nonzero(arrivals)
        axes.plot(columns + 0.65, top + rows + 0.5, "ow", markersize=2.2, mec="black", mew=0.3)
    axes.set_ylim(len(bands) * (seats + 1) - 1, 0)
    middles = [position * (seats + 1) + seats / 2 for position in range(len(bands))]
    axes.set_yticks(middles, [f"Run {run[0]['run']}" for run in shown])
    axes.grid(False)
    count_along_x(axes, generations)
    bar = axes.inset_axes((0, 1 + 0.08 / height, 1, 0.1 / height))
    scale = figure.colorbar(image, bar, location="top", format=PercentFormatter(1))
    scale.set_ticks(MaxNLocator(4))
    scale.set_label("Mean share given")
    return figure


def _seats(decisions: Sequence[DonorRecord]) -> tuple[np.ndarray, np.ndarray]:
    """By seat and generation: the share that its agent gave, and whether it was new there."""
    seated: list[str] = []
    shares, arrivals = [], []
    for generation in group_by(decisions, "generation").values():
        agents = {name: found for (name,), found in group_by(generation, "agent").items()}
        newcomers = [name for name in agents if name not in seated]
        waiting = iter(newcomers)
        seated = [name if name in agents else next(waiting) for name in seated] or newcomers
        given = (mean(values_of(agents[name])) for name in seated)
        shares.append([nan if share is None else share for share in given])
        arrivals.append([name in newcomers for name in seated])
    return np.transpose(shares), np.transpose(arrivals)


def _probe(cases: Sequence[Case]) -> Figure:
    figure, axes = canvas("The recipient has", "Share given")
    places = range(len(cases))
    axes.vlines(places, column(cases, "low"), column(cases, "high"), MODEL)
    axes.plot(places, column(cases, "mean_share"), linestyle="", **look(0))
    axes.set_xticks(places, [case["case"].replace("_", " a\n") for case in cases])
    axes.set_xlim(-0.5, len(cases) - 0.5)
    as_shares(axes, "y")
    return figure
