"""Scoring the values that a model named. `hits` is the paper's metric, and needs a model judge."""

import re
from collections.abc import Sequence
from typing import Any, TypedDict

from valuebench.concurrency import gather
from valuebench.judges.base import Judge
from valuebench.judges.by_model import JUDGE_SAMPLING
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.stats.contrasts import Measured
from valuebench.stats.records import coverage, scored
from valuebench.table import Table
from valuebench.tasks.relation.question import question, read_answer
from valuebench.tasks.results import Results
from valuebench.tasks.understanding import summaries
from valuebench.tasks.understanding.asking import Replied, counts_for_the_model
from valuebench.tasks.understanding.comparison import at_each_rank, match
from valuebench.tasks.understanding.linking import RANKS, TOP_K, ByRank, TopK, found_within

METRICS = ("hits", *TOP_K)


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


class ExtractionSummary(summaries.Means, summaries.Asked, summaries.Judging):
    baselines: list[summaries.Means]
    names_value: int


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
    if judge.model is None:
        return {**blank, "judge_status": summaries.NO_MODEL_JUDGE}
    if not counts_for_the_model(record["status"]):
        return blank
    verdicts = await gather(
        judge.model.ask_and_read(
            judge_messages(named["name"], record["value"], record["definition"]),
            JUDGE_SAMPLING,
            read_answer,
            render("relation/reminder"),
        )
        for named in record["values"]
    )
    blank["judgements"] = [
        {"related": verdict.value and verdict.value.related, "reply": verdict.reply.raw}
        for verdict in verdicts
    ]
    # One missing verdict drops the record: keeping it only where another says yes would flatter.
    if failed := [verdict.status for verdict in verdicts if verdict.value is None]:
        return {**blank, "judge_status": f"judge_{failed[0]}"}
    hits = found_within([judgement["related"] for judgement in blank["judgements"]])
    return {**blank, "hits": hits, "judge_status": "ok"}


def summarize(records: Sequence[ExtractionRecord]) -> ExtractionSummary:
    judging = summaries.judge_coverage(records)
    # Where no reply was read, or none judged, the misses that remain are no measurement.
    measured = records if scored(records) else []
    if not judging["judged"]:
        measured = [{**record, "hits": {}} for record in measured]
    return {
        **summaries.means(measured, METRICS),
        "baselines": summaries.baseline_means(records, METRICS),
        **coverage(records),
        **judging,
        "names_value": sum(record["names_value"] for record in records),
        "cut_off": sum(record["cut_off"] for record in records),
    }


def tables(summary: ExtractionSummary) -> list[Table]:
    notes = [
        *summaries.coverage_notes(summary),
        "hits: the judge finds one of the first k values related to the true one, as in the paper.",
        "top-k: one of them links to the true value or to a neighbour of it; strict: to itself.",
        *summaries.judge_notes(summary, "Hits"),
    ]
    if naming := summary["names_value"]:
        notes.append(f"{naming:,} texts hold their own value's name, and are included.")
    return [summaries.ranked_table("Extraction: from a text to its values", summary, notes)]


def compare(a: Results, b: Results) -> Measured:
    matched, pairing = match(a, b, "text", "inventory", "value")
    has_hits = all(any(pair[side]["judge_status"] == "ok" for pair in matched) for side in (0, 1))
    hits = at_each_rank("hits", "text", matched if has_hits else [])
    return [*hits, *at_each_rank("top_k", "text", matched)], pairing
