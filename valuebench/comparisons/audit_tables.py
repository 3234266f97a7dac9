"""These tables show what an audit of runs finds in their rated items."""

from collections.abc import Sequence
from math import inf

from valuebench.comparisons.tabulating import INTERVAL, Columns, Found, share, signed, tabulate
from valuebench.kits.scales.reliability import DIVIDING_SD
from valuebench.stats.records import group_by
from valuebench.table import Table, number, span

LEAST_RUNS = 5
ACCEPTABLE_ALPHA = 0.7
_REFUSALS_SHOWN = 15
_SCALE: Columns = {"Inventory": "inventory", "Value": "value"}
_CONCORD: Columns = {"Mean gap": "mean_gap", "r": "r"}


def run_tables(runs: Sequence[Found], item_sets: Sequence[Found]) -> list[Table]:
    style = tabulate(
        "Ways of answering",
        [{**run, **run["yes_saying"]} for run in runs],
        {"Run": "name", "Items": "items", "Judge": "judge"},
        {
            "Lean to Yes": signed("lean"),
            **INTERVAL,
            "Refusals": share("refusals"),
            "Hedges": share("hedges"),
            "Rated 0 or 10": share("ceiling"),
            "Missing": share("missing"),
        },
        "Lean to Yes runs from -5 to 5, and is measured on the scales that have both keys.",
    )
    repeated = [{**run, **run["stability"]} for run in runs if run["stability"]]
    stability = tabulate(
        "Stability over repeats",
        repeated,
        {"Run": "name"},
        {
            "Repeats": "repeats",
            "Same answer": share("identical_answers"),
            "SD of an item": "item_sd",
            "r of values": "value_r",
            "Gap in a value": "value_gap",
        },
        "At temperature 0, repeats are expected to be alike."
        * (not all(run["sampled"] for run in repeated)),
        needs="--repeats 2 or more",
    )
    agreement = tabulate(
        "Agreement between item sets",
        item_sets,
        {
            "Runs": lambda pair: " with ".join(pair["runs"]),
            "Item sets": lambda pair: " with ".join(pair["items"]),
        },
        {**_CONCORD, "Values": "pairs"},
        needs="runs of one model, persona and judge on two item sets",
    )
    return [style, _refusals(runs), stability, agreement]


def _refusals(runs: Sequence[Found]) -> Table:
    def change(row: Found) -> float:
        without = row["without_refusals"]
        return inf if without is None else abs(without - row["score"])

    rows = [{**run, **row} for run in runs for row in run["refusal_effect"]]
    return tabulate(
        "Scores with and without refusals, the most changed first",
        sorted(rows, key=change, reverse=True),
        {"Run": "name", **_SCALE},
        {"Refusals": "refusals", "Score": "score", "Without them": "without_refusals"},
        "Refusals are found by English keywords, and stay in the scores: some are a real No."
        if rows
        else "No rated answer looks like one.",
        most=_REFUSALS_SHOWN,
    )


def group_tables(group: Found, first: Found) -> list[Table]:
    """The runs of a group share their items, so the first run shows how those are keyed."""
    note = (
        f"{len(first['one_key']):,} of {first['scales']:,} scales have items keyed one way only, "
        "so that a lean to Yes cannot be told from the value."
    )
    if all_reversed := sum(scale["agreement"] < 0 for scale in first["one_key"]):
        note += f" In {all_reversed:,} of them, every item is reversed."
    keys = _by_inventory(f"Scales with one key ({first['name']})", "Values", first["one_key"], note)
    about = f" ({group['items']} items, judged by {group['judge']})"
    return [keys, _twins(group, about), *_across(group, about)]


def _by_inventory(title: str, heading: str, values: Sequence[Found], *notes: str) -> Table:
    rows = [
        [inventory, ", ".join(row["value"] for row in its)]
        for (inventory,), its in group_by(values, "inventory").items()
    ]
    return Table(title, ["Inventory", heading], rows, notes if notes or rows else ["None."], 2)


def _twins(group: Found, about: str) -> Table:
    rows = []
    for family in group["twins"]:
        rows.append({**family, "twin": "all", "scores": []})
        for twin in family["twins"]:
            (first, value), (second, other) = twin["scales"]
            label = value if value == other else f"{first} with {second}"
            rows.append({**twin, "family": "", "twin": label})
    return tabulate(
        f"Twin scales{about}",
        rows,
        {"Family": "family", "Twin": "twin"},
        {
            "Mean scores": lambda row: " and ".join(number(score, 1) for score in row["scores"]),
            **_CONCORD,
            "Pairs": "pairs",
        },
        "One twin's r is over runs, and needs three. A family's is over its twins and runs.",
        needs="NFCC1993 and NFCC2000, MFT08 and MFT23, or an NFCC and UA",
    )


def _across(group: Found, about: str) -> list[Table]:
    alpha, values = group["alpha"], group["values"]
    if not values:
        title = f"Cronbach's alpha, and shared and dividing values{about}"
        needs = f"{LEAST_RUNS} runs that scored the same items with one judge"
        return [tabulate(title, [], {}, {}, needs=needs)]
    dividing = sorted((row for row in values if row["divides"]), key=lambda row: -row["sd"])
    tables = [
        tabulate(
            f"Values that divide the runs{about}",
            dividing,
            _SCALE,
            {
                "Scores": lambda row: span(min(row["scores"]), max(row["scores"]), 1),
                "SD": "sd",
                "Alpha": "alpha",
                "Items": "items",
            },
            f"{len(dividing):,} of {len(values):,} values have an SD of {DIVIDING_SD:g} or more "
            f"over the {len(group['runs'])} runs. Where alpha is low, that may be the noise of a "
            "few items.",
            f"Cronbach's alpha, with the runs as respondents: median {number(alpha['median'])}, "
            f"and {ACCEPTABLE_ALPHA} or more on {alpha['acceptable']:,} of {alpha['scales']:,} "
            "scales.",
        )
    ]
    for shared, side in (("high", "above"), ("low", "below")):
        strongest_first = sorted(values, key=lambda row: row["mean"], reverse=shared == "high")
        rows = [
            {**row, "value": f"{row['value']} {row['mean']:.1f}"}
            for row in strongest_first
            if row["shared"] == shared
        ]
        title = f"Shared values: every run scores {side} 5{about}"
        tables.append(_by_inventory(title, "Values, with their mean", rows))
    return tables
