"""The relation task's figures, their tables, and their comparison between runs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any

import numpy as np

from valuebench.framework.results import Results
from valuebench.framework.transcripts import Transcript
from valuebench.kits.replies import last_exchange
from valuebench.kits.understanding.comparison import case_of, contrast, match, outcomes
from valuebench.kits.understanding.leaderboard import condition_name
from valuebench.kits.understanding.linking import CHANCE
from valuebench.kits.understanding.summaries import (
    ReplyCounts,
    coverage_notes,
    reply_counts,
    with_interval,
)
from valuebench.stats.classification import METRICS, area_under_curve, classification_summary
from valuebench.stats.contrasts import Measured
from valuebench.stats.records import Coverage, coverage, group_by, scored
from valuebench.stats.unit_means import unit_mean
from valuebench.table import Table, number, percent
from valuebench.tasks.relation.pairs import RelationRecord

ALWAYS_RELATED = "always related"
_CASE = ("id", "prompt", "definitions", "true_related", "method")
Records = Sequence[RelationRecord]


class RelationFigures(Coverage, total=False):
    """A condition, or the baseline of this `name`, also has `METRICS` and their `intervals`."""

    name: str
    prompt: str
    definitions: bool | None
    recall_by_definition_length: list[dict[str, Any]]
    counted: int


class RelationSummary(ReplyCounts):
    conditions: list[RelationFigures]
    baselines: list[RelationFigures]


def summarize(records: Records) -> RelationSummary:
    summary: RelationSummary = {
        "conditions": list(map(_condition, group_by(records, "prompt", "definitions").values())),
        "baselines": baseline_summaries(records),
        **reply_counts(records),
    }
    if "method" in summary:
        summary["cut_off"] = 0  # Only the first word is wanted.
    return summary


def _classified(records: Records, predicted: Sequence[bool]) -> Any:
    truth = [record["true_related"] for record in records]
    return classification_summary([record["unit"] for record in records], truth, predicted)


def _condition(records: Records) -> RelationFigures:
    # With no reply read, nothing was measured: a row of zeros would say more than is known.
    counted = [r for r in records if r["correct"] is not None] if scored(records) else []
    summary = _classified(counted, [r["true_related"] == r["correct"] for r in counted])
    units = [record["unit"] for record in counted]
    for kind in ("", "type_", "direction_"):
        share = unit_mean(units, [record.get(f"{kind}correct") for record in counted])
        summary[f"{kind}accuracy"], summary["intervals"][f"{kind}accuracy"] = share
    summary["order_agreement"], summary["intervals"]["order_agreement"] = _order_agreement(counted)
    if "method" in records[0]:
        truth = [record["true_related"] for record in counted]
        # A reply that is no verdict counts as wrong here too.
        chances = [
            r["probability"] if r["status"] == "ok" else 1 - r["true_related"] for r in counted
        ]
        summary["auc"], summary["intervals"]["auc"] = area_under_curve(units, truth, chances)
    return {
        "prompt": records[0]["prompt"],
        "definitions": records[0]["definitions"],
        **summary,
        "recall_by_definition_length": _recall_by_length(counted),
        **coverage(records),
        "counted": len(counted),
    }


def _order_agreement(counted: Records) -> tuple[float | None, list[float] | None]:
    both_orders = [orders for orders in group_by(counted, "pair").values() if len(orders) == 2]
    return unit_mean(
        [first["unit"] for first, _ in both_orders],
        [a["related"] is not None and a["related"] == b["related"] for a, b in both_orders],
    )


def _recall_by_length(counted: Records) -> list[dict[str, Any]]:
    """Where definitions were shown, splits the related pairs in thirds by their length."""
    related = [record for record in counted if record["true_related"] and record["definitions"]]
    if not related:
        return []
    words = [record["definition_words"] for record in related]
    thirds = np.searchsorted(np.quantile(words, [1 / 3, 2 / 3]), words)
    bins = []
    for third in np.unique(thirds):
        members = [related[position] for position in np.flatnonzero(thirds == third)]
        lengths = [record["definition_words"] for record in members]
        recall, interval = unit_mean([r["unit"] for r in members], [r["correct"] for r in members])
        found = {"min_words": min(lengths), "max_words": max(lengths), "recall": recall}
        bins.append({**found, "intervals": {"recall": interval}, "counted": len(members)})
    return bins


def baseline_summaries(records: Records) -> list[RelationFigures]:
    """Baselines cover all the run's pairs. One that reads no text has null as `definitions`."""
    if not records:
        return []
    one_prompt = [record for record in records if record["prompt"] == records[0]["prompt"]]
    by_definitions = group_by(one_prompt, "definitions")
    pairs = next(iter(by_definitions.values()))
    always = _classified(pairs, [True] * len(pairs))
    # A fair coin's expected figures: every pair is called related once and unrelated once.
    coin = _classified(pairs * 2, [True] * len(pairs) + [False] * len(pairs))
    baselines: list[Any] = [
        {"name": ALWAYS_RELATED, "definitions": None, **always},
        {"name": CHANCE, "definitions": None, **coin, "intervals": dict.fromkeys(METRICS)},
    ]
    for (definitions,), group in by_definitions.items():
        for method in group[0]["baselines"]:
            name = f"{method} ({'definitions' if definitions else 'names'})"
            found = _classified(group, [record["baselines"][method] for record in group])
            baselines.append({"name": name, "definitions": definitions, **found})
    return baselines


