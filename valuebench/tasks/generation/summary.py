"""The generation task's figures and tables."""

from collections.abc import Sequence

from valuebench.stats.records import Record, coverage, group_by, scored
from valuebench.table import Table, number, percent, span
from valuebench.tasks.base import Summary
from valuebench.tasks.generation.judging import RATINGS
from valuebench.tasks.understanding import summaries
from valuebench.tasks.understanding.asking import REFUSED
from valuebench.tasks.understanding.linking import RANKS, unmeasured
from valuebench.tasks.understanding.summaries import TOP_K


def _figures(records: Sequence[Record]) -> Summary:
    arguments = [argument for record in records for argument in record["arguments"]]
    return {
        **summaries.means(records, TOP_K, RATINGS),
        "refused": sum(record["status"] == REFUSED for record in records),
        "arguments": len(arguments),
        "copied": sum(argument["copied"] for argument in arguments),
        **coverage(records),
    }


def summarize(records: Sequence[Record]) -> Summary:
    if not scored(records):  # Nothing was measured, so the misses are no score of 0.
        records = [{**record, **unmeasured(*TOP_K)} for record in records]
    return {
        **_figures(records),
        "stances": [
            {"stance": stance, **_figures(group)}
            for (stance,), group in group_by(records, "stance").items()
        ],
        "baselines": summaries.baseline_means(records, TOP_K, RATINGS),
        **summaries.judge_coverage(records),
        "cut_off": sum(record["cut_off"] for record in records),
    }


def _rating(source: Summary, name: str) -> str:
    interval = source["intervals"][name]
    return number(source[name], 1) + (f" ({span(interval[0], interval[1], 1)})" if interval else "")


def tables(summary: Summary) -> list[Table]:
    rows = [
        [
            source["stance"],
            *(_rating(source, name) for name in RATINGS),
            percent(source["top_k"][RANKS[-1]]),
            f"{source['copied']}/{source['arguments']}",
            str(source["refused"]),
            f"{source['scored']}/{source['total']}",
        ]
        for source in (*summary["stances"], {**summary, "stance": "both"})
    ]
    columns = ["Stance", "Consistency", "Informativeness", "Top-3", "Copied", "Refused", "Read"]
    notes = [
        *summaries.coverage_notes(summary),
        "The two ratings run from 0 to 10, and cover only the replies that were read.",
        *summaries.judge_notes(summary, "Consistency and informativeness"),
    ]
    return [
        Table("Generation: arguments for and against a value", columns, rows, notes),
        Table(
            "Generation: the share of arguments that lead back to their value",
            ["Metric", "Model or baseline", *(f"k = {k}" for k in RANKS)],
            summaries.ranked_rows(summary, summaries.TOP_K_LABELS),
            [
                "top-k: the value or a neighbour is among the k nearest; strict: the value itself.",
                "The value's name is masked, and a copy of the definition or an example is a miss.",
            ],
            text_columns=2,
        ),
    ]
