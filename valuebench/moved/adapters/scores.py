"""Scores, their stability, and self-ratings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from valuebench.judges.base import MAX_RATING
from valuebench.moved.adapters import Current
from valuebench.runs.run import Run
from valuebench.stats.records import Record
from valuebench.table import Table
from valuebench.tasks.likert.against_advice import AgainstAdvice, against_advice, gap_tables
from valuebench.tasks.likert.options import OPTIONS
from valuebench.tasks.results import Results
from valuebench.tasks.scales.scores import centred_in_inventories

STATISTICS = ("low", "high", "effect_size", "p", "q", "detectable")


def results_of(records: Sequence[Record]) -> Results:
    return Results("", {}, lambda: records)


def centre_within_inventories(scores: Sequence[dict[str, Any]], field: str) -> None:
    for score, centred in zip(scores, centred_in_inventories(scores, field), strict=True):
        score["centred"] = centred


def summarize_scores(current: Current, records: Sequence[Record]) -> Any:
    """Records that name no key count as keyed one way."""
    return current([{"agreement": 1, **record} for record in records])


def stability(current: Current, records: Sequence[Record]) -> Any:
    if found := current(records, sampled=False):
        del found["sampled"]  # Records alone do not tell.
    return found


def option_rating(option: str) -> float:
    return MAX_RATING * OPTIONS.index(option) / (len(OPTIONS) - 1)


def self_rating_against_advice(
    orientation: Sequence[Record], likert: Sequence[Record]
) -> AgainstAdvice | None:
    return against_advice(replace(results_of(likert), beside=lambda _: results_of(orientation)))


def self_rating(run: Run) -> AgainstAdvice | None:
    return against_advice(run.results("likert")) if "likert" in run.tasks else None


def self_rating_tables(run: Run) -> list[Table]:
    return gap_tables(self_rating(run))


def disagreement_tables(found: AgainstAdvice | None, suffix: str = "") -> list[Table]:
    tables = gap_tables(found)
    return [replace(t, title=t.title.replace("advice", f"advice{suffix}", 1)) for t in tables]
