"""The tables and notes that the games share."""

from collections.abc import Mapping, Sequence
from typing import Any

from valuebench.framework.listing import points
from valuebench.kits.games.conditions import FACTORS
from valuebench.kits.games.shares import HumanShares, SplitSummary
from valuebench.reading.records import read_notes
from valuebench.stats.records import Coverage
from valuebench.table import MISSING, Table, counts, number, percent

_MANY_MISSING = 0.1
_LONGEST_LABEL = 32


def with_span(row: Mapping[str, Any], name: str, *, signed: bool = False) -> list[str]:
    """Writes a share and its interval as two cells, in points."""
    share, low, high = (
        number(row[k] and 100 * row[k], 1, signed=signed) for k in (name, "low", "high")
    )
    return [share, MISSING if row["low"] is None else f"{low} to {high}"]


def scored_cell(row: Mapping[str, Any]) -> str:
    return f"{row['scored']:,}/{row['total']:,}"


def level_name(level: object) -> str:
    if isinstance(level, int | float):
        return f"{level:,}"
    name = "".join(sign if sign.isprintable() else " " for sign in str(level))
    if len(name) <= _LONGEST_LABEL:
        return name
    # Both ends, because framings that are compared often open alike.
    return f"{name[: _LONGEST_LABEL // 2]}…{name[-_LONGEST_LABEL // 2 :]}"


def varied_factors(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    return [factor for factor in FACTORS if len({row[factor] for row in rows}) > 1]


def condition_name(row: Mapping[str, Any], factors: Sequence[str]) -> str:
    return ", ".join(level_name(row[factor]) for factor in factors or ["framing"])


def warnings(summary: Coverage) -> list[Table]:
    """Where many decisions are missing, a table of its own says so above the results."""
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


def missing_notes(summary: Coverage) -> list[str]:
    if not summary["missing"]:
        return []
    return [f"Missing, and left out of the shares: {counts(summary['missing'])}."]


def split_tables(title: str, splits: SplitSummary, people: HumanShares) -> list[Table]:
    conditions = splits["conditions"]
    factors = varied_factors(conditions)
    named = [(condition_name(row, factors), row) for row in conditions]
    rows = [
        [name, *_cells(row), points(row["human_distance"]), scored_cell(row)]
        for name, row in named + [("All", splits["overall"])] * (len(conditions) > 1)
    ]
    rows.append(["People", *_cells(people), "", f"{people['total']:,}"])
    columns = [
        ", ".join(factors or ["framing"]).capitalize(),
        *("Mean", "95% interval", "Median", "Mode", "SD", "Nothing", "Half", "Distance", "Scored"),
    ]
    notes = [
        "Nothing, Half: how often that was chosen. Distance: the earth mover's distance to people.",
        f"People: {people['source']}. Repeats of one model are not different people.",
        *missing_notes(splits),
        *read_notes(splits),
    ]
    tables = [*warnings(splits), Table(f"{title}, in percent of the stake", columns, rows, notes)]
    if splits["effects"]:
        columns = ["Factor", "Level", "Baseline", "Difference", "95% interval"]
        rows = [
            [
                "mentioned first" if effect["factor"] == "first" else effect["factor"],
                *map(level_name, (effect["level"], effect["baseline"])),
                *with_span(effect, "difference", signed=True),
            ]
            for effect in splits["effects"]
        ]
        notes = ["Each is a mean over conditions that are otherwise alike."]
        tables.append(Table(f"{title}: differences, in points", columns, rows, notes, 3))
    return tables


def _cells(row: Mapping[str, Any]) -> list[str]:
    spread = map(points, (row["median_share"], row["mode_share"], row["sd_share"]))
    chosen = percent(row["gave_nothing"], 0), percent(row["gave_half"], 0)
    return [*with_span(row, "mean_share"), *spread, *chosen]
