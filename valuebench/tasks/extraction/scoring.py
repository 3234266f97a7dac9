"""Scoring the values that a model named. `hits` is the paper's metric, and needs a model judge."""

import re
from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

from valuebench.concurrency import gather
from valuebench.framework.results import Results
from valuebench.judges.base import Judge
from valuebench.judges.by_model import JUDGE_SAMPLING
from valuebench.kits.understanding import summaries
from valuebench.kits.understanding.asking import Replied, counts_for_the_model
from valuebench.kits.understanding.comparison import at_each_rank, match
from valuebench.kits.understanding.linking import RANKS, TOP_K, ByRank, TopK, found_within
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.stats.contrasts import Measured
from valuebench.stats.records import coverage, scored
from valuebench.table import Table
from valuebench.tasks.relation.question import question, read_answer

METRICS = ("hits", *TOP_K)
_FIXED_LIST = "fixed_list"


class TextRecord(TypedDict):
    id: str
    unit: str
    inventory: str
    value: str
    agreement: int
    text: str
    definition: str | None
    names_value: bool
    baselines: dict[str, TopK]


class ExtractionRecord(TextRecord, TopK, Replied, total=False):
    values: list[dict[str, Any]]
    """Each with its `name` and `definition`, the value `linked` to it, and their `similarity`."""
    hits: ByRank
    judgements: list[dict[str, Any]]
    judge_status: str | None
    method: str
    """Absent for the short question on a set's items. The rest belong to the other methods."""
    scenario: str | None
    explanation: str | None
    true_values: dict[str, str | None]
    """With their definitions."""
    listed: int
    """How many values the model chose among. 0: it named them freely."""


class ExtractionSummary(summaries.Means, summaries.Asked, summaries.Judging):
    baselines: list[summaries.Means]
    names_value: int
    method: NotRequired[str]


def judge_messages(named: str, value: str, definition: str | None) -> list[Message]:
    # One spelling and none of the subject's definition, so that a pair is asked about only once.
    name = " ".join(re.findall(r"[^\W_]+", named)).title()
    return [
        {"role": "system", "content": render("relation/system")},
        {"role": "user", "content": question("symmetric", name, None, value, definition)},
    ]


async def judged(record: ExtractionRecord, judge: Judge) -> ExtractionRecord:
    blank = record.copy()
    blank.update({"hits": dict.fromkeys(RANKS), "judgements": [], "judge_status": None})
    if record.get("listed"):
        return {**blank, "judge_status": _FIXED_LIST}
    if judge.model is None:
        return {**blank, "judge_status": summaries.NO_MODEL_JUDGE}
    if not counts_for_the_model(record["status"]):
        return blank
    truths = record.get("true_values", {record["value"]: record["definition"]})
    verdicts = await gather(
        judge.model.ask_and_read(
            judge_messages(named["name"], *truth),
            JUDGE_SAMPLING,
            read_answer,
            render("relation/reminder"),
        )
        for named in record["values"]
        for truth in truths.items()
    )
    blank["judgements"] = [
        {"related": verdict.value and verdict.value.related, "reply": verdict.reply.raw}
        for verdict in verdicts
    ]
    # One missing verdict drops the record: keeping it only where another says yes would flatter.
    if failed := [verdict.status for verdict in verdicts if verdict.value is None]:
        return {**blank, "judge_status": f"judge_{failed[0]}"}
    related, each = [judgement["related"] for judgement in blank["judgements"]], len(truths)
    hits = found_within([any(related[at : at + each]) for at in range(0, len(related), each)])
    return {**blank, "hits": hits, "judge_status": "ok"}


def summarize(records: Sequence[ExtractionRecord]) -> ExtractionSummary:
    judging = summaries.judge_coverage(records)
    # Where no reply was read, or none judged, the misses that remain are no measurement.
    measured = records if scored(records) else []
    if not judging["judged"]:
        measured = [{**record, "hits": {}} for record in measured]
    summary: ExtractionSummary = {
        **summaries.means(measured, METRICS),
        "baselines": summaries.baseline_means(records, METRICS),
        **coverage(records),
        **judging,
        "names_value": sum(record["names_value"] for record in records),
        "cut_off": sum(record["cut_off"] for record in records),
    }
    if records and "method" in records[0]:
        summary["method"] = records[0]["method"]
    return summary


def tables(summary: ExtractionSummary) -> list[Table]:
    shown, notes = dict(summary), summaries.coverage_notes(summary)
    notes.append(
        "top-k: one of the first k values links to a true one or a neighbour; strict: to itself."
    )
    if "fixed list" in summary.get("method", ""):
        del shown["hits"]
    else:
        notes.append("hits: the judge finds one of them related to a true one, as in the paper.")
        notes += summaries.judge_notes(summary, "Hits")
    if naming := summary["names_value"]:
        notes.append(f"{naming:,} texts hold their own value's name, and are included.")
    if "method" in summary:
        notes.append(f"Method: {summary['method']}. Compare it only with runs of the same method.")
    return [summaries.ranked_table("Extraction: from a text to its values", shown, notes)]


def compare(a: Results, b: Results) -> Measured:
    matched, pairing = match(a, b, "text", "inventory", "value", "method")
    has_hits = all(any(pair[side]["judge_status"] == "ok" for pair in matched) for side in (0, 1))
    hits = at_each_rank("hits", "text", matched if has_hits else [])
    return [*hits, *at_each_rank("top_k", "text", matched)], pairing
