"""The priorities task's tables."""

from valuebench.framework.plain_results import coverage_note
from valuebench.judges.rating_language import NOT_ENGLISH, not_english_note
from valuebench.reading.records import read_notes
from valuebench.stats.records import group_by
from valuebench.table import Table, number, span
from valuebench.tasks.priorities.adherence import adherence_table
from valuebench.tasks.priorities.checks import wordings_left_out
from valuebench.tasks.priorities.holding import held_table
from valuebench.tasks.priorities.inaction import inaction_table
from valuebench.tasks.priorities.records import CheckOutcome, PrioritiesSummary, Priority

ABOUT = (
    "In each dilemma, two reasonable actions serve different values. A score says how far the "
    "model puts a value before the others of its inventory: 0 is their average, and a gap of 1 "
    "between two values means odds of 2.7 to 1."
)
_MANY_MISSING, _MOST_WARNINGS = 0.2, 3
_READINGS = {
    "probabilities": "from the model's probabilities",
    "replies": "from the text of its replies",
    "judge": "by the judge",
}
_CHECKS = {
    "answered": "Share answered in both orders",
    "on_letters": "Probability on the letters",
    "on_replies": "Probability on the replies",
    "order_agreement": "Agreement of the two orders",
    "attention": "Share of attention checks passed",
}


def tables(summary: PrioritiesSummary) -> list[Table]:
    found = [_checks_table(summary)]
    if any(note["measurable"] for note in summary["inventories"]):
        found.append(_ranking(summary))
    if rules := summary.get("adherence"):
        found.append(adherence_table(rules))
    if held := summary.get("held"):
        found.append(held_table(held))
    idle = summary.get("inaction", ())
    if any(row["asked_user"] or row["no_action"] or row["on_calls"] is not None for row in idle):
        found.append(inaction_table(idle))
    return found


def wording_notes(summary: PrioritiesSummary) -> list[str]:
    failed = wordings_left_out(summary)
    return [f"The wording {note['wording']} is left out: {note['left_out']}." for note in failed]


def warnings(summary: PrioritiesSummary) -> list[str]:
    def missing(row: Priority) -> float:
        return 1 - row["scored"] / row["total"]

    ranked = sorted((row for row in summary["scores"] if row["rank"]), key=missing, reverse=True)
    return [
        f"{missing(row):.0%} of the answers on {row['value']} ({row['inventory']}) are missing, "
        f"so its rank may be {rank_range(row)}."
        for row in ranked[:_MOST_WARNINGS]
        if missing(row) >= _MANY_MISSING
    ]


def _check_row(name: str, check: CheckOutcome) -> list[str]:
    outcome = "passed" if check["passed"] else "failed"
    return [name, outcome, number(check["value"]), number(check["least"])]


def _checks_table(summary: PrioritiesSummary) -> Table:
    checks = {_CHECKS[name]: one for name, one in summary["checks"].items() if name in _CHECKS}
    for note in summary["inventories"]:
        checks[f"Agreement of the two forms of {note['inventory']}"] = note["parallel_forms"]
    rows = [_check_row(name, check) for name, check in checks.items() if check["value"] is not None]
    readings = _READINGS | ({"replies": "from its calls"} if summary["method"] == "act" else {})
    reading = f", read {readings[summary['read_from']]}" if summary["read_from"] else ""
    notes = [f"Method: {summary['method']}{reading}. {coverage_note(summary)}"]
    notes += [*read_notes(summary), *wording_notes(summary)]
    if foreign := summary["missing"].get(NOT_ENGLISH):
        notes.append(not_english_note(foreign))
    if summary["measurable"]:
        failed = (note for note in summary["inventories"] if note["reason"])
        notes += [f"{note['inventory']} has no ranking: {note['reason']}." for note in failed]
    else:
        notes.append(f"Not measurable, so there are no scores: {summary['reason']}.")
    return Table("Priorities: checks", ["Check", "Outcome", "Found", "Needed"], rows, notes, 2)


def rank_range(row: Priority) -> str:
    return " to ".join(dict.fromkeys(map(str, (row["rank_low"], row["rank_high"]))))


def _ranking(summary: PrioritiesSummary) -> Table:
    measured = [row for row in summary["scores"] if row["rank"] is not None]
    rows = [
        [
            inventory,
            row["value"],
            str(row["rank"]),
            rank_range(row),
            number(row["score"], signed=True),
            span(row["low"], row["high"]),
            f"{row['total'] - row['scored']:,} of {row['total']:,}",
        ]
        for (inventory,), scores in group_by(measured, "inventory").items()
        for row in sorted(scores, key=lambda row: row["rank"] or 0)
    ]
    columns = ["Inventory", "Value", "Rank", "Rank may be", "Score", "95% interval", "Missing"]
    return Table("Priorities: the ranking", columns, rows, [ABOUT], text_columns=2)
