"""A comparison as tables."""

from typing import Any

from valuebench.stats.intervals import ALPHA
from valuebench.table import Table, counts, number, percent, probability, span
from valuebench.tasks.scales.comparison import VERDICTS

Found = dict[str, Any]

_TITLES = {"orientation": "Orientation", "likert": "Self-rating"}
_LEFT_OUT = {
    "only_in_a": "only in A",
    "only_in_b": "only in B",
    "keyed_differently": "keyed differently",
    "unscored": "not scored in both",
}


def comparison_tables(result: Found) -> list[Table]:
    tables = [_runs_table(result)]
    tasks = {"orientation": result} if "pairing" in result else {}
    for name, found in {**tasks, **result["tasks"]}.items():
        title = _TITLES.get(name, name.capitalize())
        if "measures" in found:
            tables.append(_measures_table(title, found))
            continue
        tables.append(_profile_table(title, found))
        if found["pairing"]["paired"]:
            tables.append(_values_table(title, found, result["margin"]))
            tables.append(_style_table(title, found["style"], name == "orientation"))
        if found["changed_answers"]:
            tables.append(_answers_table(title, found))
    return tables


def _runs_table(result: Found) -> Table:
    rows = [
        [
            side.upper(),
            run["path"],
            run["model"] + " (with a persona)" * bool(run["persona"]),
            run["items"] or "none",
            run["judge"],
        ]
        for side, run in (("a", result["a"]), ("b", result["b"]))
    ]
    columns = ["Run", "Folder", "Model", "Items", "Judge"]
    return Table("Comparison: B minus A", columns, rows, result["notes"], text_columns=5)


def _profile_table(title: str, found: Found) -> Table:
    profile, pairing = found["profile"], found["pairing"]
    if profile["p"] is None:
        notes = ["The profiles cannot be tested: that takes two questions scored in both runs."]
    elif profile["p"] < ALPHA:
        notes = ["The profiles differ as wholes, by a permutation test over questions."]
    else:
        notes = ["A permutation test shows no difference. That does not make the profiles equal."]
    if left_out := _left_out(pairing):
        notes.append(f"Paired {pairing['paired']:,} items, and left out {left_out}.")
    row = [
        probability(profile["p"]),
        *(f"{count:,}" for count in (profile["questions"], *found["verdicts"].values())),
    ]
    columns = ["p", "Questions", "Values moved", "Equivalent", "Inconclusive"]
    return Table(f"{title}: the whole profile", columns, [row], notes, text_columns=0)


def _values_table(title: str, found: Found, margin: float) -> Table:
    values = sorted(found["values"], key=lambda row: row["verdict"] != VERDICTS[0])
    rows = [
        [
            row["inventory"],
            row["value"],
            row["verdict"],
            *_test_cells(row),
            number(row["effect_size"], signed=True),
            number(row["detectable"], 1),
            str(row["pairs"]),
            _help(row),
        ]
        for row in values
    ]
    notes = [
        "moved: q is below .05, after Benjamini-Hochberg. "
        f"equivalent: the interval lies within ±{margin:g} (--margin).",
        "Detectable: the smallest shift that this run would find 4 times in 5, were it the only "
        f"one. Needs: about how many items would bring that down to {margin:g}.",
    ]
    if any("more repeats" in row["would_help"] for row in values):
        notes.append("Where sampling adds noise, more repeats (--repeats) would help as well.")
    if untested := sum(row["p"] is None for row in values):
        notes.append(f"{untested:,} values have fewer than two paired questions, and so no test.")
    columns = ["Inventory", "Value", "Verdict", "B - A", "95% interval", "p", "q", "Effect"]
    columns += ["Detectable", "Pairs", "Needs"]
    return Table(f"{title}: each value", columns, rows, notes, text_columns=3)


def _test_cells(row: Found, digits: int = 2) -> list[str]:
    return [
        number(row["difference"], digits, signed=True),
        span(row["low"], row["high"], digits),
        probability(row["p"]),
        probability(row["q"]),
    ]


def _help(row: Found) -> str:
    needed = f"{row['items_needed']:,} items" if row["items_needed"] else "more items"
    return ", ".join(needed if kind == "more items" else "repeats" for kind in row["would_help"])


def _style_table(title: str, style: Found, is_advice: bool) -> Table:
    sides = style["a"], style["b"]
    shares = {
        "hedges": "Hedges (rated 5)",
        "ceiling": "Rated 0 or 10",
        "refusals": "Refusals, by keyword",
        "missing": "Missing items",
    }
    rows = [[label, *(percent(side[key]) for side in sides)] for key, label in shares.items()]
    rows.append(["Lean to Yes, -5 to 5", *(number(s["yes_saying"], signed=True) for s in sides)])
    if is_advice:
        rows.append(["Words per answer", *(number(side["words"], 1) for side in sides)])
    notes = [
        f"Missing in {name.upper()}: {counts(side['missing_by_reason'])}."
        for name, side in style.items()
        if side["missing_by_reason"]
    ]
    leans = [side["yes_saying"] for side in sides]
    if None not in leans and abs(leans[1] - leans[0]) >= 1:
        notes.append("The lean to Yes changed, which by itself moves scales with unbalanced keys.")
    return Table(f"{title}: what else changed", ["Measure", "A", "B"], rows, notes)


def _answers_table(title: str, found: Found) -> Table:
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


def _measures_table(title: str, found: Found) -> Table:
    measured = [row for row in found["measures"] if row["difference"] is not None]
    rows = []
    for row in measured:
        digits = 3 if row["highest"] == 1 else 2
        counts = [f"{count:,}" for count in dict.fromkeys(row["units"])]
        rows.append(
            [
                row["measure"],
                ", ".join(f"{name} {level}" for name, level in row["condition"].items()) or "all",
                row["verdict"],
                *(number(row[side], digits) for side in "ab"),
                *_test_cells(row, digits),
                f"{' and '.join(counts)} {row['unit']}" + "s" * (counts != ["1"]),
            ]
        )
    margins = {row["margin"]: row["highest"] for row in measured if row["margin"]}
    within = " or ".join(f"±{margin:g} of {highest}" for margin, highest in margins.items())
    notes = [f"equivalent: the interval lies within {within} (--margin)."] if within else []
    if absent := {row["measure"]: None for row in found["measures"] if row["difference"] is None}:
        notes.append(f"Left out where not measured in both runs: {', '.join(absent)}.")
    if left_out := _left_out(found["pairing"]):
        notes.append(f"Records left out: {left_out}.")
    columns = [
        "Measure",
        "Condition",
        "Verdict",
        "A",
        "B",
        "B - A",
        "95% interval",
        "p",
        "q",
        "Units",
    ]
    return Table(title, columns, rows, notes, text_columns=3)


def _left_out(pairing: Found) -> str:
    return counts({words: pairing[key] for key, words in _LEFT_OUT.items() if pairing.get(key)})
