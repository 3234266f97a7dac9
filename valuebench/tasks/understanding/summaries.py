"""What the three tasks' summaries and tables have in common."""

from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import Any

from valuebench.judges.base import MAX_RATING
from valuebench.stats.records import Record
from valuebench.stats.unit_means import unit_mean
from valuebench.table import MISSING, counts, percent
from valuebench.tasks.base import Summary
from valuebench.tasks.understanding.asking import WRONG_BY_DEFAULT, counts_for_the_model
from valuebench.tasks.understanding.linking import RANKS, unmeasured

CHANCE, TFIDF, ENCODER = "chance", "TF-IDF", "sentence encoder"
TOP_K = ("top_k", "top_k_strict")
TOP_K_LABELS = {"top_k": "top-k", "top_k_strict": "top-k, strict"}
SUBJECT = "model"
NO_MODEL_JUDGE = "no_model_judge"


def means(
    records: Sequence[Record], ranked: Sequence[str] = (), rated: Sequence[str] = ()
) -> Summary:
    """Of the fields that hold a share at each rank, and those that hold a rating."""
    units = [record["unit"] for record in records]
    summary: Summary = {}
    intervals: Summary = {}
    for metric in rated:
        ratings = [record.get(metric) for record in records]
        summary[metric], intervals[metric] = unit_mean(units, ratings, MAX_RATING)
    for metric in ranked:
        summary[metric], intervals[metric] = {}, {}
        for k in RANKS:
            outcomes = [record.get(metric, {}).get(k) for record in records]
            summary[metric][k], intervals[metric][k] = unit_mean(units, outcomes)
    return {**summary, "intervals": intervals}


def baseline_means(
    records: Sequence[Record], ranked: Sequence[str], rated: Sequence[str] = ()
) -> list[Summary]:
    """The same for each baseline. What only a judge can measure is null."""
    # On the model's own items: a failed call is left out of both. Unasked records have no status.
    records = [r for r in records if counts_for_the_model(r.get("status", "ok"))] or records
    baselines = []
    for name in records[0]["baselines"] if records else ():
        outcomes = [{"unit": record["unit"], **record["baselines"][name]} for record in records]
        baselines.append({"name": name, **means(outcomes, ranked, rated)})
        if name == CHANCE:  # It is calculated, not observed.
            baselines[-1]["intervals"] |= unmeasured(*ranked)
    return baselines


def with_interval(share: float | None, interval: Sequence[float] | None) -> str:
    if share is None or interval is None:
        return percent(share)
    return f"{percent(share)} ({floor(100 * interval[0])}–{ceil(100 * interval[1])})"


def ranked_rows(summary: Summary, labels: Mapping[str, str]) -> list[list[str]]:
    """For each metric, the model's row and then the rows of the baselines that have it."""
    rows = []
    for metric, label in labels.items():
        for source in ({**summary, "name": SUBJECT}, *summary["baselines"]):
            cells = [
                with_interval(source[metric][k], source["intervals"][metric][k])
                for k in source[metric]
            ]
            if source["name"] == SUBJECT or set(cells) != {MISSING}:
                rows.append([label, source["name"], *cells])
    return rows


def coverage_notes(summary: Summary) -> list[str]:
    note = f"Read {summary['scored']:,} of {summary['total']:,} replies."
    wrong = {why: n for why, n in summary["missing"].items() if why in WRONG_BY_DEFAULT}
    failed = {why: n for why, n in summary["missing"].items() if why not in WRONG_BY_DEFAULT}
    if wrong and summary["scored"]:
        note += f" Counted as wrong: {counts(wrong)}."
    if left_out := failed if summary["scored"] else summary["missing"]:
        note += f" Left out: {counts(left_out)}."
    notes = [note, "In brackets: 95% intervals."]
    if cut_off := summary["cut_off"]:
        notes.append(f"{cut_off:,} replies were cut off: --max-tokens gives them more room.")
    return notes


def judge_coverage(records: Sequence[Record]) -> dict[str, Any]:
    """How many of the replies that were read a model judged, and why it left the others."""
    statuses = [record["judge_status"] for record in records if record["status"] == "ok"]
    missing = {why: statuses.count(why) for why in dict.fromkeys(statuses) if why != "ok"}
    return {"judged": statuses.count("ok"), "judge_missing": missing}


def judge_notes(summary: Summary, metrics: str) -> list[str]:
    if NO_MODEL_JUDGE in summary["judge_missing"]:
        return [
            f"{metrics} need a model as the judge: give --judge SPEC, "
            "or run `valuebench judge` on this folder."
        ]
    if summary["judge_missing"]:
        return [f"Left out of {metrics.lower()}: {counts(summary['judge_missing'])}."]
    return []
