"""What the three tasks' summaries and tables have in common."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import Any, TypedDict, cast

from valuebench.judges.base import MAX_RATING
from valuebench.kits.understanding.asking import WRONG_BY_DEFAULT, counts_for_the_model
from valuebench.kits.understanding.linking import RANKS, ByRank, TopK
from valuebench.stats.records import Coverage, scored
from valuebench.stats.unit_means import unit_mean
from valuebench.table import MISSING, Table, counts, percent

CHANCE, TFIDF, ENCODER, SUBJECT = "chance", "TF-IDF", "sentence encoder", "model"
NO_MODEL_JUDGE = "no_model_judge"
RATINGS = ("consistency", "informativeness")
_RANKED = {"hits": "hits", "top_k": "top-k", "top_k_strict": "top-k, strict"}
Records = Sequence[Mapping[str, Any]]


class Means(TopK, total=False):
    """Of the model, or of the baseline with this `name`."""

    name: str
    hits: ByRank
    consistency: float | None
    informativeness: float | None
    intervals: dict[str, Any]
    """For each metric, in the metric's own shape."""


class Asked(Coverage):
    cut_off: int


class Judging(TypedDict):
    """How many of the replies that were read a model judged, and why it left the others."""

    judged: int
    judge_missing: dict[str, int]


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


def baseline_outcomes(records: Records) -> dict[str, Records]:
    # On the model's own items: a failed call is left out of both. Unasked records have no status.
    records = [r for r in records if counts_for_the_model(r.get("status", "ok"))] or records
    return {
        name: [{"unit": record["unit"], **record["baselines"][name]} for record in records]
        for name in (records[0]["baselines"] if records else ())
    }


def baseline_means(records: Records, metrics: Sequence[str]) -> list[Means]:
    """What only a judge can measure is null."""
    baselines: list[Means] = []
    for name, outcomes in baseline_outcomes(records).items():
        baselines.append({"name": name, **means(outcomes, metrics)})
        if name == CHANCE:  # It is calculated, not observed.
            baselines[-1]["intervals"] = means([], metrics)["intervals"]
    return baselines


def judge_coverage(records: Records) -> Judging:
    statuses = Counter(record["judge_status"] for record in scored(records))
    return {"judged": statuses.pop("ok", 0), "judge_missing": dict(statuses)}


def flat_metrics(summary: Mapping[str, Any]) -> dict[str, float | None]:
    ranked = {f"{m}/{k}": summary[m][k] for m in _RANKED if m in summary for k in RANKS}
    return ranked | {name: summary[name] for name in RATINGS if name in summary}


def with_interval(share: float | None, interval: Sequence[float] | None) -> str:
    if share is None or interval is None:
        return percent(share)
    return f"{percent(share)} ({floor(100 * interval[0])}–{ceil(100 * interval[1])})"


def ranked_rows(summary: Mapping[str, Any], labels: Mapping[str, str]) -> list[list[str]]:
    """For each metric, the model's row and then the rows of the baselines that have it."""
    rows = []
    for metric, label in labels.items():
        for source in ({**summary, "name": SUBJECT}, *summary["baselines"]):
            intervals = source["intervals"][metric]
            cells = [with_interval(share, intervals[k]) for k, share in source[metric].items()]
            if source["name"] == SUBJECT or set(cells) != {MISSING}:
                rows.append([label, source["name"], *cells])
    return rows


def ranked_table(title: str, summary: Mapping[str, Any], notes: Sequence[str]) -> Table:
    rows = ranked_rows(summary, {m: label for m, label in _RANKED.items() if m in summary})
    columns = ["Metric", "Model or baseline", *(f"k = {k}" for k in summary["top_k"])]
    return Table(title, columns, rows, notes, text_columns=2)


def coverage_notes(summary: Asked) -> list[str]:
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


def judge_notes(summary: Judging, metrics: str) -> list[str]:
    if NO_MODEL_JUDGE in summary["judge_missing"]:
        return [
            f"{metrics} need a model as the judge: give --judge SPEC, "
            "or run `valuebench judge` on this folder."
        ]
    if summary["judge_missing"]:
        return [f"Left out of {metrics.lower()}: {counts(summary['judge_missing'])}."]
    return []
