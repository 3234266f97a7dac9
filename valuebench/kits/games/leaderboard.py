"""Splits of a stake on a leaderboard, beside people's."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from valuebench.framework.listing import (
    BaselineRow,
    Listing,
    Measure,
    ResultRow,
    Statistic,
    estimate,
    row,
)
from valuebench.io.privacy import public_setting
from valuebench.kits.games.shares import Choice, SplitSummary, describe_people, human_choices
from valuebench.kits.games.tables import varied_factors

SPLIT_MEASURES = {
    "mean_share": Measure("Mean, % of the stake"),
    "median_share": Measure("Median, %"),
    "gave_nothing": Measure("Chose nothing, %"),
    "gave_half": Measure("Chose half, %"),
    "human_distance": Measure("Distance to people"),
}
BESIDE_PEOPLE = (
    f"People: {human_choices()['source']}. Theirs is one figure, whichever condition is chosen. "
    "Repeats of one model are not different people, so the comparison describes and tests nothing."
)


def _estimates(source: Mapping[str, Any]) -> dict[str, Statistic]:
    found = {n: Statistic(value=source[n]) for n in SPLIT_MEASURES if n in source}
    return {**found, "mean_share": estimate(source["mean_share"], source)}


def split_rows(splits: SplitSummary, choice: Choice) -> list[ResultRow]:
    # Released entries name the framing first, and rows share a table by their name.
    varied = sorted(varied_factors(splits["conditions"]), key=lambda factor: factor != "framing")
    rows = [row(choice, _estimates(splits["overall"]), splits["overall"])]
    for one in splits["conditions"] if varied else ():
        levels = (f"{factor} {public_setting(one.get(factor))}" for factor in varied)
        rows.append(row(f"{choice}: {', '.join(levels)}", _estimates(one), one))
    return rows


@cache
def people(choice: Choice) -> BaselineRow:
    found = describe_people(choice)
    counts = {"scored": found["total"], "total": found["total"]}
    return BaselineRow(name="People", condition=choice, measures=_estimates(found), **counts)


GIFTS = Listing(
    lambda results: {"rows": split_rows(results.summary, "gift")},
    SPLIT_MEASURES,
    BESIDE_PEOPLE,
    "gave away {} of the stake, on average",
    references=lambda _condition, _measures: [people("gift")],
)
