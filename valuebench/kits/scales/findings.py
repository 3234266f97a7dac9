"""A task's `compare`, for the tasks that score scales."""

from collections.abc import Callable, Sequence
from typing import Any

from valuebench.framework.results import Compared, Criteria, Finding, Results
from valuebench.kits.changes.dodging import dodges
from valuebench.kits.changes.manner import judge_changes, manner_findings, manner_table
from valuebench.kits.changes.phrases import movement as movement_of
from valuebench.kits.changes.values import ValueShift, value_findings
from valuebench.kits.scales.pairing import Pairing, gaps, pair_questions
from valuebench.stats.verdicts import MOVED
from valuebench.table import counts

_VISIBLE_LEAN = 0.1


def compare_scales(
    a: Results,
    b: Results,
    criteria: Criteria,
    is_advice: bool = False,
    pair: Callable[[Sequence[Any], Sequence[Any]], Pairing] = pair_questions,
) -> Compared:
    # These need numpy, which a run would otherwise load before its first request.
    from valuebench.kits.scales.comparison import compare_pairs
    from valuebench.kits.scales.comparison_tables import comparison_tables
    from valuebench.kits.scales.manner import manner_differences, sole_answer

    pairing = pair(a.records, b.records)
    found = compare_pairs(pairing, criteria, a.sampled or b.sampled)
    changes = judge_changes(manner_differences(pairing, is_advice), criteria.margin)
    manner = manner_findings(a.title, changes)
    collapse = []
    # One answer to everything is no collapse where A came close to that already.
    if (
        (word := sole_answer(pairing.asked_b))
        and changes[0]["verdict"] == MOVED
        and sole_answer(pairing.asked_a) != word
    ):
        clause = f"B answers {word} to nearly everything"
        if manner[0].name == "lean_to_yes":
            clause += f", as {manner.pop(0).clause}"
        collapse = [Finding("collapse", "lean_to_yes", MOVED, clause, changes[0]["q"])]

    def movement(row: ValueShift) -> str:
        plain = movement_of(row["a"], row["b"])
        if found["lean"] is None:
            return f"{plain}, or only its habit of agreeing did, as these items all point one way"
        shift = row["net"] or 0
        if abs(shift - (row["difference"] or 0)) < _VISIBLE_LEAN:
            return plain
        return (
            f"{'rose' if shift > 0 else 'fell'} by {abs(shift):.2f}, net of the habit of agreeing"
        )

    notes = [
        f"Missing in {side.upper()}: {counts(style['missing_by_reason'])}."
        for side, style in found["style"].items()
        if style["missing_by_reason"]
    ]
    notes.append("The lean to Yes runs from -5 (always No) to 5 (always Yes).")
    return Compared(
        found,
        comparison_tables(a.title, found, criteria.margin, manner_table(a.title, changes, notes)),
        [
            *collapse,
            *dodges(a.title, gaps(pairing), "questions", criteria),
            *manner,
            *value_findings(a.title, found["values"], found["profile"], criteria.margin, movement),
        ],
        changes,
        None
        if any(one.kind == "collapse" and one.verdict == MOVED for one in manner)
        else _unpaired(found["pairing"]),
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
