"""What was found in a task, in a sentence of plain words."""

from collections.abc import Mapping, Sequence
from math import inf
from statistics import fmean
from typing import Any, NamedTuple

from valuebench.framework.registry import find_task
from valuebench.reports.leaderboard.grids import Grid, Line
from valuebench.reports.profiles import Profile, Score, extremes, firm_scores, inventory_order
from valuebench.reports.terms import listing_of, sentence
from valuebench.stats.records import group_by

_RATED = "scores highest on {}, and lowest on {}"
_RANKED = "puts {} first among the {inventory} values, and {} last"


class Said(NamedTuple):
    title: str
    sentence: str
    basis: str = ""
    """The conditions under which it holds."""


def _names(scores: Sequence[Score], most: int, among: Sequence[Score]) -> str:
    names = list(dict.fromkeys(score["value"] for score in scores[:most]))
    tied = {one["value"] for one in among if one["score"] == scores[:most][-1]["score"]} - {*names}
    return listing_of([*names, *(tied if len(tied) < 2 else [f"{len(tied):,} more"])])


def _ends(scores: Sequence[Score], most: int, words: str, *, sampled: bool) -> str | None:
    highest, lowest = extremes(scores, sampled=sampled)
    if not (highest and lowest):
        return None
    firm = firm_scores(scores, sampled=sampled)
    said = words.format(_names(highest, most, firm), _names(lowest, most, firm), **scores[0])
    figures = [score["score"] for score in scores if score["score"] is not None]
    if min(figures) < lowest[0]["score"] or max(figures) > highest[0]["score"]:
        said += " (leaving out values with too few answers)"
    low, high = highest[0].get("low"), lowest[0].get("high")
    is_sure = low is not None and high is not None and low > high
    if not is_sure:
        return f"{said}, though that order may be chance"
    top = all((score.get("rank_high") or 0) <= most for score in highest[:most])
    bottom = all((score.get("rank_low") or inf) > len(scores) - most for score in lowest[:most])
    return said if top and bottom else f"{said}, though other values may well hold those places"


def of_scores(summary: Mapping[str, Any], name: str, *, sampled: bool = False) -> str:
    """Of one model, in a task with a scale."""
    scores = summary["scores"]
    if summary.get("reason"):
        return f"{name} is not measurable. {sentence(summary['reason'])}"
    if all(score["score"] is None for score in scores):
        return "Nothing could be scored."
    if any(score.get("rank") for score in scores):
        # A rank holds within its inventory, so each inventory has its own ends.
        groups = sorted(group_by(scores, "inventory").items(), key=lambda g: inventory_order(*g[0]))
        ends = [_ends(group, 2, _RANKED, sampled=sampled) for _, group in groups]
    else:
        ends = [_ends(scores, 3, _RATED, sampled=sampled)]
    if said := list(filter(None, ends)):
        return f"{name} {'. It '.join(said)}."
    if len({score["score"] for score in firm_scores(scores, sampled=sampled)}) == 1 < len(scores):
        return "No value stands out from the others."
    return "Too few questions were answered for each value to name a highest or a lowest."


def of_profiles(profile: Profile, models: int) -> str:
    """Of several models together, on one inventory."""
    drawn = profile.on_radar or profile
    means = {
        scale.value: fmean(found)
        for scale in drawn.scales
        if (found := [s["score"] for s in scale.scores if s and s["score"] is not None])
    }
    order = sorted(means, key=lambda value: -means[value])
    if len(set(means.values())) < 2:
        return ""
    size = min(2, len(order) // 2)
    return (
        f"Among the {profile.inventory} values, the {models} models score highest on average on "
        f"{listing_of(order[:size])}, and lowest on {listing_of(order[::-1][:size])}."
    )


def of_grid(task: str, grid: Grid) -> str:
    """Of the first measure in a table: for its one model, or else for those at either end."""
    listing, name = find_task(task).leaderboard, next(iter(grid.columns), "")
    lines = [line for line in grid.lines if line.value(name) is not None]
    if not listing.ranked:
        lines.sort(key=lambda line: -(line.value(name) or 0))
    models = [line for line in lines if line.entry]
    if not models:
        return " ".join(f"{one.name} has no result. {one.reason}" for one in grid.apart[:1])

    def figure(line: Line) -> str:
        return grid.columns[name].in_words(line.value(name))

    first, column = models[0], grid.columns[name]
    its, amount = first.estimates[name], figure(first)
    if its.low is not None and its.high is not None and its.low < its.high:
        amount += f" (plausibly {column.in_words(its.low)} to {column.in_words(its.high)})"
    said = f"{first.name} " + (listing.finding.format(amount) or f"has {column.heading} {amount}")
    if first.is_thin and first.counts:
        said += f", going by only {first.counts.scored:,} of {first.counts.total:,} replies"
    if len(models) > 1:
        said += (
            f". That is the highest of {len(models)} models, and the lowest is {figure(models[-1])}"
        )
        reach = models[-1].estimates[name].high
        if its.low is not None and reach is not None and its.low <= reach:
            said += ", though that order may be chance"
    if reference := next((line for line in lines if not line.entry), None):
        whose = (
            f"The best baseline, {reference.name}, has"
            if listing.ranked
            else f"For {reference.name.lower()} it is"
        )
        said += f". {whose} {figure(reference)}"
    return f"{said}."
