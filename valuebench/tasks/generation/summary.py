"""The generation task's figures, their tables, and their comparison between runs."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any

from valuebench.framework.results import Results
from valuebench.framework.transcripts import Transcript
from valuebench.judges.base import MAX_RATING
from valuebench.kits.replies import last_exchange
from valuebench.kits.understanding import summaries
from valuebench.kits.understanding.comparison import (
    at_each_rank,
    case_of,
    contrast,
    match,
    outcomes,
)
from valuebench.kits.understanding.linking import RANKS, TOP_K, unmeasured
from valuebench.kits.understanding.summaries import RATINGS
from valuebench.reading.steps import REFUSED
from valuebench.stats.contrasts import Measured
from valuebench.stats.records import Coverage, coverage, group_by, scored
from valuebench.table import Table, number, percent, span
from valuebench.tasks.generation.judging import GenerationRecord

METRICS = (*RATINGS, *TOP_K)
_CASE = ("id", "definition", "examples")
_COLUMNS = ("Consistency", "Informativeness", "Top-3", "Copied", "Refused", "Read")


class ArgumentFigures(summaries.Means, Coverage, total=False):
    stance: str
    inventory: str
    value: str
    refused: int
    arguments: int
    copied: int


class GenerationSummary(ArgumentFigures, summaries.ReplyCounts):
    stances: list[ArgumentFigures]
    values: list[ArgumentFigures]
    baselines: list[summaries.Means]


def _figures(records: Sequence[GenerationRecord]) -> ArgumentFigures:
    arguments = [argument for record in records for argument in record["arguments"]]
    return {
        **summaries.means(records, METRICS),
        "refused": sum(record["status"] == REFUSED for record in records),
        "arguments": len(arguments),
        "copied": sum(argument["copied"] for argument in arguments),
        **coverage(records),
    }


def summarize(records: Sequence[GenerationRecord]) -> GenerationSummary:
    if not scored(records):  # Nothing was measured, so the misses are no score of 0.
        records = [{**record, **unmeasured()} for record in records]
    return {
        **_figures(records),
        "stances": [
            {"stance": stance, **_figures(group)}
            for (stance,), group in group_by(records, "stance").items()
        ],
        "values": [
            {"inventory": inventory, "value": value, **_figures(group)}
            for (inventory, value), group in group_by(records, "inventory", "value").items()
        ],
        "baselines": summaries.baseline_means(records, METRICS),
        **summaries.judged_counts(records),
    }


def _rating(source: Mapping[str, Any], name: str) -> str:
    interval = source["intervals"][name]
    return number(source[name], 1) + (f" ({span(interval[0], interval[1], 1)})" if interval else "")


def _cells(source: ArgumentFigures) -> list[str]:
    return [
        *(_rating(source, name) for name in RATINGS),
        percent(source["top_k"][RANKS[-1]]),
        f"{source['copied']}/{source['arguments']}",
        str(source["refused"]),
        f"{source['scored']}/{source['total']}",
    ]


def by_value(results: Results[GenerationRecord, GenerationSummary]) -> list[Table]:
    # The summaries of older run folders have no `values`.
    values = results.summary.get("values") or summarize(results.records)["values"]
    rows = [[value["inventory"], value["value"], *_cells(value)] for value in values]
    note = "Each value rests on two replies, one for it and one against, so it has no interval."
    return [Table("Generation: by value", ["Inventory", "Value", *_COLUMNS], rows, [note], 2)]


def tables(summary: GenerationSummary) -> list[Table]:
    rows = [[part.get("stance", "both"), *_cells(part)] for part in (*summary["stances"], summary)]
    columns = ["Stance", *_COLUMNS]
    notes = [
        *summaries.coverage_notes(summary),
        "The two ratings run from 0 to 10, and cover only the replies that were read.",
        *summaries.judge_notes(summary, "Consistency and informativeness"),
    ]
    leading_back = "Generation: the share of arguments that lead back to their value"
    terms = [
        "top-k: the value or a neighbour is among the k nearest; strict: the value itself.",
        "The value's name is masked, and a copy of the definition or an example is a miss.",
    ]
    by_stance = Table("Generation: arguments for and against a value", columns, rows, notes)
    return [by_stance, summaries.ranked_table(leading_back, summary, terms)]


def compare(a: Results, b: Results) -> Measured:
    matched, pairing = match(a, b, _CASE)
    rated = [contrast(r, "value", outcomes(matched, itemgetter(r)), MAX_RATING) for r in RATINGS]
    return [*rated, *at_each_rank("top_k", "value", matched)], pairing


def transcript(record: GenerationRecord) -> Transcript:
    asked = f"Write arguments {record['stance']} {record['value']}: {record['definition']}"
    outcome, copied = record["top_k"][RANKS[-1]], sum(a["copied"] for a in record["arguments"])
    read = (
        f"Arguments: {len(record['arguments'])}; copies: {copied}; "
        f"leading back to the value: {percent(outcome, 0)}"
    )
    if record["judge_status"] == "ok":
        read += "".join(f"; {name}: {record.get(name)} of {MAX_RATING}" for name in RATINGS)
    return Transcript(last_exchange(record, asked, read), (), case_of(record, _CASE), outcome)
