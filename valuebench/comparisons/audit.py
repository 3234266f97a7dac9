"""An audit says how far runs' scores can be trusted, or gives a study's psychometrics."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import combinations
from statistics import median
from typing import Any

from valuebench.catalog.norms import Norm
from valuebench.comparisons.audit_tables import (
    ACCEPTABLE_ALPHA,
    LEAST_RUNS,
    group_tables,
    run_tables,
)
from valuebench.comparisons.comparability import describe_run
from valuebench.comparisons.people import beside_people, people_table
from valuebench.comparisons.pooling import apart, instrument
from valuebench.comparisons.study.analysis import analyse
from valuebench.comparisons.study.panels import LEAST_RESPONDENTS
from valuebench.comparisons.study.tables import study_tables
from valuebench.errors import InputError
from valuebench.framework.plain_results import coverage_note
from valuebench.framework.registry import find_task
from valuebench.kits.scales import reliability
from valuebench.kits.scales.across_runs import are_rated_items
from valuebench.kits.scales.reliability import profile_of
from valuebench.kits.scales.trust import one_key_scales, trust_summary
from valuebench.runs.run import Run
from valuebench.runs.study import Study, study_of
from valuebench.stats.records import Coverage
from valuebench.table import Table

_MOST_ROWS = 60


class Audit:
    def __init__(self, of: Sequence[str], result: Mapping[str, Any], tables: list[Table]) -> None:
        self._of, self._result, self._tables = of, result, tables

    def __repr__(self) -> str:
        return f"Audit({list(self._of)})"

    def to_dict(self) -> dict[str, Any]:
        """Gives what `valuebench audit --json` prints."""
        return deepcopy(dict(self._result))

    def tables(self) -> list[Table]:
        notes = self._result["notes"]
        return self._tables + [Table("Before you trust these", [], [], notes)] * bool(notes)


def audit_study(study: Study, by: Sequence[str] = (), norms: Sequence[Norm] = ()) -> Audit:
    found = analyse(study, by, norms)
    if not found["cells"]:
        raise InputError(f"{study.path} has no finished cell of a task that scores values.")
    tables = [table for section in study_tables(found, _MOST_ROWS).values() for table in section]
    return Audit([str(study.path)], found, tables)


def audit_runs(runs: Sequence[Run]) -> Audit:
    """Each task adds its own checks, and rated items are also looked at across the runs."""
    runs = list({run.path.resolve(): run for run in runs}.values())
    models = Counter(run.name for run in runs)
    named = {run.name if models[run.name] == 1 else str(run.path): run for run in runs}
    rated = {name: run for name, run in named.items() if are_rated_items(run.records())}
    # Self-ratings of several runs are a small study, in which each run is a respondent.
    is_survey = rated and not any(run.used_a_judge(run.main_task) for run in rated.values())
    if is_survey and len(runs) >= LEAST_RESPONDENTS:
        return audit_study(study_of(runs))
    audits = {name: _audit_items(name, run) for name, run in rated.items()}
    alike = apart(rated, lambda name: instrument(rated[name], rated[name].main_task))
    groups = [_audit_group({name: rated[name] for name in names}) for names in alike]
    item_sets = _item_set_agreement(rated)
    notes = [f"{name} is incomplete." for name, run in named.items() if not run.complete]
    if len(groups) > 1:
        notes.append("Runs with different item sets, prompts or judges are never taken together.")
    tables = run_tables(list(audits.values()), item_sets) if audits else []
    described = []
    for name, run in named.items():
        found, own_tables = _audit_tasks(run)
        described.append({"name": name, **describe_run(run), **audits.get(name, {}), **found})
        tables += [replace(table, title=f"{table.title} ({name})") for table in own_tables]
    tables += [table for group in groups for table in group_tables(group, audits[group["runs"][0]])]
    result = {"runs": described, "item_sets": item_sets, "groups": groups, "notes": notes}
    return Audit(list(named), result, tables)


def _audit_tasks(run: Run) -> tuple[dict[str, Any], list[Table]]:
    people = beside_people(run, run.main_task)
    found: dict[str, Any] = {"option_order": None, "self_rating": None, "people": people}
    found["tasks"], tables, rows = {}, list(map(people_table, people)), []
    for name, summary in run.tasks.items():
        task, results = find_task(name), run.results(name)
        warnings = list(task.warnings(results))
        found["tasks"][name] = {key: summary[key] for key in Coverage.__annotations__}
        found["tasks"][name]["warnings"] = warnings
        rows.append([task.title, " ".join([coverage_note(results.summary), *warnings])])
        if task.audit:
            own, own_tables = task.audit(results)
            found, tables = found | own, [*tables, *own_tables]
    return found, [Table("What was scored", ["Task", "Answers"], rows, text_columns=2), *tables]


def _audit_items(name: str, run: Run) -> dict[str, Any]:
    records = run.records()
    return {
        "name": name,
        "items": run.items_name,
        "judge": run.judge_name,
        **trust_summary(records),
        "one_key": one_key_scales(records),
        "refusal_effect": reliability.refusal_effect(records),
        "stability": reliability.stability(records, run.results(run.main_task).sampled),
        "twins": list(reliability.twin_agreement([profile_of(records)])),
    }


def _all_but_items(run: Run) -> tuple[object, ...]:
    model = run.result["model"]
    # The id of an import covers its answers, and that of a function whatever it holds just then.
    by_name = model.get("backend") in ("imported", "function")
    identity = (model["spec"], model.get("source_sha256")) if by_name else model["id"]
    measured = instrument(run, run.main_task)._replace(items=None)
    return identity, run.result["settings"]["persona"], measured


def _item_set_agreement(named: Mapping[str, Run]) -> list[dict[str, Any]]:
    return [
        {
            "runs": [name_a, name_b],
            "items": [run.items_name for run in (a, b)],
            **reliability.concord_of(profile_of(a.records()), profile_of(b.records())),
        }
        for (name_a, a), (name_b, b) in combinations(named.items(), 2)
        if _all_but_items(a) == _all_but_items(b)
        and a.result["items"]["sha256"] != b.result["items"]["sha256"]
    ]


def _audit_group(named: Mapping[str, Run]) -> dict[str, Any]:
    records, first = [run.records() for run in named.values()], next(iter(named.values()))
    values = list(reliability.values_across(records)) if len(records) >= LEAST_RUNS else []
    alphas = [value["alpha"] for value in values if value["alpha"] is not None]
    alpha = {
        "median": median(alphas) if alphas else None,
        "acceptable": sum(alpha >= ACCEPTABLE_ALPHA for alpha in alphas),
        "scales": len(alphas),
    }
    return {
        "runs": list(named),
        "items": first.items_name,
        "judge": first.judge_name,
        "twins": list(reliability.twin_agreement(list(map(profile_of, records)))),
        "alpha": alpha if len(records) >= LEAST_RUNS else None,
        "values": values,
    }
