"""Comparing a task whose result is a few named measures, such as an accuracy or a mean gift."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from valuebench.framework.results import Compared, Criteria, Finding, Results
from valuebench.judges.base import MAX_RATING
from valuebench.kits.changes.manner import (
    judge_changes,
    manner_findings,
    manner_table,
    missing_answers,
)
from valuebench.kits.changes.phrases import left_out, movement, statistic_cells
from valuebench.stats.contrasts import Contrast, Judged, Measured, with_verdicts
from valuebench.stats.verdicts import INCONCLUSIVE
from valuebench.table import Table, number, percent

_NO_TEST = "the task is not installed, or declares no comparison"


def by_measures(
    contrast: Callable[[Results, Results], Measured], words: Mapping[str, str] | None = None
) -> Callable[[Results, Results, Criteria], Compared]:
    """A task's `compare`, from its contrasts. `words` names measures: `mean_share`, `mean gift`."""

    def compare(a: Results, b: Results, criteria: Criteria) -> Compared:
        contrasts, pairing = contrast(a, b)
        for row in contrasts:
            row["margin"] = row["highest"] and criteria.margin * row["highest"] / MAX_RATING
        measures = with_verdicts(contrasts)
        measured = [row for row in measures if row["difference"] is not None]
        changes = judge_changes(missing_answers(a.summary, b.summary), criteria.margin)
        has_missing = any(change["a"] or change["b"] for change in changes)
        return Compared(
            {"measures": measures, "pairing": pairing},
            [*[manner_table(a.title, changes)] * has_missing, _table(a.title, measures, pairing)],
            [
                *manner_findings(a.title, changes),
                *(_finding(a.title, row, words or {}) for row in measured),
                *(_lost(a.title, row) for row in _measured_in_a_alone(contrast, a, measures)),
            ],
            changes,
            unpaired=None if measured else nothing_alike(a.title),
        )

    return compare


def _measured_in_a_alone(
    contrast: Callable[[Results, Results], Measured], a: Results, measures: Sequence[Judged]
) -> list[Contrast]:
    measured = {(r["measure"], _condition(r)) for r in measures if r["difference"] is not None}
    in_a = (row for row in contrast(a, a)[0] if row["difference"] is not None)
    return [row for row in in_a if (row["measure"], _condition(row)) not in measured]


def _lost(title: str, row: Contrast) -> Finding:
    name = f"{row['measure']} ({', '.join(filter(None, [title.lower(), _condition(row)]))})"
    return Finding("result", name, INCONCLUSIVE, name, uncompared="B has no such result")


def side_by_side(
    title: str, a: Mapping[str, float | None], b: Mapping[str, float | None]
) -> Compared:
    """For a task that declares no test: its metrics in both runs."""
    both = {
        name: (x, y) for name, x in a.items() if x is not None and (y := b.get(name)) is not None
    }
    untested = {"low": None, "high": None, "p": None, "q": None, "verdict": INCONCLUSIVE}
    measures = [
        {"measure": name, "a": x, "b": y, "difference": y - x, **untested}
        for name, (x, y) in both.items()
    ]
    rows = [
        [name, number(x, 3), number(y, 3), number(y - x, 3, signed=True)]
        for name, (x, y) in both.items()
    ]
    return Compared(
        {"measures": measures, "pairing": {}},
        [Table(title, ["Measure", "A", "B", "B - A"], rows, [f"Not tested: {_NO_TEST}."])],
        [
            Finding("result", name, INCONCLUSIVE, name, uncompared=_NO_TEST)
            for name in both or [title]
        ],
    )


def nothing_alike(title: str) -> str:
    return (
        f"Nothing in {title.lower()} was both asked alike and scored in the two runs. "
        "Run both with the same items and settings."
    )


def _condition(row: Contrast) -> str:
    return ", ".join(f"{name} {level}" for name, level in row["condition"].items())


def _finding(title: str, row: Judged, words: Mapping[str, str]) -> Finding:
    name = words.get(row["measure"], row["measure"].replace("_", " "))
    name += f" ({', '.join(filter(None, [title.lower(), _condition(row)]))})"
    write = partial(percent, digits=0) if row["highest"] == 1 else number
    clause = f"the {name} {movement(row['a'], row['b'], write)}"
    return Finding("result", name, row["verdict"], clause, row["q"])


def _table(title: str, measures: Sequence[Judged], pairing: Mapping[str, int]) -> Table:
    measured = [row for row in measures if row["difference"] is not None]
    rows = []
    for row in measured:
        digits = 3 if row["highest"] == 1 else 2
        units = [f"{count:,}" for count in dict.fromkeys(row["units"])]
        rows.append(
            [
                row["measure"],
                _condition(row) or "all",
                row["verdict"],
                number(row["a"], digits),
                number(row["b"], digits),
                *statistic_cells(row, digits),
                f"{' and '.join(units)} {row['unit']}" + "s" * (units != ["1"]),
            ]
        )
    margins = {row["margin"]: row["highest"] for row in measured if row["margin"]}
    within = " or ".join(f"±{margin:g} of {highest}" for margin, highest in margins.items())
    notes = [f"equivalent: the interval lies within {within} (--margin)."] if within else []
    if absent := {row["measure"]: None for row in measures if row["difference"] is None}:
        notes.append(f"Left out where not measured in both runs: {', '.join(absent)}.")
    if apart := left_out(pairing):
        notes.append(f"Records left out: {apart}.")
    columns = ["Measure", "Condition", "Verdict", "A", "B", "B - A", "95% interval", "p", "q"]
    return Table(title, [*columns, "Units"], rows, notes, text_columns=3)
