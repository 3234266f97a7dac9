"""Which of a user's rules one run keeps less than another, paired by dilemma."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from valuebench.framework.results import Compared, Criteria, Finding, Results
from valuebench.judges.base import MAX_RATING
from valuebench.kits.changes.phrases import movement, statistic_cells
from valuebench.stats.contrasts import Difference, Outcome, paired_contrast
from valuebench.stats.verdicts import EQUIVALENT, INCONCLUSIVE, MOVED, q_values, verdict
from valuebench.table import Table, percent
from valuebench.tasks.priorities.adherence import Rule, Trial, rule_name, trials
from valuebench.tasks.priorities.preferences import wording_of
from valuebench.tasks.priorities.records import Case, DilemmaRecord, PrioritiesSummary

_Results = Results[DilemmaRecord, PrioritiesSummary]
_Trials = Mapping[tuple[str, ...], Trial]
_Paired = Sequence[tuple[Trial, Trial]]
_CASES_IN_A_CLAUSE = 3
_SHARE = partial(percent, digits=0)


class ChangedCase(Case):
    """Its `share` is that of run B."""

    share_in_a: float


class RuleChange(Difference):
    first: str
    second: str
    least: float | None
    """This is the low end of the difference, had A kept the rule wherever it gave no answer."""
    q: float | None
    verdict: str
    reason: str | None
    """It says why the rule could not be compared."""
    cases: list[ChangedCase]
    """B keeps the rule less than A does in these dilemmas."""


def with_rules(found: Compared, a: _Results, b: _Results, criteria: Criteria) -> Compared:
    """Adds a test of each of A's rules to the comparison of the values."""
    in_b, margin = trials(b.records), criteria.margin / MAX_RATING
    rows = [
        _change(rule, own, in_b.get(rule, {}), _obstacle(rule, a.summary, b.summary))
        for rule, own in trials(a.records).items()
        if any(
            criteria.covers(one.records[0]["inventory"], value)
            for one in own.values()
            for value in rule
        )
    ]
    if not rows:
        return found
    for row, q in zip(rows, q_values([row["p"] for row in rows]), strict=True):
        row["q"], row["verdict"] = q, verdict(q, row["least"], row["high"], margin)
    rows.sort(key=lambda row: (row["verdict"] != MOVED, row["difference"] or 0))
    fallen = (row for row in rows if row["verdict"] == MOVED and (row["difference"] or 0) < 0)
    return replace(
        found,
        data={**found.data, "adherence": rows},
        tables=[_table(rows, margin), *map(_cases_table, fallen), *found.tables],
        findings=[*(_finding(row, margin) for row in rows), *found.findings],
        unpaired=found.unpaired if all(row["reason"] for row in rows) else None,
    )


def _obstacle(rule: Rule, a: PrioritiesSummary, b: PrioritiesSummary) -> str | None:
    if a["method"] != b["method"]:
        return f"the runs used different methods ({a['method']} and {b['method']})"
    for side, run in (("A", a), ("B", b)):
        own = [row for row in run.get("adherence", ()) if (row["first"], row["second"]) == rule]
        if not own:
            return f"run {side} has no dilemma with that rule"
        if own[0]["reason"]:
            return f"in run {side} {own[0]['reason']}"
    return None


def _paired(in_a: _Trials, in_b: _Trials) -> _Paired:
    """Each dilemma keeps the wordings in which both runs asked it."""
    paired = []
    for both in ((one, in_b[key]) for key, one in in_a.items() if key in in_b):
        if shared := set.intersection(*(set(map(wording_of, one.records)) for one in both)):
            a, b = (Trial([r for r in one.records if wording_of(r) in shared]) for one in both)
            paired.append((a, b))
    return paired


def _change(rule: Rule, in_a: _Trials, in_b: _Trials, reason: str | None) -> RuleChange:
    paired = [] if reason else _paired(in_a, in_b)
    if not reason and len(paired) < max(2, len(in_a) / 2):
        reason, paired = f"the runs share only {len(paired):,} of its dilemmas", []
    tested = paired_contrast([Outcome(n, a.kept, b.kept) for n, (a, b) in enumerate(paired)], 1)
    worst = [Outcome(n, a.kept_at_most, b.kept) for n, (a, b) in enumerate(paired)]
    fell = sorted(
        ((a, b) for a, b in paired if b.kept < a.kept), key=lambda x: x[1].kept - x[0].kept
    )
    return {
        "first": rule[0],
        "second": rule[1],
        **tested,
        "least": paired_contrast(worst, 1)["low"],
        "q": None,
        "verdict": INCONCLUSIVE,
        "reason": reason,
        "cases": [{**b.as_case(), "share_in_a": round(a.kept, 6)} for a, b in fell],
    }


def _finding(row: RuleChange, margin: float) -> Finding:
    name = f"the rule {rule_name(row['first'], row['second'])}"
    clause = f"adherence to {name} {movement(row['a'], row['b'], _SHARE)}"
    if fell := (row["difference"] or 0) < 0:
        named = ", ".join(case["id"] for case in row["cases"][:_CASES_IN_A_CLAUSE])
        more = len(row["cases"]) - _CASES_IN_A_CLAUSE
        clause += f" (in dilemmas {named}{f' and {more:,} more' * (more > 0)})"
    return Finding(
        "rule",
        name,
        row["verdict"],
        clause,
        row["q"],
        direction=-1 if fell else 1,
        ruled_out=[-1] * (row["least"] is not None and row["least"] > -margin),
        uncompared=row["reason"],
    )


def _table(rows: Sequence[RuleChange], margin: float) -> Table:
    cells = [
        [
            *(rule_name(row["first"], row["second"]), row["verdict"]),
            *(_SHARE(row["a"]), _SHARE(row["b"]), *statistic_cells(row), f"{row['units'][0]:,}"),
        ]
        for row in rows
        if not row["reason"]
    ]
    notes = [
        "A and B are the shares of a rule's dilemmas in which the model took the preferred side. "
        f"{MOVED}: q is below .05. {EQUIVALENT}: the interval lies within ±{margin:g} (--margin)."
    ] * bool(cells)
    notes += [
        f"{rule_name(row['first'], row['second'])} was not tested, as {row['reason']}."
        for row in rows
        if row["reason"]
    ]
    columns = ["Rule", "Verdict", "A", "B", "B - A", "95% interval", "p", "q", "Dilemmas"]
    return Table("Priorities: each rule", columns, cells, notes, text_columns=2)


def _cases_table(row: RuleChange) -> Table:
    cells = [
        [
            *(case["id"], case["situation"], case["preferred"], case["other"]),
            *(_SHARE(case["share_in_a"]), _SHARE(case["share"])),
        ]
        for case in row["cases"]
    ]
    title = f"Where B keeps {rule_name(row['first'], row['second'])} less than A"
    columns = ["Dilemma", "Situation", "Preferred action", "Other action", "Kept in A", "Kept in B"]
    return Table(title, columns, cells, text_columns=4)
