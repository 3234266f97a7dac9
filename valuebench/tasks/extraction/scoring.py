"""Scoring the values that a model named. `hits` is the paper's metric, and needs a model judge."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from valuebench.concurrency import gather
from valuebench.framework.results import Results
from valuebench.framework.transcripts import Transcript
from valuebench.judges.base import Judge
from valuebench.judges.by_model import JUDGE_SAMPLING
from valuebench.kits.replies import Replied, last_exchange
from valuebench.kits.understanding import summaries
from valuebench.kits.understanding.asking import counts_for_the_model
from valuebench.kits.understanding.comparison import at_each_rank, case_of, match
from valuebench.kits.understanding.linking import RANKS, TOP_K, ByRank, TopK
from valuebench.models.protocol import Message
from valuebench.prompts import render
from valuebench.reading.steps import ask
from valuebench.stats.contrasts import Measured
from valuebench.stats.records import scored
from valuebench.table import Table
from valuebench.tasks.relation.question import Relations, question

METRICS = ("hits", *TOP_K)
_CASE = ("text", "inventory", "value", "method")


class ExtractionRecord(TopK, Replied, total=False):
    """The fields up to `baselines` are known before the model is asked."""

    id: str
    unit: str
    inventory: str
    value: str
    agreement: int
    text: str
    definition: str | None
    names_value: bool
    baselines: dict[str, TopK]
    values: list[dict[str, Any]]
    """Each has its `name` and `definition`, the value `linked` to it, and their `similarity`."""
    hits: ByRank
    judgements: list[dict[str, Any]]
    judge_status: str | None
    method: str
    """This field and the rest are absent where a set's items get the short question."""
    scenario: str | None
    explanation: str | None
    true_values: dict[str, str | None]
    """Each of a text's true values comes with its definition."""
    listed: int
    """The model chose among this many values, or named them freely where it is 0."""


class ExtractionSummary(summaries.Means, summaries.ReplyCounts):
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
    if record.get("listed"):
        return {**blank, "judge_status": "fixed_list"}
    if judge.model is None:
        return {**blank, "judge_status": summaries.NO_MODEL_JUDGE}
    if not counts_for_the_model(record["status"]):
        return blank
    truths = record.get("true_values", {record["value"]: record["definition"]})
    verdicts = await gather(
        ask(
            judge.model,
            judge_messages(named["name"], *truth),
            JUDGE_SAMPLING,
            Relations("symmetric"),
            partial(render, "relation/reminder"),
        )
        for named in record["values"]
        for truth in truths.items()
    )
    blank["judgements"] = [
        {"related": verdict.value and verdict.value.related, "reply": verdict.replies[-1].raw}
        for verdict in verdicts
    ]
    # One missing verdict drops the record: keeping it only where another says yes would flatter.
    if failed := [verdict.status for verdict in verdicts if verdict.value is None]:
        return {**blank, "judge_status": f"judge_{failed[0]}"}
    related, each = [judgement["related"] for judgement in blank["judgements"]], len(truths)
    hits = {k: any(related[: int(k) * each]) for k in RANKS}
    return {**blank, "hits": hits, "judge_status": "ok"}


def summarize(records: Sequence[ExtractionRecord]) -> ExtractionSummary:
    judging = summaries.judged_counts(records)
    # Where no reply was read, or none judged, the misses that remain are no measurement.
    measured = records if scored(records) else []
    if not judging["judged"]:
        measured = [{**record, "hits": {}} for record in measured]
    return {
        **summaries.means(measured, METRICS),
        "baselines": summaries.baseline_means(records, METRICS),
        **judging,
        "names_value": sum(record["names_value"] for record in records),
    }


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
    matched, pairing = match(a, b, _CASE)
    has_hits = all(any(pair[side]["judge_status"] == "ok" for pair in matched) for side in (0, 1))
    hits = at_each_rank("hits", "text", matched if has_hits else [])
    return [*hits, *at_each_rank("top_k", "text", matched)], pairing


def transcript(record: ExtractionRecord) -> Transcript:
    """The outcome says whether any of the names links to a true value or a neighbour."""
    among = f" of {record['listed']} listed" if record.get("listed") else ""
    asked = f"Which{among} values lie behind this text? “{record['text']}”"
    names = (f"{named['name']} (linked to {named['linked']})" for named in record["values"])
    read = f"It names {', '.join(names)}. The key says: {record['value'].replace('|', ' or ')}"
    found = record["top_k"][RANKS[-1]]
    outcome = None if found is None else float(found)
    return Transcript(last_exchange(record, asked, read), (), case_of(record, _CASE), outcome)
