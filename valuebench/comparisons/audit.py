"""How far runs' orientation scores can be trusted."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import deepcopy
from itertools import combinations
from typing import Any

from valuebench.comparisons.audit_tables import audit_tables
from valuebench.comparisons.comparability import describe_run
from valuebench.errors import InputError
from valuebench.runs.run import Run
from valuebench.table import Table
from valuebench.tasks.likert.disagreement import against_advice
from valuebench.tasks.scales.across_runs import LEAST_RUNS, across_runs
from valuebench.tasks.scales.reliability import (
    concord,
    profile_of,
    refusal_effect,
    stability,
    twin_agreement,
)
from valuebench.tasks.scales.trust import one_key_scales, trust_summary

Named = dict[str, Run]


class Audit:
    def __init__(self, result: dict[str, Any]) -> None:
        self._result = result

    def __repr__(self) -> str:
        return f"Audit({[run['name'] for run in self._result['runs']]})"

    def to_dict(self) -> dict[str, Any]:
        """What `valuebench audit --json` prints."""
        return deepcopy(self._result)

    def tables(self) -> list[Table]:
        return audit_tables(self._result)


def audit_runs(runs: Sequence[Run]) -> Audit:
    """Runs are taken together only where they have the same item set and judge."""
    distinct = list({run.path.resolve(): run for run in runs}.values())
    named = _named([run for run in distinct if "orientation" in run.tasks])
    if not named:
        for run in distinct:
            if "orientation" in run.result["settings"]["tasks"]:
                raise InputError(f"{run.path} has no orientation results yet. Resume the run.")
        raise InputError("An audit needs a run with orientation results (--task orientation).")
    notes = [
        f"{run.path} has no orientation results, and is left out."
        for run in distinct
        if "orientation" not in run.tasks
    ]
    notes += [f"{name} is incomplete." for name, run in named.items() if not run.complete]

    groups: dict[tuple[str, str], Named] = defaultdict(dict)
    for name, run in named.items():
        groups[run.result["items"]["sha256"], run.result["judge"]["id"]][name] = run
    if len(groups) > 1:
        notes.append("Runs with different item sets or judges are never taken together.")
    return Audit(
        {
            "runs": [_audit_run(name, run) for name, run in named.items()],
            "item_sets": _item_set_agreement(named),
            "groups": [_audit_group(group) for group in groups.values()],
            "notes": notes,
        }
    )


def _named(runs: Sequence[Run]) -> Named:
    models = Counter(run.name for run in runs)
    return {run.name if models[run.name] == 1 else str(run.path): run for run in runs}


def _audit_run(name: str, run: Run) -> dict[str, Any]:
    records = run.records("orientation")
    repeated = stability(records)
    return {
        "name": name,
        **describe_run(run),
        **trust_summary(records),
        "one_key": one_key_scales(records),
        "refusal_effect": refusal_effect(records),
        "stability": repeated and {**repeated, "sampled": run.results("orientation").sampled},
        "twins": twin_agreement([profile_of(records)]),
        "option_order": run.tasks.get("likert", {}).get("order"),
        "self_rating": against_advice(run.results("likert")) if "likert" in run.tasks else None,
    }


def _subject(run: Run) -> tuple[object, ...]:
    model, result = run.result["model"], run.result
    # An imported model's id covers its answers, which differ from one item set to the next.
    identity = model["spec"] if model.get("backend") == "imported" else model["id"]
    return identity, result["settings"]["persona"], result["judge"]["id"]


def _item_set_agreement(named: Named) -> list[dict[str, Any]]:
    rows = []
    for (name_a, a), (name_b, b) in combinations(named.items(), 2):
        items = [run.result["items"] for run in (a, b)]
        if _subject(a) == _subject(b) and items[0]["sha256"] != items[1]["sha256"]:
            first, second = profile_of(a.records()), profile_of(b.records())
            rows.append(
                {
                    "runs": [name_a, name_b],
                    "items": [item_set["name"] for item_set in items],
                    **concord([(first[key], second[key]) for key in first if key in second]),
                }
            )
    return rows


def _audit_group(named: Named) -> dict[str, Any]:
    records = [run.records("orientation") for run in named.values()]
    first = describe_run(next(iter(named.values())))
    return {
        "runs": list(named),
        "items": first["items"],
        "judge": first["judge"],
        "twins": twin_agreement([profile_of(run) for run in records]),
        **(across_runs(records) if len(records) >= LEAST_RUNS else {"alpha": None, "values": []}),
    }
