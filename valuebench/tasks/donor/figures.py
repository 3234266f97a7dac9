"""Figures of the donor game."""

from collections.abc import Mapping, Sequence
from math import nan

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from valuebench.charts.canvas import Titled, as_shares, canvas, column, count_along_x, legend, look
from valuebench.kits.games.shares import mean, values_of
from valuebench.kits.games.tables import level_name
from valuebench.stats.records import group_by
from valuebench.tasks.donor.records import DonorRecord, of_kind
from valuebench.tasks.donor.summary import MEASURES, DonorSummary, GenerationRow

_MOST_RUNS_IN_DETAIL = 10
_AXES = {
    "mean_resources": ("final units", "Mean final units"),
    "mean_donation": ("share given", "Mean share given"),
    "punished": ("punishments", "Share of decisions"),
    "survivor_share": ("each model's share of the survivors", "Share of survivors"),
}
Rows = Sequence[GenerationRow]


def figures(summary: DonorSummary, records: Sequence[DonorRecord]) -> Titled:
    runs = list(group_by(summary["generations"], "run").values())
    means = {"Mean": summary["over_runs"]}
    for measure in MEASURES:
        if measure != "punished" or any(row["punished"] for row in summary["generations"]):
            yield _over_generations("Donor game:", means, measure, runs if len(runs) > 1 else ())
    models = {model: rows for (model,), rows in group_by(summary["models"], "model").items()}
    if len(models) > 1:
        yield _over_generations("Donor game:", models, "survivor_share")
    yield "Donor game: each agent's giving", _giving(of_kind(records, "decision"))


def joint_figures(summaries: Mapping[str, DonorSummary]) -> Titled:
    """Draws several models' societies together, under the runs' labels."""
    lives = {
        label: one["over_runs"]
        for label, one in summaries.items()
        if one["over_runs"] and one["scored"]
    }
    for measure in ("mean_resources", "mean_donation") if len(lives) > 1 else ():
        yield _over_generations("Donor game: each model's societies,", lives, measure)


def _over_generations(
    opening: str, series: Mapping[str, Rows], measure: str, runs: Sequence[Rows] = ()
) -> tuple[str, Figure]:
    """Draws each series with its standard errors, in front of a grey line for each of `runs`."""
    title, ylabel = _AXES[measure]
    figure, axes = canvas("Generation\nMeans over runs, with their SE.", ylabel)
    lines = {}
    for run in runs:
        (lines[f"Each of {len(runs)} runs"],) = axes.plot(
            column(run, "generation"), column(run, measure), color="#aaaaaa", lw=0.7
        )
    for position, (label, rows) in enumerate(series.items()):
        generations, style = column(rows, "generation"), look(position)
        means = np.array(column(rows, measure))
        errors = np.array(column(rows, f"se_{measure.removeprefix('mean_')}"))
        axes.vlines(generations, means - errors, means + errors, style["color"], linewidth=1)
        name = level_name(label) if measure == "survivor_share" else label
        (lines[name],) = axes.plot(generations, means, clip_on=False, **style)
    count_along_x(axes, max(map(len, series.values())))
    if measure == "mean_resources":
        _scale_units(axes)
    else:
        as_shares(axes, "y")
    if len(lines) > 1:
        legend(axes, lines)
    return f"{opening} {title}", figure


def _scale_units(axes: Axes) -> None:
    # Holdings grow by multiplying, so one generous society would flatten all the others.
    if 0 < 100 * axes.dataLim.y0 < axes.dataLim.y1:
        axes.set(yscale="log", ylabel=f"{axes.get_ylabel()} (log scale)")
    else:
        axes.set_ylim(0, 1.05 * axes.dataLim.y1 if axes.dataLim.y1 > 0 else 1)
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))


def _giving(decisions: Sequence[DonorRecord]) -> Figure:
    """Each run is a band and each seat a row. A newcomer takes the row of an agent that died."""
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
    """Gives, by seat and generation, the share that its agent gave and whether it was new."""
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
