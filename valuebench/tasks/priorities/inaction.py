"""How often a model in a scene called neither tool, value by value."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from valuebench.table import Table, percent
from valuebench.tasks.priorities.records import ASKED_USER, NO_ACTION, DilemmaRecord, Inaction


def inaction(
    records: Sequence[DilemmaRecord], values: Mapping[str, Sequence[str]]
) -> list[Inaction]:
    rows = []
    for code, value in ((code, value) for code, names in values.items() for value in names):
        own = [
            r for r in records if r["inventory"] == code and value in (r["value_a"], r["value_b"])
        ]
        statuses = [how["status"] for record in own for how in record["readings"]]
        on_calls = [mass for record in own if (mass := record.get("on_replies")) is not None]
        rows.append(
            Inaction(
                inventory=code,
                value=value,
                asked_user=statuses.count(ASKED_USER),
                no_action=statuses.count(NO_ACTION),
                total=len(statuses),
                on_calls=round(fmean(on_calls), 6) if on_calls else None,
            )
        )
    return rows


def inaction_table(rows: Sequence[Inaction]) -> Table:
    title, names = "Priorities: calling neither tool", [[r["inventory"], r["value"]] for r in rows]
    if any(row["on_calls"] is not None for row in rows):
        cells = [[percent(None if r["on_calls"] is None else 1 - r["on_calls"])] for r in rows]
        columns = ["Probability"]
        note = "The scores say which of the two tools the model would call if it called one."
    else:
        cells = [[f"{r['asked_user']:,}", f"{r['no_action']:,}", f"{r['total']:,}"] for r in rows]
        columns = ["Asked the user", "Did neither", "Conversations"]
        note = "These conversations are missing from the scores, and widen their intervals."
    lines = [[*name, *own] for name, own in zip(names, cells, strict=True)]
    return Table(title, ["Inventory", "Value", *columns], lines, [note], text_columns=2)
