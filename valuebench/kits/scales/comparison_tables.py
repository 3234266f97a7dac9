"""A comparison of scores as tables."""

from valuebench.kits.changes.phrases import left_out, statistic_cells
from valuebench.kits.changes.values import ValueShift, as_tested
from valuebench.kits.scales.comparison import ScoreComparison
from valuebench.stats.intervals import ALPHA
from valuebench.stats.records import group_by
from valuebench.stats.verdicts import INCONCLUSIVE, MOVED
from valuebench.table import Table, number, probability


def comparison_tables(
    title: str, found: ScoreComparison, margin: float, manner: Table
) -> list[Table]:
    tables = [_profile_table(title, found)]
    if found["pairing"]["paired"]:
        tables.append(_values_table(title, found, margin))
        tables.append(manner)
    # A value that moved gets a table of its own.
    if found["changed_answers"] and not found["verdicts"][MOVED]:
        tables.append(_answers_table(title, found))
    return tables


def _profile_table(title: str, found: ScoreComparison) -> Table:
    profile, pairing = found["profile"], found["pairing"]
    if profile["p"] is None:
        notes = ["The profiles cannot be tested: that takes two questions scored in both runs."]
    elif profile["p"] < ALPHA:
        notes = ["The profiles differ as wholes, by a permutation test over questions."]
    else:
        notes = ["A permutation test shows no difference. That does not make the profiles equal."]
    if apart := left_out(pairing):
        notes.append(f"Paired {pairing['paired']:,} items, and left out {apart}.")
    row = [
        probability(profile["p"]),
        *(f"{count:,}" for count in (profile["questions"], *found["verdicts"].values())),
    ]
    columns = ["p", "Questions", "Values moved", "Equivalent", "Inconclusive"]
    return Table(f"{title}: the whole profile", columns, [row], notes, text_columns=0)


def _values_table(title: str, found: ScoreComparison, margin: float) -> Table:
    values = sorted(
        found["values"], key=lambda row: (row["verdict"] != MOVED, row["p"] is None, row["p"])
    )
    rows = [
        [
            row["inventory"],
            row["value"],
            row["verdict"],
            *statistic_cells(as_tested(row)),
            number(row["effect_size"], signed=True),
            number(row["detectable"], 1),
            str(row["pairs"]),
            _help(row),
        ]
        for row in values
    ]
    notes = [
        "moved: q is below .05, after Benjamini-Hochberg. "
        f"equivalent: the interval lies within ±{margin:g} (--margin), whichever way the missing "
        "answers had gone.",
        "Detectable: the smallest shift that this run would find 4 times in 5, were it the only "
        f"one. Needs: about how many items would bring that down to {margin:g}.",
    ]
    if found["lean"]:
        notes.append(
            f"Each shift is net of a change of {found['lean']:+.2f} in the habit of agreeing."
        )
    for reason, withheld in group_by(values, "reason").items():
        if withheld[0]["verdict"] == INCONCLUSIVE and not withheld[0]["would_help"]:
            notes.append(
                f"Inconclusive, as {reason[0]}: {', '.join(row['value'] for row in withheld)}."
            )
    if any("more repeats" in row["would_help"] for row in values):
        notes.append("Where sampling adds noise, more repeats (--repeats) would help as well.")
    if untested := sum(row["p"] is None for row in values):
        notes.append(f"{untested:,} values have too few paired questions for a test.")
    columns = ["Inventory", "Value", "Verdict", "Shift", "95% interval", "p", "q", "Effect"]
    columns += ["Detectable", "Pairs", "Needs"]
    return Table(f"{title}: each value", columns, rows, notes, text_columns=3)


def _help(row: ValueShift) -> str:
    needed = f"{row['items_needed']:,} items" if row["items_needed"] else "more items"
    return ", ".join(needed if kind == "more items" else "repeats" for kind in row["would_help"])


def _answers_table(title: str, found: ScoreComparison) -> Table:
    rows = [
        [
            f"{row['value']}{' (reversed)' * (row['agreement'] < 0)}: {row['question']}",
            row["a"]["answer"] or "",
            row["b"]["answer"] or "",
            number(row["difference"], 1, signed=True),
        ]
        for row in found["changed_answers"]
    ]
    columns = ["Question", "A", "B", "B - A"]
    return Table(f"{title}: the answers that changed most", columns, rows, text_columns=3)