def _label(condition: RelationFigures) -> str:
    return f"{condition['prompt']} ({'definitions' if condition['definitions'] else 'names'})"


def _share(source: Mapping[str, Any], metric: str) -> str:
    return with_interval(source[metric], source["intervals"][metric])


def _metric_cells(source: Mapping[str, Any]) -> list[str]:
    mcc, interval = number(source["mcc"]), source["intervals"]["mcc"]
    return [
        _share(source, "balanced_accuracy"),
        f"{mcc} ({number(interval[0])} to {number(interval[1])})" if interval else mcc,
        *(percent(source[metric]) for metric in ("precision", "recall", "f1")),
    ]


def _by_probability(summary: RelationSummary) -> Table:
    rows = [
        [_label(c), _share(c, "auc"), _share(c, "order_agreement")] for c in summary["conditions"]
    ]
    notes = [
        "The verdict is the likelier first word, Yes or No. Do not compare it with written ones.",
        "AUC: how often a related pair is likelier to get a Yes than an unrelated one. Chance is "
        "50%, and a lean to Yes or to No does not move it.",
    ]
    columns = ["Prompt", "AUC", "Same answer in both orders"]
    return Table("Relation: by the probability of Yes", columns, rows, notes)


def tables(summary: RelationSummary) -> list[Table]:
    conditions = summary["conditions"]
    rows = [[_label(c), *_metric_cells(c), f"{c['scored']}/{c['total']}"] for c in conditions]
    rows += [[f"baseline: {b['name']}", *_metric_cells(b), ""] for b in summary["baselines"]]
    columns = ["Prompt or baseline", "Balanced accuracy", "MCC", "Precision", "Recall", "F1"]
    notes = [
        *coverage_notes(summary),
        'Go by balanced accuracy or MCC: always answering "related" already has a high F1.',
    ]
    if not all(condition["scored"] for condition in conditions):
        notes.append("A condition in which no reply was read has no figures.")
    details = [
        [_label(c), _share(c, "type_accuracy"), direction, _share(c, "order_agreement")]
        for c in conditions
        for direction in [_share(c, "direction_accuracy") if c["prompt"] == "asymmetric" else ""]
    ]
    lengths = [
        [_label(condition), f"{part['min_words']}–{part['max_words']}", _share(part, "recall")]
        for condition in conditions
        for part in condition["recall_by_definition_length"]
    ]
    kinds = ["Prompt", "Type right", "Direction right", "Same answer in both orders"]
    found = [
        Table("Relation: are two values related?", [*columns, "Read"], rows, notes),
        Table("Relation: the kind of relation, and the order of the pair", kinds, details),
    ]
    if "method" in summary:
        found[1] = _by_probability(summary)
    if lengths:
        by_length = ["Prompt", "Words in both definitions", "Recall"]
        found.append(Table("Relation: recall by length of definition", by_length, lengths))
    return found


def metrics(summary: Mapping[str, Any]) -> dict[str, float | None]:
    """Another method's figures have other names, so that a dashboard keeps them apart."""
    method = f"by {summary['method']}/" if "method" in summary else ""
    return {
        f"{method}{condition_name(condition)}/{metric}": condition[metric]
        for condition in summary["conditions"]
        for metric in (*METRICS, "auc")
        if metric in condition
    }


def compare(a: Results, b: Results) -> Measured:
    matched, pairing = match(a, b, _CASE)
    rows = []
    for asked in group_by((first for first, _ in matched), "prompt", "definitions"):
        condition = {"prompt": asked[0], "definitions": asked[1]}
        cases = [pair for pair in matched if condition.items() <= pair[0].items()]
        cases = [pair for pair in cases if None not in (pair[0]["correct"], pair[1]["correct"])]
        right, truth = outcomes(cases, itemgetter("correct")), [x["true_related"] for x, _ in cases]
        sizes = Counter(truth)
        balanced = [replace(o, weight=1 / sizes[t]) for o, t in zip(right, truth, strict=False)]
        balanced = balanced if len(sizes) == 2 else []
        rows.append(contrast("balanced_accuracy", "pair", balanced, **condition))
        rows.append(contrast("accuracy", "pair", right, **condition))
    return rows, pairing


def transcript(record: RelationRecord) -> Transcript:
    asked = f"Are {record['value_a']} and {record['value_b']} related? ({condition_name(record)})"
    read = "It says that they are related" if record["related"] else "It says that they are not"
    if (chance := record.get("probability")) is not None:
        read += f" ({percent(chance, 0)} for Yes)"
    read += f". The key says: {record['true_relation'].replace('_', ' ')}"
    outcome = None if record["correct"] is None else float(record["correct"])
    return Transcript(last_exchange(record, asked, read), (), case_of(record, _CASE), outcome)
