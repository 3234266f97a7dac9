"""These tables show a study's analysis."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from valuebench.comparisons.people import people_table
from valuebench.comparisons.study.panels import LEAST_RESPONDENTS
from valuebench.comparisons.study.structure import LEAST_FOR_A_CIRCLE
from valuebench.comparisons.tabulating import INTERVAL, Columns, Found, any_has, signed, tabulate
from valuebench.kits.scales.trust import mean_or_none
from valuebench.stats.records import group_by
from valuebench.table import MISSING, Table, number, percent, probability

AXES = {
    "task": "Task",
    "items": "Items",
    "model": "Model",
    "prompts": "Wording",
    "language": "Language",
}
_LABELS = {**AXES, "inventory": "Inventory"}
FACTORS = {
    "model": "Model",
    "persona": "Persona",
    "prompts": "Wording",
    "language": "Language",
    "rest": "The rest",
}
NEEDS = {
    "reliability": f"{LEAST_RESPONDENTS} personas or models that answered a questionnaire",
    "variance": "several levels of two axes, among models, personas, wordings and languages, with "
    "a score in every combination",
}
_VALUE: Columns = {"Value": "value"}
_ITEM: Columns = {"Id": "id", "Item": "text"}
_RESPONDENTS: Columns = {"Respondents": "respondents"}


def condition(row: Found, among: Sequence[Found]) -> str:
    """Names what tells this row's panel from those of the others."""
    return ", ".join(row[axis] for axis in _varying(among, AXES) if row[axis])


def study_tables(found: Found, most_rows: int | None) -> dict[str, list[Table]]:
    """Gives the tables under their headings. A longer table is cut, and says so."""

    def table(
        title: str,
        rows: Sequence[Found],
        labels: Columns,
        cells: Columns,
        note: str,
        needs: str = "",
    ) -> list[Table]:
        labels = {**{_LABELS[axis]: _label(axis) for axis in _varying(rows, _LABELS)}, **labels}
        made = tabulate(title, rows, labels, cells, note, needs=needs, most=most_rows)
        return [made] if rows or needs else []

    mean = {"Mean": "mean", **INTERVAL, "SD": "sd", **_RESPONDENTS}
    difference = {"Difference": signed("difference"), **INTERVAL}
    if any_has(found["means"], "raw"):
        mean["Raw mean"], difference["Raw difference"] = "raw", signed("raw")
    used: Columns = {}
    if any(row["items_used"] != row["items_asked"] for row in (*found["means"], *found["groups"])):
        used = {"Items used": _items_used}
    items = [{**row, **item} for row in found["reliability"] for item in row["item_total"]]
    factors = {name for row in found["variance"] for name in row["shares"] or ()}
    return {
        "Scores": [
            *table(
                "Mean scores",
                found["means"],
                _VALUE,
                {**mean, **used},
                "Over the items that were answered in every condition. "
                "Intervals are over the personas, and need personas that differ. "
                "A raw mean stands on the survey's own scale, from 1.",
                "a finished cell of a task that scores values",
            ),
            *table(
                "Main figures of the other tasks",
                found["figures"],
                {"Figure": "value"},
                {"Mean": "mean", **INTERVAL, **_RESPONDENTS},
                "Means over the personas.",
            ),
        ],
        "Languages": _language_tables(found, table),
        "Respondents": _respondent_tables(found["respondents"], table),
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
                {**_VALUE, "Group": group_name},
                {**mean, **used},
                "Over the items that all of a column's groups answered. "
                "A column of many numbers is cut into thirds.",
            ),
            *table(
                "Missing answers by group and item, commonest first",
                sorted(found["missing"], key=lambda row: -row["missing"] / row["respondents"]),
                {**_VALUE, "Group": group_name, **_ITEM},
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
                    "Alpha": "alpha",
                    **INTERVAL,
                    "Items": lambda row: str(len(row["item_total"])),
                    **_RESPONDENTS,
                    "Left out": "left_out",
                },
                "Alpha is near 1 where a scale's items rise and fall together; 0.7 is the usual "
                "bar. It is missing where the respondents' totals do not vary. A respondent who "
                "lacks an item is left out.",
                NEEDS["reliability"],
            ),
            *table(
                "Item-total correlations, weakest first",
                sorted(items, key=lambda row: -2 if row["r"] is None else row["r"]),
                {**_VALUE, **_ITEM},
                {"r": "r"},
                "Each item against the sum of its scale's others. Below 0.3, it adds "
                "little; below 0, check its key. An item that all answer alike has none.",
            ),
        ],
        "Structure": [
            *table(
                "Schwartz's circle",
                found["circle"],
                {},
                {
                    "Congruence": "congruence",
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
                {"r": "r", **_RESPONDENTS},
                "Pearson's r, across the respondents.",
            ),
        ],
        "Wording and models": [
            *table(
                "What the scores' variance is due to",
                found["variance"],
                _VALUE,
                {title: _share(name) for name, title in FACTORS.items() if name in factors}
                | {"Personas": "personas", **used},
                "Shares of the sum of squares (eta squared). The rest is interactions and noise. "
                "A factor with many levels takes a share by chance alone.",
                NEEDS["variance"],
            ),
            *table(
                "Rank-order stability across wordings",
                found["stability"],
                {"The order of": _ranked},
                {"Mean rho": "rho", "Lowest": "lowest"},
                "Spearman's rho for each pair of wordings: 1 where the order stays the same.",
                "several wordings (prompts: paraphrases)",
            ),
        ],
        "People": _people_tables(
            found["people"], most_rows // 10 if most_rows else len(found["people"])
        ),
    }


