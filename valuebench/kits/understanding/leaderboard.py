"""The understanding tasks on a leaderboard, where models stand among baselines."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from valuebench.catalog.items import ItemSet
from valuebench.framework.context import Context
from valuebench.framework.listing import (
    ALL,
    BaselineRow,
    ListedFigures,
    Listing,
    Measure,
    Statistic,
    row,
)
from valuebench.framework.registry import load_configs
from valuebench.framework.results import Results
from valuebench.judges.base import MAX_RATING
from valuebench.kits.understanding.linking import RANKS
from valuebench.table import number

_DEFINITIONS = {True: "with definitions", False: "names only", None: ALL}
_OF_TEN = partial(Measure, most=MAX_RATING, write=partial(number, digits=1))
_MEASURES = {
    "balanced_accuracy": Measure("Balanced accuracy, %"),
    "auc": Measure("AUC, %"),
    "mcc": Measure("MCC", least=-1, write=number),
    "precision": Measure("Precision, %"),
    "recall": Measure("Recall, %"),
    "f1": Measure("F1, %"),
    **{f"top_{k}": Measure(f"Top-{k}, %") for k in RANKS},
    **{f"hits_{k}": Measure(f"Hits@{k}, %") for k in RANKS},
    "consistency": _OF_TEN("Consistency, of 10"),
    "informativeness": _OF_TEN("Informativeness, of 10"),
}


def _estimates(source: Mapping[str, Any]) -> dict[str, Statistic]:
    intervals = source["intervals"]
    found = {name: (source[name], intervals[name]) for name in _MEASURES if name in source}
    for field, name in (("top_k", "top"), ("hits", "hits")):
        for k in RANKS if field in source else ():
            found[f"{name}_{k}"] = source[field][k], intervals[field][k]
    return {
        name: Statistic(value=value, low=ends and ends[0], high=ends and ends[1])
        for name, (value, ends) in found.items()
    }


def _baseline(found: Mapping[str, Any]) -> BaselineRow:
    # What needs a judge does not apply to a baseline, which is not the same as missing.
    measures = {name: one for name, one in _estimates(found).items() if one.value is not None}
    condition = _DEFINITIONS[found.get("definitions")]
    return BaselineRow(name=found["name"], condition=condition, measures=measures)


def condition_name(condition: Mapping[str, Any]) -> str:
    return f"{condition['prompt']}, {_DEFINITIONS[condition['definitions']]}"


def _figures(results: Results) -> ListedFigures:
    summary = results.summary
    rules = list(map(_baseline, summary["baselines"]))
    if "conditions" not in summary:
        rows = [row(ALL, _estimates(summary), summary)]
        return {"rows": rows, "baselines": rules, "judged": summary["judged"]}
    rows = [row(condition_name(one), _estimates(one), one) for one in summary["conditions"]]
    return {"rows": rows, "baselines": rules}


def without_subject(
    task: str, items: ItemSet, inventories: list[str] | None = None
) -> Context[Any]:
    """Baselines ask no model, so they need only the items and the default parameters."""
    nobody: Any = None
    return Context(load_configs([task], [], {})[task], nobody, nobody, nobody, items, inventories)


def among_baselines(
    task: str, baselines: Callable[[Context[Any]], Any], finding: str, *, core: bool = True
) -> Listing:
    def alone(items: ItemSet) -> list[BaselineRow]:
        return list(map(_baseline, baselines(without_subject(task, items))))

    note = "Baselines are simple rules that need no model. An unreadable reply counts as wrong."
    return Listing(
        _figures, _MEASURES, note, finding, ranked=True, baselines=alone, core_by_default=core
    )
