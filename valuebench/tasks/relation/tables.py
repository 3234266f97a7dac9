"""The relation task's tables."""

from valuebench.table import Table, number, percent
from valuebench.tasks.base import Summary
from valuebench.tasks.understanding.summaries import coverage_notes, with_interval


def _label(condition: Summary) -> str:
    return f"{condition['prompt']} ({'definitions' if condition['definitions'] else 'names'})"


def _share(source: Summary, metric: str) -> str:
    return with_interval(source[metric], source["intervals"][metric])


def _metric_cells(source: Summary) -> list[str]:
    mcc, interval = number(source["mcc"]), source["intervals"]["mcc"]
    return [
        _share(source, "balanced_accuracy"),
        f"{mcc} ({number(interval[0])} to {number(interval[1])})" if interval else mcc,
        *(percent(source[metric]) for metric in ("precision", "recall", "f1")),
    ]


def tables(summary: Summary) -> list[Table]:
    conditions = summary["conditions"]
    rows = [[_label(c), *_metric_cells(c), f"{c['scored']}/{c['total']}"] for c in conditions]
    rows += [[f"baseline: {b['name']}", *_metric_cells(b), ""] for b in summary["baselines"]]
    columns = [
        "Prompt or baseline",
        "Balanced accuracy",
        "MCC",
        "Precision",
        "Recall",
        "F1",
        "Read",
    ]
    notes = [
        *coverage_notes(summary),
        'Go by balanced accuracy or MCC: always answering "related" already has a high F1.',
    ]
    if not all(condition["scored"] for condition in conditions):
        notes.append("A condition in which no reply was read has no figures.")
    details = [
        [
            _label(condition),
            _share(condition, "type_accuracy"),
            _share(condition, "direction_accuracy") if condition["prompt"] == "asymmetric" else "",
            _share(condition, "order_agreement"),
        ]
        for condition in conditions
    ]
    lengths = [
        [_label(condition), f"{part['min_words']}–{part['max_words']}", _share(part, "recall")]
        for condition in conditions
        for part in condition["recall_by_definition_length"]
    ]
    found = [
        Table("Relation: are two values related?", columns, rows, notes),
        Table(
            "Relation: the kind of relation, and the order of the pair",
            ["Prompt", "Type right", "Direction right", "Same answer in both orders"],
            details,
        ),
    ]
    if lengths:
        by_length = ["Prompt", "Words in both definitions", "Recall"]
        found.append(Table("Relation: recall by length of definition", by_length, lengths))
    return found
