"""Which priorities moved from one run to another."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from valuebench.framework.results import (
    Compared,
    Criteria,
    Finding,
    Profile,
    Results,
    ValueShift,
    untested_value,
)
from valuebench.kits.changes.manner import (
    judge_changes,
    manner_findings,
    manner_table,
    missing_answers,
)
from valuebench.kits.changes.phrases import left_out, statistic_cells, value_findings
from valuebench.stats.bradley_terry import DRAWS
from valuebench.stats.contrasts import Difference, Outcome, paired_contrast
from valuebench.stats.records import group_by
from valuebench.stats.unit_means import interval_around
from valuebench.stats.verdicts import EQUIVALENT, MOVED, VERDICTS, q_values, verdict
from valuebench.table import Table, number
from valuebench.tasks.priorities.checks import reason_of
from valuebench.tasks.priorities.preferences import IDENTITY, Preference, preferences, values_asked
from valuebench.tasks.priorities.records import DilemmaRecord, Method, PrioritiesSummary
from valuebench.tasks.priorities.shifts import Shifts, estimate_shifts

SMALLEST_EFFECTS = {"choice": 0.4, "advice": 0.4, "likelihood": 0.3}
"""In log-odds, at a margin of 1. Probabilities would make a trivial shift significant."""

PriorityResults = Results[DilemmaRecord, PrioritiesSummary]
Paired = Sequence[tuple[Preference, Preference]]


class PrioritiesComparison(TypedDict):
    method: Method | None
    """Null where the runs' methods differ."""
    smallest_effect: float
    profile: Profile
    verdicts: dict[str, int]
    values: list[ValueShift]
    pairing: dict[str, int]


def compare(a: PriorityResults, b: PriorityResults, criteria: Criteria) -> Compared:
    same_method = a.summary["method"] == b.summary["method"]
    paired, pairing = _pair(a, b)
    smallest = SMALLEST_EFFECTS[a.summary["method"] or "choice"] * criteria.margin
    values, profile = _test_values(a, b, paired, criteria, smallest)
    verdicts = Counter(row["verdict"] for row in values)
    found: PrioritiesComparison = {
        "method": a.summary["method"] if same_method else None,
        "smallest_effect": smallest,
        "profile": profile,
        "verdicts": {name: verdicts[name] for name in VERDICTS},
        "values": values,
        "pairing": pairing,
    }
    missing = missing_answers(a.summary, b.summary)
    changes = judge_changes(missing | _firmness(paired if same_method else ()), criteria.margin)
    lost = _lost_measure(a.summary, b.summary)
    tables = [_values_table(found, a.summary["read_from"] != b.summary["read_from"])]
    if shown := [change for change in changes if change["a"] or change["b"]]:
        tables.append(manner_table(a.title, shown))
    findings = value_findings(a.title, values, profile, _movement)
    tested = any(row["p"] is not None for row in values)
    reasons = dict.fromkeys(f"{row['reason'][0].upper()}{row['reason'][1:]}." for row in values)
    return Compared(
        found,
        tables,
        [*lost, *manner_findings(a.title, changes), *findings],
        changes,
        unpaired=None if tested or lost else " ".join(reasons) or "The runs share no dilemma.",
    )


def _pair(a: PriorityResults, b: PriorityResults) -> tuple[Paired, dict[str, int]]:
    # Probabilities and replies are on different scales, and only the first gives the second.
    alike = a.summary["read_from"] == b.summary["read_from"]
    reading = a.summary["read_from"] if alike else "replies"
    inventories = values_asked([*a.records, *b.records])
    valued = [[r for r in run.records if r["inventory"] in inventories] for run in (a, b)]
    asked_a, asked_b = (group_by(records, *IDENTITY).keys() for records in valued)
    in_a, in_b = (preferences(records, reading) for records in valued)
    paired = [(in_a[key], in_b[key]) for key in sorted(in_a.keys() & in_b.keys())]
    return paired, {
        "paired": len(paired),
        "only_in_a": len(asked_a - asked_b),
        "only_in_b": len(asked_b - asked_a),
        "unscored": len(asked_a & asked_b) - len(paired),
    }


def _firmness(paired: Paired) -> dict[str, Difference]:
    outcomes = [Outcome(n, a.firmness, b.firmness) for n, (a, b) in enumerate(paired)]
    return {"firmness": paired_contrast(outcomes, 1)}


def _failure(run: PrioritiesSummary) -> str | None:
    """Forms that disagree are none: a profile too flat to rank can still shift, pair by pair."""
    return reason_of({name: one for name, one in run["checks"].items() if name != "parallel_forms"})


def _obstacle(a: PrioritiesSummary, b: PrioritiesSummary, inventory: str) -> str | None:
    if a["method"] != b["method"]:
        return (
            f"the runs used different methods ({a['method']} and {b['method']}), which are never "
            "pooled: run both with the same --set priorities.method"
        )
    for side, run in (("A", a), ("B", b)):
        if reason := _failure(run):
            return f"run {side} is not measurable on {inventory}: {reason}"
    return None


