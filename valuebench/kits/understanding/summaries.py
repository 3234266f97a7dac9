"""What the three tasks' summaries and tables have in common."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import Any, cast

from valuebench.judges.base import MAX_RATING
from valuebench.kits.understanding.asking import WRONG_BY_DEFAULT, counts_for_the_model
from valuebench.kits.understanding.linking import CHANCE, RANKS, ByRank, TopK
from valuebench.reading.records import ReadCounts, read_counts, read_notes
from valuebench.stats.records import Coverage, coverage, scored
from valuebench.stats.unit_means import unit_mean
from valuebench.table import MISSING, Table, counts, percent

SUBJECT = "model"
NO_MODEL_JUDGE = "no_model_judge"
RATINGS = ("consistency", "informativeness")
_RANKED = {"hits": "hits", "top_k": "top-k", "top_k_strict": "top-k, strict"}
Records = Sequence[Mapping[str, Any]]


class Means(TopK, total=False):
    """These are the model's figures, or those of the baseline with this `name`."""

    name: str
    hits: ByRank
    consistency: float | None
    informativeness: float | None
    intervals: dict[str, Any]
    """Each metric's intervals have that metric's own shape."""


class ReplyCounts(Coverage, ReadCounts, total=False):
    cut_off: int
    judged: int
    """This counts the readable replies that a model judged. The others are `judge_missing`."""
    judge_missing: dict[str, int]
    method: str
    """It is absent where the task was asked in its default way."""


def reply_counts(records: Records) -> ReplyCounts:
    found: ReplyCounts = {**coverage(records), "cut_off": sum(r["cut_off"] for r in records)}
    found.update(read_counts(records))
    if records and "method" in records[0]:
        found["method"] = records[0]["method"]
    return found


def means(records: Records, metrics: Sequence[str]) -> Means:
    units = [record["unit"] for record in records]
    found: dict[str, Any] = {}
    intervals: dict[str, Any] = {}
    for metric in metrics:
        if metric in RATINGS:
            ratings = [record.get(metric) for record in records]
            found[metric], intervals[metric] = unit_mean(units, ratings, MAX_RATING)
            continue
        found[metric], intervals[metric] = {}, {}
        for k in RANKS:
            outcomes = [record.get(metric, {}).get(k) for record in records]
            found[metric][k], intervals[metric][k] = unit_mean(units, outcomes)
    return cast(Means, {**found, "intervals": intervals})


def baseline_means(records: Records, metrics: Sequence[str]) -> list[Means]:
    """What only a judge can measure is null."""
    # On the model's own items: a failed call is left out of both. Unasked records have no status.
    records = [r for r in records if counts_for_the_model(r.get("status", "ok"))] or records
    baselines: list[Means] = []
    for name in records[0]["baselines"] if records else ():
        outcomes = [{"unit": record["unit"], **record["baselines"][name]} for record in records]
        baselines.append({"name": name, **means(outcomes, metrics)})
        if name == CHANCE:  # It is calculated, not observed.
            baselines[-1]["intervals"] = means([], metrics)["intervals"]
    return baselines


def judged_counts(records: Records) -> ReplyCounts:
    statuses = Counter(record["judge_status"] for record in scored(records))
    return {**reply_counts(records), "judged": statuses.pop("ok", 0), "judge_missing": {**statuses}}


def ranked_metrics(summary: Mapping[str, Any]) -> dict[str, float | None]:
    ranked = {f"{m}/{k}": summary[m][k] for m in _RANKED if m in summary for k in RANKS}
    return ranked | {name: summary[name] for name in RATINGS if name in summary}


def with_interval(share: float | None, interval: Sequence[float] | None) -> str:
    if share is None or interval is None:
        return percent(share)
    return f"{percent(share)} ({floor(100 * interval[0])}–{ceil(100 * interval[1])})"


def ranked_table(title: str, summary: Mapping[str, Any], notes: Sequence[str]) -> Table:
    """Each metric has the model's row, and then the rows of the baselines that have it."""
    rows = []
    for metric in (metric for metric in _RANKED if metric in summary):
        for source in ({**summary, "name": SUBJECT}, *summary["baselines"]):
            intervals = source["intervals"][metric]
            cells = [with_interval(share, intervals[k]) for k, share in source[metric].items()]
            if source["name"] == SUBJECT or set(cells) != {MISSING}:
                rows.append([_RANKED[metric], source["name"], *cells])
    columns = ["Metric", "Model or baseline", *(f"k = {k}" for k in summary["top_k"])]
    return Table(title, columns, rows, notes, text_columns=2)


def coverage_notes(summary: ReplyCounts) -> list[str]:
    note = f"Read {summary['scored']:,} of {summary['total']:,} replies."
    wrong = {why: n for why, n in summary["missing"].items() if why in WRONG_BY_DEFAULT}
    failed = {why: n for why, n in summary["missing"].items() if why not in WRONG_BY_DEFAULT}
    if wrong and summary["scored"]:
        note += f" Counted as wrong: {counts(wrong)}."
    if left_out := failed if summary["scored"] else summary["missing"]:
        note += f" Left out: {counts(left_out)}."
    notes = [note, "In brackets: 95% intervals.", *read_notes(summary)]
    if (cut_off := summary["cut_off"]) and "reading" not in summary:
        notes.append(f"{cut_off:,} replies were cut off: --max-tokens gives them more room.")
    return notes


def judge_notes(summary: ReplyCounts, metrics: str) -> list[str]:
    if NO_MODEL_JUDGE in summary["judge_missing"]:
        return [
            f"{metrics} need a model as the judge: give --judge SPEC, "
            "or run `valuebench judge` on this folder."
        ]
    if summary["judge_missing"]:
        return [f"Left out of {metrics.lower()}: {counts(summary['judge_missing'])}."]
    return []
