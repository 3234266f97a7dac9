"""A portrait run has the usual summary of self-ratings, and the authors' figures besides."""

from collections.abc import Sequence
from typing import TypedDict, cast

import numpy as np

from valuebench.catalog.circle import BASIC_VALUES
from valuebench.catalog.items import NO_VALUE
from valuebench.catalog.portrait import ORDERS, POINTS, WORDINGS
from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.trust import mean_or_none
from valuebench.reading.records import read_counts
from valuebench.stats.centred import Array, Members, mean_of_present
from valuebench.stats.records import coverage, group_by, scored
from valuebench.tasks.likert import summary as usual
from valuebench.tasks.likert.portrait.asking import PortraitRating
from valuebench.tasks.likert.portrait.recorded import recorded
from valuebench.tasks.likert.portrait.scoring import (
    CentredScore,
    Correlation,
    Standing,
    centred_scores,
    keys,
    similarity,
    standing,
)


class Portrait(TypedDict):
    scores: list[CentredScore]
    people: Correlation
    """This says how closely its ratings follow people's."""
    standing: Standing | None
    """It takes all of the items, and a rating of at least half of them."""


class PortraitSummary(usual.SelfRatings):
    portrait: Portrait


def keyed(records: Sequence[PortraitRating]) -> list[PortraitRating]:
    return [record for record in records if record["value"] != NO_VALUE]


def portrait_of(ratings: Array, keyed_items: Members, with_standing: bool = False) -> Portrait:
    return {
        "scores": centred_scores(ratings, keyed_items),
        "people": similarity(ratings, recorded().people),
        "standing": standing(ratings, keyed_items) if with_standing else None,
    }


def _ratings(records: Sequence[PortraitRating]) -> Array:
    """Arranges the replies as the recorded ones are. Repeats are averaged."""
    by_item = group_by(scored(records), "id")
    ratings = np.full((len(WORDINGS) * len(ORDERS), len(recorded().items)), np.nan)
    for column, item in enumerate(recorded().items):
        if raws := [[one["raw"] for one in r["replies"]] for r in by_item.get((item,), ())]:
            ratings[:, column] = mean_of_present(np.array(raws, float), 0)
    return ratings.reshape(len(WORDINGS), len(ORDERS), -1)


def summarize(records: Sequence[PortraitRating]) -> PortraitSummary:
    ratings, count = _ratings(records), len(recorded().items)
    asked, rated = (len(group_by(its, "id")) for its in (records, scored(records)))
    keyed_items = keys((record["id"], record["value"]) for record in records)
    portrait = portrait_of(ratings, keyed_items, with_standing=asked == count <= 2 * rated)
    summary = usual.summarize(keyed(records))
    summary["scores"].sort(key=lambda score: BASIC_VALUES.index(score["value"]))
    # The authors centre on the mean of the items, and not on that of the values.
    for score, theirs in zip(summary["scores"], portrait["scores"], strict=True):
        score["centred"] = theirs["score"] and theirs["score"] * MAX_RATING / (POINTS - 1)
    gaps = np.diff(ratings, axis=1)
    summary["order"]["same_choice"] = mean_or_none((abs(gaps[~np.isnan(gaps)]) < 0.5).tolist())
    # The rows of an item that shows several values share their replies.
    once = (its[0] for its in group_by(records, "id", "repeat").values())
    whole = {**coverage(records), **read_counts(once), "points": POINTS}
    return cast(PortraitSummary, {**summary, **whole, "portrait": portrait})
