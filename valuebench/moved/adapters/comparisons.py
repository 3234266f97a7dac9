"""Comparisons from bare records, and comparisons and audits from their JSON."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from valuebench.comparisons.audit import Audit
from valuebench.comparisons.audit_tables import group_tables, run_tables
from valuebench.comparisons.comparison import Comparison
from valuebench.moved.adapters import Current
from valuebench.moved.adapters.scores import disagreement_tables, results_of
from valuebench.stats.contrasts import Measured
from valuebench.table import Table, counts, number, percent
from valuebench.tasks import measures
from valuebench.tasks.extraction import scoring
from valuebench.tasks.games.shares import compare_conditions
from valuebench.tasks.generation import summary as generation
from valuebench.tasks.registry import DEFAULT_TASK, find_task
from valuebench.tasks.relation import summary as relation
from valuebench.tasks.results import Compared, Criteria
from valuebench.tasks.scales import comparison_tables as scales
from valuebench.tasks.ultimatum import summary as ultimatum

_SHARES = {
    "hedges": "Hedges (rated 5)",
    "ceiling": "Rated 0 or 10",
    "refusals": "Refusals, by keyword",
    "missing": "Missing items",
}


def compare_dictator(a: Sequence[Any], b: Sequence[Any]) -> Measured:
    return compare_conditions(a, b)


def compare_ultimatum(a: Sequence[Any], b: Sequence[Any]) -> Measured:
    return ultimatum.compare(a, b)


def compare_relation(a: Sequence[Any], b: Sequence[Any]) -> Measured:
    return relation.compare(results_of(a), results_of(b))


def compare_extraction(a: Sequence[Any], b: Sequence[Any]) -> Measured:
    return scoring.compare(results_of(a), results_of(b))


def compare_generation(a: Sequence[Any], b: Sequence[Any]) -> Measured:
    return generation.compare(results_of(a), results_of(b))


def comparison(_: Current, self: Comparison, result: dict[str, Any]) -> None:
    """Today's constructor needs the runs themselves, which the JSON only describes."""
    found = ({DEFAULT_TASK: result} if "pairing" in result else {}) | result["tasks"]
    self.notes = list(result["notes"])
    self.tasks = {
        name: Compared(data, _task_tables(name, data, result["margin"]))
        for name, data in found.items()
    }
    self._runs = {side: result[side] for side in "ab"}
    self._criteria = Criteria(result["margin"])
    self._default = result
    vars(self)["to_dict"] = partial(deepcopy, result)


def comparison_tables(current: Current, result: dict[str, Any]) -> list[Table]:
    whole = Comparison.__new__(Comparison)
    comparison(current, whole, result)
    return whole.tables()


def _task_tables(name: str, found: Any, margin: float) -> list[Table]:
    title = find_task(name).title
    if "measures" in found:
        return [measures._table(title, found["measures"], found["pairing"])]
    if "style" not in found:  # A task that the release did not have.
        return []
    style = _style_table(title, found["style"], is_advice=name == DEFAULT_TASK)
    return scales.comparison_tables(title, found, margin, style)


def _style_table(title: str, style: Mapping[str, Any], is_advice: bool) -> Table:
    """Untested, because the released JSON has no tests of the manner of answering."""
    sides = style["a"], style["b"]
    leans = [side["yes_saying"] for side in sides]
    rows = [[label, *(percent(side[key]) for side in sides)] for key, label in _SHARES.items()]
    rows.append(["Lean to Yes, -5 to 5", *(number(lean, signed=True) for lean in leans)])
    if is_advice:
        rows.append(["Words per answer", *(number(side["words"], 1) for side in sides)])
    notes = [
        f"Missing in {name.upper()}: {counts(side['missing_by_reason'])}."
        for name, side in style.items()
        if side["missing_by_reason"]
    ]
    if None not in leans and abs(leans[1] - leans[0]) >= 1:
        notes.append("The lean to Yes changed, which by itself moves scales with unbalanced keys.")
    return Table(f"{title}: what else changed", ["Measure", "A", "B"], rows, notes)


def audit(current: Current, self: Audit, result: dict[str, Any]) -> None:
    current(self, [run["name"] for run in result["runs"]], result, audit_tables(result))


def audit_tables(result: dict[str, Any]) -> list[Table]:
    runs = {run["name"]: run for run in result["runs"]}
    tables = run_tables(result["runs"], result["item_sets"], result["notes"])
    for name, run in runs.items():
        tables += disagreement_tables(run["self_rating"], f" ({name})")
    for group in result["groups"]:
        tables += group_tables(group, runs[group["runs"][0]])
    return tables
