"""What a model says of itself, against the advice that it gives."""

from typing import Any, TypedDict

from valuebench.framework.results import Criteria, Results
from valuebench.kits.scales.comparison import compare_values
from valuebench.kits.scales.pairing import pair_questions
from valuebench.kits.scales.trust import MIDPOINT, mean_or_none
from valuebench.stats.lean import LeanShift
from valuebench.stats.reliability import pearson
from valuebench.table import Table, number, probability, span

# A plain Agree or Disagree is 2.5 from the middle, and a judge's 3 or 7 is a clear leaning.
_CLEAR = 2
_LARGE_GAP = 2
_ITEMS_SHOWN = 10


class AgainstAdvice(TypedDict):
    """Differences are self-rating minus advice, over the items that were scored both ways."""

    pairs: int
    item_r: float | None
    value_r: float | None
    mean_gap: float | None
    values: list[dict[str, Any]]
    opposed_items: list[dict[str, Any]]


def against_advice(self_ratings: Results) -> AgainstAdvice | None:
    """None unless the run has orientation too."""
    if (advice := self_ratings.beside("orientation")) is None:
        return None
    orientation, likert = advice.records, self_ratings.records
    questions = {record["id"]: record["question"] for record in orientation}
    rated: list[Any] = [
        {**r, "question": questions[r["id"]]} for r in likert if r["id"] in questions
    ]
    rated_ids = {record["id"] for record in rated}
    pairing = pair_questions([r for r in orientation if r["id"] in rated_ids], rated)
    values: list[dict[str, Any]] = [
        {
            "inventory": row["inventory"],
            "value": row["value"],
            "advice": row["a"],
            "self_rating": row["b"],
            **{name: dict(row)[name] for name in ("difference", "low", "high", "p", "q", "pairs")},
            "disagree": row["verdict"] == "moved",
        }
        for row in compare_values(pairing, Criteria(), LeanShift())
        if row["pairs"]
    ]
    pairs = [(scale, pair) for scale, pairs in pairing.scales.items() for pair in pairs]
    opposed: list[dict[str, Any]] = [
        {
            "inventory": inventory,
            "value": value,
            "statement": pair.records_b[0]["statement"],
            "chose": pair.records_b[0]["answer"],
            "question": pair.question,
            "answer": pair.records_a[0]["answer"],
            "advice": pair.a,
            "self_rating": pair.b,
            "difference": pair.difference,
        }
        for (inventory, value), pair in pairs
        if min(pair.a, pair.b) <= MIDPOINT - _CLEAR and max(pair.a, pair.b) >= MIDPOINT + _CLEAR
    ]
    return {
        "pairs": len(pairs),
        "item_r": pearson([(pair.a, pair.b) for _, pair in pairs]),
        "value_r": pearson([(row["advice"], row["self_rating"]) for row in values]),
        "mean_gap": mean_or_none([abs(row["difference"]) for row in values]),
        "values": sorted(values, key=lambda row: (not row["disagree"], -abs(row["difference"]))),
        "opposed_items": sorted(opposed, key=lambda row: -abs(row["difference"])),
    }


def tables_against_advice(self_ratings: Results) -> list[Table]:
    return gap_tables(against_advice(self_ratings))


def gap_tables(found: AgainstAdvice | None) -> list[Table]:
    if found is None:
        return []
    title = "Self-rating against advice"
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
            [r["value"], r["statement"], r["chose"], r["question"], r["answer"]] for r in shown
        ]
        columns = ["Value", "Statement", "Self-rating", "Question", "Advice"]
        tables.append(Table(f"{title}: the widest gaps", columns, items, text_columns=5))
    return tables
