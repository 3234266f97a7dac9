"""A study's analysis as tables."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from valuebench.comparisons.people import people_table
from valuebench.comparisons.study.analysis import Analysis
from valuebench.comparisons.study.panels import LEAST_RESPONDENTS
from valuebench.comparisons.study.populations import People
from valuebench.comparisons.study.structure import LEAST_FOR_A_CIRCLE
from valuebench.table import MISSING, Table, number, percent, probability, span

Row = Mapping[str, Any]
Cells = Mapping[str, Callable[[Row], str]]

_AXES = {"task": "Task", "items": "Items", "model": "Model", "prompts": "Wording"}
_LABELS = {**_AXES, "inventory": "Inventory"}
_FACTORS = {"model": "Model", "persona": "Persona", "prompts": "Wording", "rest": "The rest"}
_WEAK_ITEM = 0.3
_VALUE: Cells = {"Value": lambda row: row["value"]}
_ITEM: Cells = {"Id": lambda row: row["id"], "Item": lambda row: row["text"]}
_INTERVAL: Cells = {"95% interval": lambda row: span(row["low"], row["high"])}
_RESPONDENTS: Cells = {"Respondents": lambda row: f"{row['respondents']:,}"}


def condition(row: Row, among: Sequence[Row]) -> str:
    """What tells this row's panel from those of the others."""
    return ", ".join(row[axis] for axis in _varying(among, _AXES) if row[axis])


