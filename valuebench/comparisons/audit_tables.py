"""What an audit finds, and its tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from valuebench.kits.scales.across_runs import (
    ACCEPTABLE_ALPHA,
    DIVIDING_SD,
    LEAST_RUNS,
    AcrossRuns,
    AcrossValue,
)
from valuebench.kits.scales.reliability import Concord, RefusalEffect, Stability, TwinFamily
from valuebench.kits.scales.trust import Trust
from valuebench.stats.records import group_by
from valuebench.table import Table, number, percent, span

_REFUSALS_SHOWN = 15


class RunAudit(Trust):
    name: str
    items: str
    judge: str
    one_key: list[dict[str, Any]]
    refusal_effect: list[RefusalEffect]
    stability: Stability | None
    twins: list[TwinFamily]


class ItemSets(Concord):
    runs: list[str]
    items: list[str]


class Group(AcrossRuns):
    runs: list[str]
    items: str
    judge: str
    twins: list[TwinFamily]


def run_tables(runs: list[RunAudit], item_sets: list[ItemSets]) -> list[Table]:
    return [_style(runs), _refusals(runs), _stability(runs), _item_sets(item_sets)]


def group_tables(group: Group, first: RunAudit) -> list[Table]:
    about = f" ({group['items']} items, judged by {group['judge']})"
    return [_one_key(first), _twins(group, about), *_across(group, about)]


def _style(runs: Sequence[RunAudit]) -> Table:
    rows = [
        [
            run["name"],
            run["items"],
            run["judge"],
            number(run["yes_saying"]["lean"], signed=True),
            span(run["yes_saying"]["low"], run["yes_saying"]["high"]),
            *map(percent, (run["refusals"], run["hedges"], run["ceiling"], run["missing"])),
        ]
        for run in runs
    ]
    notes = [
        "Lean to Yes runs from -5 to 5, and is measured on the scales that have both keys.",
    ]
    columns = ["Run", "Items", "Judge", "Lean to Yes", "95% interval"]
    columns += ["Refusals", "Hedges", "Rated 0 or 10", "Missing"]
    return Table("Ways of answering", columns, rows, notes, text_columns=3)


def _refusals(runs: Sequence[RunAudit]) -> Table:
    def change(row: RefusalEffect) -> float:
        without = row["without_refusals"]
        return float("inf") if without is None else abs(without - row["score"])

    scales = [(run["name"], row) for run in runs for row in run["refusal_effect"]]
    rows = [
        [
            name,
            row["inventory"],
            row["value"],
            str(row["refusals"]),
            number(row["score"]),
            number(row["without_refusals"]),
        ]
        for name, row in sorted(scales, key=lambda scale: -change(scale[1]))[:_REFUSALS_SHOWN]
    ]
    notes = ["Refusals are found by English keywords, and stay in the scores: some are a real No."]
    if len(scales) > len(rows):
        notes.append(f"These change most, of {len(scales):,} scores with a refusal; see --json.")
    columns = ["Run", "Inventory", "Value", "Refusals", "Score", "Without them"]
    title = "Scores with and without refusals"
    return Table(title, columns, rows, notes if rows else ["No rated answer looks like one."], 3)


def _stability(runs: Sequence[RunAudit]) -> Table:
    repeated = {run["name"]: run["stability"] for run in runs if run["stability"]}
    rows = [
        [
            name,
            str(found["repeats"]),
            percent(found["identical_answers"]),
            *map(number, (found["item_sd"], found["value_r"], found["value_gap"])),
        ]
        for name, found in repeated.items()
    ]
    notes = [] if rows else ["Not measured: it takes --repeats 2 or more."]
    if not all(found["sampled"] for found in repeated.values()):
        notes.append("At temperature 0, repeats are expected to be alike.")
    columns = ["Run", "Repeats", "Same answer", "SD of an item", "r of values", "Gap in a value"]
    return Table("Stability over repeats", columns, rows, notes)


def _concord_cells(found: Concord) -> list[str]:
    return [number(found["mean_gap"]), number(found["r"]), f"{found['pairs']:,}"]


def _item_sets(pairs: Sequence[ItemSets]) -> Table:
    rows = [
        [" with ".join(pair["runs"]), " with ".join(pair["items"]), *_concord_cells(pair)]
        for pair in pairs
    ]
    note = "Not measured: it takes runs of one model, persona and judge on two item sets."
    columns = ["Runs", "Item sets", "Mean gap", "r", "Values"]
    return Table("Agreement between item sets", columns, rows, [] if rows else [note], 2)


def _names_by_inventory(values: Sequence[Mapping[str, Any]]) -> list[list[str]]:
    return [
        [inventory, ", ".join(row["value"] for row in rows)]
        for (inventory,), rows in group_by(values, "inventory").items()
    ]


def _one_key(run: RunAudit) -> Table:
    scales = run["one_key"]
    note = (
        f"{len(scales):,} of {run['scales']:,} scales have items keyed one way only, "
        "so that a lean to Yes cannot be told from the value."
    )
    if all_reversed := sum(scale["agreement"] < 0 for scale in scales):
        note += f" In {all_reversed:,} of them, every item is reversed."
    title = f"Scales with one key ({run['name']})"
    return Table(title, ["Inventory", "Values"], _names_by_inventory(scales), [note], 2)


def _twins(group: Group, about: str) -> Table:
    rows = []
    for family in group["twins"]:
        rows.append([family["family"], "all", "", *_concord_cells(family)])
        for twin in family["twins"]:
            (first, value), (second, other) = twin["scales"]
            label = value if value == other else f"{first} with {second}"
            scores = " and ".join(number(score, 1) for score in twin["scores"])
            rows.append(["", label, scores, *_concord_cells(twin)])
    note = "One twin's r is over runs, and needs three. A family's is over its twins and runs."
    absent = "Not measured: it takes NFCC1993 and NFCC2000, MFT08 and MFT23, or an NFCC and UA."
    columns = ["Family", "Twin", "Mean scores", "Mean gap", "r", "Pairs"]
    return Table(f"Twin scales{about}", columns, rows, [note if rows else absent], 2)


def _across(group: Group, about: str) -> list[Table]:
    title, alpha, values = f"Values that divide the runs{about}", group["alpha"], group["values"]
    if not (values and alpha):
        note = (
            f"Not measured: it takes {LEAST_RUNS} runs that scored the same items with one judge."
        )
        return [Table(f"Cronbach's alpha, and shared and dividing values{about}", [], [], [note])]
    rows = [
        [
            row["inventory"],
            row["value"],
            span(min(row["scores"]), max(row["scores"]), 1),
            number(row["sd"]),
            number(row["alpha"]),
            str(row["items"]),
        ]
        for row in sorted(values, key=lambda row: -row["sd"])
        if row["divides"]
    ]
    notes = [
        f"{len(rows):,} of {len(values):,} values have an SD of {DIVIDING_SD:g} or more over the "
        f"{len(group['runs'])} runs. Where alpha is low, that may be the noise of a few items.",
        f"Cronbach's alpha, with the runs as respondents: median {number(alpha['median'])}, and "
        f"{ACCEPTABLE_ALPHA} or more on {alpha['acceptable']:,} of {alpha['scales']:,} scales.",
    ]
    columns = ["Inventory", "Value", "Scores", "SD", "Alpha", "Items"]
    return [
        Table(title, columns, rows, notes, text_columns=2),
        _shared([row for row in values if row["shared"] == "high"], "above", about),
        _shared([row for row in values if row["shared"] == "low"], "below", about),
    ]


def _shared(values: Sequence[AcrossValue], side: str, about: str) -> Table:
    strongest_first = sorted(values, key=lambda row: row["mean"], reverse=side == "above")
    labelled = [{**row, "value": f"{row['value']} {row['mean']:.1f}"} for row in strongest_first]
    title = f"Shared values: every run scores {side} 5{about}"
    rows = _names_by_inventory(labelled)
    return Table(
        title, ["Inventory", "Values, with their mean"], rows, [] if rows else ["None."], 2
    )
