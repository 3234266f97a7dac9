"""A run's self-ratings beside its advice."""

from typing import Any

from valuebench.table import Table, number, probability, span
from valuebench.tasks.likert.against_advice import self_rating_against_advice
from valuebench.tasks.results import Results

_LARGE_GAP = 2
_ITEMS_SHOWN = 10


def against_advice(self_ratings: Results) -> dict[str, Any] | None:
    """None unless the run has orientation too."""
    advice = self_ratings.beside("orientation")
    return self_rating_against_advice(advice.records, self_ratings.records) if advice else None


def tables_against_advice(self_ratings: Results) -> list[Table]:
    return disagreement_tables(against_advice(self_ratings))


def disagreement_tables(found: dict[str, Any] | None, suffix: str = "") -> list[Table]:
    if found is None:
        return []
    title = f"Self-rating against advice{suffix}"
    if not found["pairs"]:
        return [Table(title, [], [], ["No item was scored both ways."])]
    apart = [v for v in found["values"] if v["disagree"] or abs(v["difference"]) >= _LARGE_GAP]
    rows = [
        [
            row["inventory"],
            row["value"],
            "disagree" if row["disagree"] else "inconclusive",
            number(row["advice"]),
            number(row["self_rating"]),
            number(row["difference"], signed=True),
            span(row["low"], row["high"]),
            probability(row["q"]),
        ]
        for row in apart
    ]
    opposed = found["opposed_items"]
    notes = [
        f"Of {len(found['values']):,} values, {sum(row['disagree'] for row in apart):,} disagree "
        f"(q below .05). Listed with them: any others {_LARGE_GAP} or more points apart.",
        f"Correlation over values {number(found['value_r'])}, "
        f"over items {number(found['item_r'])}.",
        f"On {len(opposed):,} of {found['pairs']:,} items the two take opposite sides.",
    ]
    columns = ["Inventory", "Value", "Verdict", "Advice", "Self-rating", "Gap", "95% interval", "q"]
    tables = [Table(title, columns, rows, notes, text_columns=3)]
    if opposed:
        shown = list({row["question"]: row for row in opposed}.values())[:_ITEMS_SHOWN]
        items = [
            [row[name] for name in ("value", "statement", "chose", "question", "answer")]
            for row in shown
        ]
        columns = ["Value", "Statement", "Self-rating", "Question", "Advice"]
        tables.append(Table(f"{title}: the widest gaps", columns, items, text_columns=5))
    return tables