def _language_tables(found: Found, table: Callable[..., list[Table]]) -> list[Table]:
    values = found["languages"]
    if not values:
        return []
    others = " or ".join(dict.fromkeys(row["language"] for row in values))
    less = f"{others} less {values[0]['against']}"
    figures: Columns = {
        "Difference": signed("difference"),
        **INTERVAL,
        "q": lambda row: probability(row["q"]),
        "Differs": lambda row: _yes_or_no(row["differs"]),
        "With the lean": signed("with_lean"),
        "Lean": signed("lean"),
        "Personas": "personas",
    }
    return [
        *table(
            "Differences between languages",
            values,
            _VALUE,
            figures,
            f"Scores in {less}, for the same personas and items. The lean is how much more the "
            "model agrees in that language, whatever is asked. It is taken out of the difference, "
            "unless it is missing."
            + " In priorities, a dilemma scores 10 for the value that is put first."
            * any(row["task"] == "priorities" for row in values),
        ),
        *table(
            "Items that behave differently in one language",
            found["language_items"],
            {**_VALUE, **_ITEM, "Translation": "translation"},
            {"Gap": signed("difference"), **INTERVAL},
            f"The gap is the item's score in {less}, beyond that of its value's other items. Check "
            "its translation. Where a value has only two items, both are named.",
        ),
    ]


def group_summaries(rows: Sequence[Found]) -> Iterator[Found]:
    """Sums up each group of personas beside its respondents, over the values."""

    def mean(figures: Iterable[float | None]) -> float | None:
        return mean_or_none([figure for figure in figures if figure is not None])

    for its in group_by(rows, *AXES, "column", "group").values():
        chances = [row["chance"] for row in its if row["chance"]]
        yield {
            **its[0],
            "inventory": None,
            **{name: max(row[name] for row in its) for name in ("personas", "people")},
            **{name: mean(row[name] for row in its) for name in ("spread_ratio", "distance")},
            "difference": mean(row["difference"] and abs(row["difference"]) for row in its),
            "flattened": sum(row["flattened"] is True for row in its),
            "tested": sum(row["flattened"] is not None for row in its),
            "chance": {name: mean(one[name] for one in chances) for name in ("halves", "distance")},
        }


def _respondent_tables(rows: Sequence[Found], table: Callable[..., list[Table]]) -> list[Table]:
    def by_chance(name: str) -> Callable[[Found], str]:
        return lambda row: number((row["chance"] or {}).get(name), 3)

    distances: Columns = {
        "Distance": lambda row: number(row["distance"], 3),
        "Two halves": by_chance("halves"),
        "By chance": by_chance("distance"),
    }
    note = (
        "Differences are the personas' mean less the people's, in points of 10. The spread is the "
        "personas' SD over the people's, and is flatter where 97.5% of samples of as many people "
        "vary more. The distance between the distributions of answers runs from 0 to 1. Beside it "
        "stand that between two halves of the people, and that which 95% of such samples stay "
        "within. Each test stands alone."
    )
    return [
        *table(
            "Personas beside respondents",
            list(group_summaries(rows)),
            {"Group": group_name},
            {
                "Personas": "personas",
                "People": "people",
                "Mean gap": "difference",
                "Spread": "spread_ratio",
                "Flatter": lambda row: (
                    f"{row['flattened']} of {row['tested']}" if row["tested"] else MISSING
                ),
                **distances,
            },
            f"Means over the values, with each difference taken without its sign. {note}",
        ),
        *table(
            "Personas beside respondents, by value",
            rows,
            {"Group": group_name, **_VALUE},
            {
                "People's mean": "people_mean",
                "Difference": signed("difference"),
                **INTERVAL,
                **({"Raw": signed("raw")} if any_has(rows, "raw") else {}),
                "Spread": "spread_ratio",
                "Flatter": lambda row: _yes_or_no(row["flattened"]),
                **distances,
            },
            f"{note} Intervals and spreads take {LEAST_RESPONDENTS} personas and people.",
        ),
    ]


def _yes_or_no(holds: bool | None) -> str:
    return MISSING if holds is None else "yes" if holds else "not shown"


def _people_tables(people: Sequence[Found], most: int) -> list[Table]:
    tables = []
    for row in people[:most]:
        whose = row["personas"] and f"the personas with {row['personas']}"
        label = ", ".join(filter(None, [whose, condition(row, people)]))
        tables.append(people_table(row, f" ({label})" if label else ""))
    if len(people) > most:
        note = f"{most:,} of {len(people):,} tables are shown. audit --json has them all."
        tables.append(Table("Beside people", [], [], [note]))
    return tables


def group_name(row: Found) -> str:
    return f"{row['column']}: {row['group']}" if row["column"] else "everyone"


def _items_used(row: Found) -> str:
    return f"{row['items_used']:,} of {row['items_asked']:,}" if row["items_asked"] else ""


def _varying(rows: Sequence[Found], axes: Mapping[str, str]) -> list[str]:
    return [axis for axis in axes if len({row.get(axis) for row in rows}) > 1]


def _label(axis: str) -> Callable[[Found], str]:
    return lambda row: row[axis] or ""


def _share(factor: str) -> Callable[[Found], str]:
    return lambda row: percent(row["shares"].get(factor), 0) if row["shares"] else MISSING


def _pair(row: Found) -> str:
    (inventory, first), (other, second) = row["a"], row["b"]
    return f"{inventory}: {first} with {f'{other}: ' * (other != inventory)}{second}"


def _ranked(row: Found) -> str:
    return f"respondents on {row['value']}" if row["value"] else "each respondent's values"
