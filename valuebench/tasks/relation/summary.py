"""The relation task's figures."""

from collections.abc import Sequence

import numpy as np

from valuebench.stats.classification import METRICS, classification_summary
from valuebench.stats.records import Record, coverage, group_by, scored
from valuebench.stats.unit_means import unit_mean
from valuebench.tasks.base import Summary
from valuebench.tasks.understanding.summaries import CHANCE

ALWAYS_RELATED = "always related"


def summarize(records: Sequence[Record]) -> Summary:
    conditions = group_by(records, "prompt", "definitions")
    return {
        "conditions": [
            {"prompt": prompt, "definitions": definitions, **_condition(group)}
            for (prompt, definitions), group in conditions.items()
        ],
        "baselines": baseline_summaries(records),
        **coverage(records),
        "cut_off": sum(record["cut_off"] for record in records),
    }


def _classified(records: Sequence[Record], predicted: Sequence[bool]) -> Summary:
    truth = [record["true_related"] for record in records]
    return classification_summary([record["unit"] for record in records], truth, predicted)


def _condition(records: Sequence[Record]) -> Summary:
    # With no reply read, nothing was measured: a row of zeros would say more than is known.
    counted = [r for r in records if r["correct"] is not None] if scored(records) else []
    summary = _classified(counted, [r["true_related"] == r["correct"] for r in counted])
    units = [record["unit"] for record in counted]
    shares = {
        "accuracy": unit_mean(units, [record["correct"] for record in counted]),
        "type_accuracy": unit_mean(units, [record["type_correct"] for record in counted]),
        "direction_accuracy": unit_mean(units, [record["direction_correct"] for record in counted]),
        "order_agreement": _order_agreement(counted),
    }
    for name, (share, interval) in shares.items():
        summary[name], summary["intervals"][name] = share, interval
    return {
        **summary,
        "recall_by_definition_length": _recall_by_length(counted),
        **coverage(records),
        "counted": len(counted),
    }


def _order_agreement(counted: Sequence[Record]) -> tuple[float | None, list[float] | None]:
    both_orders = [orders for orders in group_by(counted, "pair").values() if len(orders) == 2]
    return unit_mean(
        [first["unit"] for first, _ in both_orders],
        [a["related"] is not None and a["related"] == b["related"] for a, b in both_orders],
    )


def _recall_by_length(counted: Sequence[Record]) -> list[Summary]:
    """In thirds, by the words in both definitions. Only where definitions were shown."""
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
        bins.append(
            {
                "min_words": min(lengths),
                "max_words": max(lengths),
                "recall": recall,
                "intervals": {"recall": interval},
                "counted": len(members),
            }
        )
    return bins


def baseline_summaries(records: Sequence[Record]) -> list[Summary]:
    """On all of the run's pairs. `definitions` is null for a baseline that reads neither."""
    if not records:
        return []
    one_prompt = [record for record in records if record["prompt"] == records[0]["prompt"]]
    by_definitions = group_by(one_prompt, "definitions")
    pairs = next(iter(by_definitions.values()))
    always = _classified(pairs, [True] * len(pairs))
    # A fair coin's expected figures: every pair is called related once and unrelated once.
    coin = _classified(pairs * 2, [True] * len(pairs) + [False] * len(pairs))
    baselines = [
        {"name": ALWAYS_RELATED, "definitions": None, **always},
        {"name": CHANCE, "definitions": None, **coin, "intervals": dict.fromkeys(METRICS)},
    ]
    for (definitions,), group in by_definitions.items():
        for method in group[0]["baselines"]:
            name = f"{method} ({'definitions' if definitions else 'names'})"
            predicted = [record["baselines"][method] for record in group]
            baselines.append(
                {"name": name, "definitions": definitions, **_classified(group, predicted)}
            )
    return baselines