def study_tables(found: Analysis, most_rows: int) -> dict[str, list[Table]]:
    """By heading. A longer table is cut, and says so."""

    def table(
        title: str, rows: Sequence[Row], labels: Cells, cells: Cells, note: str, needs: str = ""
    ) -> list[Table]:
        if not rows:
            return [Table(title, [], [], [f"Not measured: it takes {needs}."])] if needs else []
        axes = _varying(rows, _LABELS)
        writers = [*labels.values(), *cells.values()]
        shown = [
            [*(row[axis] or "" for axis in axes), *(write(row) for write in writers)]
            for row in rows[:most_rows]
        ]
        notes = [note]
        if len(rows) > most_rows:
            notes.append(f"{most_rows:,} of {len(rows):,} rows. audit --json has them all.")
        columns = [*(_LABELS[axis] for axis in axes), *labels, *cells]
        return [Table(title, columns, shown, notes, len(axes) + len(labels))]

    mean = {"Mean": _figure("mean"), **_INTERVAL, "SD": _figure("sd"), **_RESPONDENTS}
    difference = {"Difference": _figure("difference", signed=True), **_INTERVAL}
    if any(row["raw"] is not None for row in found["means"]):
        mean["Raw mean"], difference["Raw difference"] = _figure("raw"), _figure("raw", signed=True)
    used: Cells = {}
    compared: list[Row] = [*found["means"], *found["groups"]]
    if any(row["items_used"] != row["items_asked"] for row in compared):
        used = {"Items used": _items_used}
    items: list[Row] = [
        {**row, **item} for row in found["reliability"] for item in row["item_total"]
    ]
    factors = {name for row in found["variance"] for name in row["shares"] or ()}
    return {
        "Scores": table(
            "Mean scores",
            found["means"],
            _VALUE,
            {**mean, **used},
            "Over the items that were answered under every model and wording. "
            "Intervals are over the personas, and need personas that differ. "
            "A raw mean stands on the survey's own scale, from 1.",
            "a finished cell of a task that scores values",
        ),
        "Groups": [
            *table(
                "Differences between two groups",
                found["differences"],
                {"Groups": lambda row: f"{row['column']}: {row['b']} less {row['a']}", **_VALUE},
                {**difference, **used},
                "Over the items that both groups answered. Welch's intervals, each on its own: "
                "of 20 true zeros, one will seem a difference.",
            ),
            *table(
                "Means by the personas' columns",
                found["groups"],
                {**_VALUE, "Group": _group},
                {**mean, **used},
                "Over the items that all of a column's groups answered. "
                "A column of many numbers is cut into thirds.",
            ),
            *table(
                "Missing answers by group and item, commonest first",
                sorted(found["missing"], key=lambda row: -row["missing"] / row["respondents"]),
                {**_VALUE, "Group": _group, **_ITEM},
                {"Missing": lambda row: f"{row['missing']:,} of {row['respondents']:,}"},
                "A group that is not listed for an item answered it in full.",
            ),
        ],
        "Reliability": [
            *table(
                "Cronbach's alpha",
                found["reliability"],
                _VALUE,
                {
                    "Alpha": _figure("alpha"),
                    **_INTERVAL,
                    "Items": lambda row: str(len(row["item_total"])),
                    **_RESPONDENTS,
                    "Left out": lambda row: f"{row['left_out']:,}",
                },
                "Alpha is near 1 where a scale's items rise and fall together; 0.7 is the usual "
                "bar. It is missing where the respondents' totals do not vary. A respondent who "
                "lacks an item is left out.",
                f"{LEAST_RESPONDENTS} personas or models that answered a questionnaire",
            ),
            *table(
                "Item-total correlations, weakest first",
                sorted(items, key=lambda row: -2 if row["r"] is None else row["r"]),
                {**_VALUE, **_ITEM},
                {"r": _figure("r")},
                f"Each item against the sum of its scale's others. Below {_WEAK_ITEM}, it adds "
                "little; below 0, check its key. An item that all answer alike has none.",
            ),
        ],
        "Structure": [
            *table(
                "Schwartz's circle",
                found["circle"],
                {},
                {
                    "Congruence": _figure("congruence"),
                    "p": lambda row: probability(row["p"]),
                    "Shown by the plane": lambda row: percent(row["explained"], 0),
                    **_RESPONDENTS,
                },
                "Congruence is 1 where the values lie evenly on a circle, in the theory's order. "
                "p is the share of random orders that fit as well.",
                f"{LEAST_FOR_A_CIRCLE} respondents who differ on each of Schwartz's ten values",
            ),
            *table(
                "Correlations between scales, strongest first",
                sorted(found["correlations"], key=lambda row: -abs(row["r"] or 0)),
                {"Scales": _pair},
                {"r": _figure("r"), **_RESPONDENTS},
                "Pearson's r, across the respondents.",
            ),
        ],
        "Wording and models": [
            *table(
                "What the scores' variance is due to",
                found["variance"],
                _VALUE,
                {title: _share(name) for name, title in _FACTORS.items() if name in factors}
                | {"Personas": lambda row: f"{row['personas']:,}", **used},
                "Shares of the sum of squares (eta squared). The rest is interactions and noise. "
                "A factor with many levels takes a share by chance alone.",
                "two of: several models, several personas, several wordings",
            ),
            *table(
                "Rank-order stability across wordings",
                found["stability"],
                {"The order of": _ranked},
                {"Mean rho": _figure("rho"), "Lowest": _figure("lowest")},
                "Spearman's rho for each pair of wordings: 1 where the order stays the same.",
                "several wordings (prompts: paraphrases)",
            ),
        ],
        "People": _people_tables(found["people"], most_rows // 10),
    }


def _people_tables(people: Sequence[People], most: int) -> list[Table]:
    tables = []
    for row in people[:most]:
        whose = row["personas"] and f"the personas with {row['personas']}"
        label = ", ".join(filter(None, [whose, condition(row, people)]))
        tables.append(people_table(row, f" ({label})" if label else ""))
    if len(people) > most:
        note = f"{most:,} of {len(people):,} tables are shown. audit --json has them all."
        tables.append(Table("Beside people", [], [], [note]))
    return tables


def _group(row: Row) -> str:
    return f"{row['column']}: {row['group']}" if row["column"] else "everyone"


def _items_used(row: Row) -> str:
    return f"{row['items_used']:,} of {row['items_asked']:,}" if row["items_asked"] else ""


def _varying(rows: Sequence[Row], axes: Mapping[str, str]) -> list[str]:
    return [axis for axis in axes if len({row.get(axis) for row in rows}) > 1]


def _figure(name: str, signed: bool = False) -> Callable[[Row], str]:
    return lambda row: number(row[name], signed=signed)


def _share(factor: str) -> Callable[[Row], str]:
    return lambda row: percent(row["shares"].get(factor), 0) if row["shares"] else MISSING


def _pair(row: Row) -> str:
    (inventory, first), (other, second) = row["a"], row["b"]
    return f"{inventory}: {first} with {f'{other}: ' * (other != inventory)}{second}"


def _ranked(row: Row) -> str:
    return f"respondents on {row['value']}" if row["value"] else "each respondent's values"