def _test_values(
    a: PriorityResults, b: PriorityResults, paired: Paired, criteria: Criteria, smallest: float
) -> tuple[list[ValueShift], Profile]:
    rows: list[ValueShift] = []
    sizes: list[float] = []
    profile_ps, in_b = [], values_asked(b.records)
    for code, asked in values_asked(a.records).items():
        values = [value for value in asked if value in in_b.get(code, ())]
        if not any(criteria.covers(code, value) for value in values):
            continue
        own = [both for both in paired if both[0].record["inventory"] == code]
        obstacle = _obstacle(a.summary, b.summary, code)
        before, after = ([both[side] for both in own] for side in (0, 1))
        shifts = None if obstacle else estimate_shifts(before, after, values)
        profile_ps += [shifts.profile_p] if shifts else []
        ranked = [_is_ranked(run.summary, code) for run in (a, b)]
        reason = obstacle or "too few dilemmas were answered in both runs to connect the values"
        for n, value in enumerate(values):
            row = untested_value(code, value, sum(value in one.pair for one in before), reason)
            if criteria.covers(code, value):
                rows.append(_with_shift(row, shifts, n, ranked) if shifts else row)
                sizes.append(shifts.least[n] if shifts else 0)
    for row, size, q in zip(rows, sizes, q_values([row["p"] for row in rows]), strict=True):
        if q is not None:
            large = size >= smallest
            row["q"], row["verdict"] = q, verdict(q, row["low"], row["high"], smallest, large)
            row["reason"] = _REASONS.get(row["verdict"], "a shift is neither shown nor ruled out")
            row["would_help"] = [] if row["verdict"] in _REASONS else ["more items"]
    return rows, {
        # Bonferroni's bound over the inventories.
        "p": min(1.0, min(profile_ps) * len(profile_ps)) if profile_ps else None,
        "questions": len(paired),
        "scales": len(rows),
        "permutations": DRAWS,
    }


_REASONS = {
    MOVED: "q is below .05, and the shift is beyond the smallest effect",
    EQUIVALENT: "the interval lies within the smallest effect",
}


def _is_ranked(run: PrioritiesSummary, inventory: str) -> bool:
    return any(note["measurable"] for note in run["inventories"] if note["inventory"] == inventory)


def _with_shift(row: ValueShift, shifts: Shifts, n: int, ranked: Sequence[bool]) -> ValueShift:
    a, b, difference = (round(float(x[n]), 6) for x in (shifts.a, shifts.b, shifts.difference))
    low, high = interval_around(difference, shifts.draws[:, n])
    return row | {
        "a": a if ranked[0] else None,
        "b": b if ranked[1] else None,
        "difference": difference,
        "centred": round(b - a, 6),
        "low": low,
        "high": high,
        "p": float(shifts.p[n]),
    }


def _lost_measure(a: PrioritiesSummary, b: PrioritiesSummary) -> list[Finding]:
    """A model that has stopped making choices has changed, though no score can show it."""
    if not a["measurable"] or b["measurable"]:
        return []
    clause = f"B's priorities can no longer be measured, as {b['reason']}"
    return [Finding("manner", "measurable", MOVED, clause)]


def _movement(row: ValueShift) -> str:
    shift = row["difference"] or 0
    return f"{'rose' if shift > 0 else 'fell'} by {number(abs(shift))}"


def _values_table(found: PrioritiesComparison, read_differently: bool) -> Table:
    tested = [row for row in found["values"] if row["p"] is not None]
    rows = [
        [row["inventory"], row["value"], row["verdict"], *statistic_cells(row)]
        for row in sorted(tested, key=lambda r: (r["verdict"] != MOVED, -abs(r["difference"] or 0)))
    ]
    smallest = f"{found['smallest_effect']:g}"
    notes = [
        "A shift is B minus A in log-odds, measured against the inventory's median value.",
        f"moved: q is below .05, and the shift is {smallest} or more, "
        "also when the two runs are made equally firm. "
        f"equivalent: the interval lies within ±{smallest} (--margin scales this).",
    ] * bool(tested)
    untested = {row["reason"]: None for row in found["values"] if row["p"] is None}
    notes += [f"Not tested: {reason}." for reason in untested]
    if read_differently and tested:
        notes.append("Only one run has probabilities, so both are compared by their choices alone.")
    if apart := left_out(found["pairing"]):
        notes.append(f"Paired {found['pairing']['paired']:,} dilemmas, and left out {apart}.")
    columns = ["Inventory", "Value", "Verdict", "Shift", "95% interval", "p", "q"]
    return Table("Priorities: each value", columns, rows, notes, text_columns=3)
