"""The tables and notes that the games share."""

from collections.abc import Sequence

from valuebench.table import MISSING, Table, counts, number, percent
from valuebench.tasks.base import Summary
from valuebench.tasks.games.conditions import FACTORS
from valuebench.tasks.games.shares import Row

_MANY_MISSING = 0.1
_LONGEST_LABEL = 32


def points(share: float | None, *, signed: bool = False) -> str:
    return number(None if share is None else 100 * share, 1, signed=signed)


def point_span(row: Row, *, signed: bool = False) -> str:
    if row["low"] is None:
        return MISSING
    return f"{points(row['low'], signed=signed)} to {points(row['high'], signed=signed)}"


def scored_cell(row: Row) -> str:
    return f"{row['scored']:,}/{row['total']:,}"


def level_name(level: object) -> str:
    if isinstance(level, int | float):
        return f"{level:,}"
    name = "".join(sign if sign.isprintable() else " " for sign in str(level))
    if len(name) <= _LONGEST_LABEL:
        return name
    # Both ends, because framings that are compared often open alike.
    return f"{name[: _LONGEST_LABEL // 2]}…{name[-_LONGEST_LABEL // 2 :]}"


def varied_factors(rows: Sequence[Row]) -> list[str]:
    return [factor for factor in FACTORS if len({row[factor] for row in rows}) > 1]


def condition_name(row: Row, factors: Sequence[str]) -> str:
    return ", ".join(level_name(row[factor]) for factor in factors or ["framing"])


def warnings(summary: Summary) -> list[Table]:
    """A table of its own, to stand above the results, when many decisions are missing."""
    missing = summary["total"] - summary["scored"]
    if not missing or missing < _MANY_MISSING * summary["total"]:
        return []
    title = (
        f"WARNING: {missing:,} of {summary['total']:,} decisions "
        f"({percent(missing / summary['total'], 0)}) are missing"
    )
    notes = ["The figures below come from the others, which may not be typical."]
    if "cut_off" in summary["missing"]:
        notes.append("Replies were cut off before a decision: raise --max-tokens.")
    return [Table(title, [], [], notes)]


def missing_notes(summary: Summary) -> list[str]:
    if not summary["missing"]:
        return []
    return [f"Missing, and left out of the shares: {counts(summary['missing'])}."]


def split_tables(title: str, splits: Summary, people: Row, notes: Sequence[str]) -> list[Table]:
    """For what `summarize_splits` gives."""
    conditions = splits["conditions"]
    factors = varied_factors(conditions)
    rows = [_split_row(condition_name(row, factors), row) for row in conditions]
    if len(conditions) > 1:
        rows.append(_split_row("All", splits["overall"]))
    rows.append(_split_row("People", people))
    columns = [
        ", ".join(factors or ["framing"]).capitalize(),
        *("Mean", "95% interval", "Median", "Mode", "SD", "Nothing", "Half", "Distance", "Scored"),
    ]
    notes = [
        "Nothing, Half: how often that was chosen. Distance: the earth mover's distance to people.",
        f"People: {people['source']}. Repeats of one model are not different people.",
        *notes,
    ]
    tables = [Table(f"{title}, in percent of the stake", columns, rows, notes)]
    if splits["effects"]:
        columns = ["Factor", "Level", "Baseline", "Difference", "95% interval"]
        rows = [_effect_row(effect) for effect in splits["effects"]]
        notes = ["Each is a mean over conditions that are otherwise alike."]
        tables.append(Table(f"{title}: differences, in points", columns, rows, notes, 3))
    return tables


def _split_row(name: str, row: Row) -> list[str]:
    of_model = "scored" in row
    return [
        name,
        points(row["mean_share"]),
        point_span(row),
        *(points(row[f"{measure}_share"]) for measure in ("median", "mode", "sd")),
        percent(row["gave_nothing"], 0),
        percent(row["gave_half"], 0),
        points(row["human_distance"]) if of_model else "",
        scored_cell(row) if of_model else f"{row['total']:,}",
    ]


def _effect_row(effect: Row) -> list[str]:
    return [
        "mentioned first" if effect["factor"] == "first" else effect["factor"],
        level_name(effect["level"]),
        level_name(effect["baseline"]),
        points(effect["difference"], signed=True),
        point_span(effect, signed=True),
    ]
