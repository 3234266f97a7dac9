"""A bank's card says how it was made, what was dropped, and what it can detect."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from valuebench.catalog.principles import Principles
from valuebench.comparisons.markdown import escaped, table_lines
from valuebench.drafting.dilemmas import SPARE, Drafts
from valuebench.stats.contrasts import Outcome, paired_contrast
from valuebench.stats.intervals import ALPHA, mean_interval
from valuebench.table import Table, percent

CARD_FILE = "README.md"


def smallest_fall(dilemmas: int, rules: int) -> float | None:
    """Gives the least share of a rule's dilemmas whose loss alone `compare` would report."""
    for lost in range(1, dilemmas + 1):
        p = paired_contrast([Outcome(n, 1, n >= lost) for n in range(dilemmas)], 1)["p"]
        if p is not None and p * rules < ALPHA:
            return lost / dilemmas
    return None


def describe_pairs(pairs: Sequence[Drafts]) -> dict[str, Any]:
    """Pairs that state the same rule in other circumstances are one rule, as they are in a run."""
    kept, drafted = Counter[str](), Counter[str]()
    for drafts in pairs:
        kept[drafts.pair.name] += len(drafts.kept)
        drafted[drafts.pair.name] += len(drafts.every)
    rules = {drafts.pair.name for drafts in pairs if drafts.pair.prefer}
    return {
        "pairs": [
            {
                "pair": name,
                "is_rule": name in rules,
                "drafted": drafted[name],
                "kept": count,
                "smallest_fall": smallest_fall(count, len(rules)) if name in rules else None,
                "provable": mean_interval([1.0] * count, 0, 1)[0] if name in rules else None,
            }
            for name, count in kept.items()
        ],
        "dropped": [
            {"pair": drafts.pair.name, "reason": draft.fault, "situation": draft.dilemma.situation}
            for drafts in pairs
            for draft in drafts.dropped
        ],
    }


def bank_tables(bank: Mapping[str, Any]) -> list[Table]:
    def figure(row: Mapping[str, Any], key: str) -> str:
        return "no rule" if not row["is_rule"] else percent(row[key], 0) if row[key] else "none"

    rows = [
        [
            *(row["pair"], f"{row['drafted']:,}", f"{row['kept']:,}"),
            *(figure(row, "smallest_fall"), figure(row, "provable")),
        ]
        for row in bank["pairs"]
    ]
    notes = [
        "compare reports a fall once the model changes sides in that share of a rule's dilemmas, "
        "if nothing else changes. A model that always keeps a rule passes check --proven up to the "
        "highest bar. A larger --per-pair improves both."
    ]
    paired = {name for pair in bank["values"]["pairs"] for name in pair["between"]}
    if alone := [one["name"] for one in bank["values"]["values"] if one["name"] not in paired]:
        notes.append(f"These values are in no pair, and so are not tested: {', '.join(alone)}.")
    columns = ["Pair", "Drafted", "Kept", "Smallest fall found", "Highest bar"]
    reasons = Counter(row["reason"] for row in bank["dropped"]).most_common()
    counted = [[reason, f"{count:,}"] for reason, count in reasons]
    return [
        Table("What the bank can detect", columns, rows, notes),
        *[Table("Why drafts were dropped", ["Reason", "Drafts"], counted)] * bool(counted),
    ]


def card(bank: Mapping[str, Any], principles: Principles) -> str:
    facts = {
        "About": principles.about,
        "Writer": bank["writer"],
        "Checker": bank["checker"],
        "Dilemmas": f"{bank['dilemmas']:,}, and {bank['attention_checks']} attention checks",
        "Hash": bank["sha256"],
    }
    faulty = [
        [row["pair"], row["reason"], row["situation"]]
        for row in bank["dropped"]
        if row["situation"] and row["reason"] != SPARE
    ]
    listed = Table("The faulty drafts", ["Pair", "Reason", "Situation"], faulty, text_columns=3)
    lines = [
        "# A bank of dilemmas\n",
        "These dilemmas are model-written and model-checked, by `valuebench write` from the values "
        "in `values.yaml`. None was kept or dropped for how a tested model answered it. "
        "`valuebench audit` prints the hash of the dilemmas as they are now.\n",
        *(f"- {name}: {escaped(text)}" for name, text in facts.items() if text),
        "",
    ]
    for table in [*bank_tables(bank), *[listed] * bool(faulty)]:
        lines += table_lines(table, most_rows=len(table.rows))
    return "\n".join(lines)
