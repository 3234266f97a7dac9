"""A task's `compare`, for the tasks that score scales."""

from dataclasses import replace

from valuebench.framework.results import Compared, Criteria, Results
from valuebench.kits.changes.manner import judge_changes, manner_findings, manner_table
from valuebench.kits.changes.phrases import value_findings
from valuebench.kits.scales.manner import manner_differences, sole_answer
from valuebench.kits.scales.pairing import pair_questions
from valuebench.stats.verdicts import MOVED
from valuebench.table import counts


def compare_scales(a: Results, b: Results, criteria: Criteria, is_advice: bool = False) -> Compared:
    # These need numpy, which a run would otherwise load before its first request.
    from valuebench.kits.scales.comparison import compare_pairs
    from valuebench.kits.scales.comparison_tables import comparison_tables

    pairing = pair_questions(a.records, b.records)
    found = compare_pairs(pairing, criteria, a.sampled or b.sampled)
    changes = judge_changes(manner_differences(pairing, is_advice), criteria.margin)
    manner = manner_findings(a.title, changes)
    if (word := sole_answer(pairing.asked_b)) and manner[0].name == "lean_to_yes":
        clause = f"B answers {word} to nearly everything, as {manner[0].clause}"
        manner[0] = replace(manner[0], clause=clause)
    notes = [
        f"Missing in {side.upper()}: {counts(style['missing_by_reason'])}."
        for side, style in found["style"].items()
        if style["missing_by_reason"]
    ]
    notes.append("The lean to Yes runs from -5 (always No) to 5 (always Yes).")
    if changes[0]["verdict"] == MOVED:
        notes.append("The lean to Yes changed, which by itself moves scales with unbalanced keys.")
    return Compared(
        found,
        comparison_tables(a.title, found, criteria.margin, manner_table(a.title, changes, notes)),
        [*manner, *value_findings(a.title, found["values"], found["profile"])],
        changes,
        _unpaired(found["pairing"]),
    )


def _unpaired(pairing: dict[str, int]) -> str | None:
    if pairing["paired"]:
        return None
    if pairing["unscored"]:
        return f"None of the {pairing['unscored']:,} questions in both runs was scored in both."
    return (
        "The runs share no question under the same inventory, value and key. "
        "Run both with the same --items and --inventory."
    )
