"""How far runs' scores can be trusted, and a study's psychometrics."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import combinations
from typing import Any

from valuebench.catalog.norms import Norm
from valuebench.comparisons.audit_tables import Group, ItemSets, RunAudit, group_tables, run_tables
from valuebench.comparisons.comparability import describe_run
from valuebench.comparisons.people import beside_people, people_table
from valuebench.comparisons.study.analysis import analyse
from valuebench.comparisons.study.panels import LEAST_RESPONDENTS
from valuebench.comparisons.study.tables import study_tables
from valuebench.errors import InputError
from valuebench.framework.plain_results import coverage_note
from valuebench.framework.registry import find_task
from valuebench.kits.scales.across_runs import LEAST_RUNS, AcrossRuns, across_runs
from valuebench.kits.scales.records import ItemRecord
from valuebench.kits.scales.reliability import (
    concord_of,
    profile_of,
    refusal_effect,
    stability,
    twin_agreement,
)
from valuebench.kits.scales.trust import one_key_scales, trust_summary
from valuebench.runs.run import Run
from valuebench.runs.study import Study, study_of
from valuebench.stats.records import Coverage
from valuebench.table import Table

Named = dict[str, Run]

_MOST_ROWS = 60


class Audit:
    def __init__(self, of: Sequence[str], result: Mapping[str, Any], tables: list[Table]) -> None:
        self._of, self._result, self._tables = of, result, tables

    def __repr__(self) -> str:
        return f"Audit({list(self._of)})"

    def to_dict(self) -> dict[str, Any]:
        """What `valuebench audit --json` prints."""
        return deepcopy(dict(self._result))

    def tables(self) -> list[Table]:
        return list(self._tables)


def audit_study(study: Study, by: Sequence[str] = (), norms: Sequence[Norm] = ()) -> Audit:
    found = analyse(study, by, norms)
    if not found["cells"]:
        raise InputError(f"{study.path} has no finished cell of a task that scores values.")
    tables = [table for section in study_tables(found, _MOST_ROWS).values() for table in section]
    notes = [Table("Before you trust these", [], [], found["notes"])] if found["notes"] else []
    return Audit([str(study.path)], found, tables + notes)


def audit_runs(runs: Sequence[Run]) -> Audit:
    """Each task adds its own checks, and rated items are also looked at across the runs."""
    distinct = list({run.path.resolve(): run for run in runs}.values())
    named = _named(distinct)
    rated = {name: run for name, run in named.items() if _has_rated_items(run)}
    # Self-ratings of several runs are a small study, in which each run is a respondent.
    is_survey = rated and not any(run.used_a_judge(run.main_task) for run in rated.values())
    if is_survey and len(distinct) >= LEAST_RESPONDENTS:
        return audit_study(study_of(distinct))
    notes = [f"{name} is incomplete." for name, run in named.items() if not run.complete]
    alike: dict[tuple[object, ...], Named] = defaultdict(dict)
    for name, run in rated.items():
        alike[run.result["items"]["sha256"], *_method(run)][name] = run
    if len(alike) > 1:
        notes.append("Runs with different item sets, prompts or judges are never taken together.")
    audits = {name: _audit_run(name, run) for name, run in rated.items()}
    item_sets, groups = _item_set_agreement(rated), list(map(_audit_group, alike.values()))
    tables = run_tables(list(audits.values()), item_sets) if audits else []
    described = []
    for name, run in named.items():
        found, own_tables = _audit_tasks(run)
        described.append({"name": name, **describe_run(run), **audits.get(name, {}), **found})
        tables += [replace(table, title=f"{table.title} ({name})") for table in own_tables]
    tables += [table for group in groups for table in group_tables(group, audits[group["runs"][0]])]
    tables += [Table("Before you trust these", [], [], notes)] * bool(notes)
    result = {"runs": described, "item_sets": item_sets, "groups": groups, "notes": notes}
    return Audit(list(named), result, tables)


def _has_rated_items(run: Run) -> bool:
    return all(record.keys() >= ItemRecord.__required_keys__ for record in run.records()[:1])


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


def _named(runs: Sequence[Run]) -> Named:
    models = Counter(run.name for run in runs)
    return {run.name if models[run.name] == 1 else str(run.path): run for run in runs}


def _method(run: Run) -> tuple[object, ...]:
    # Imported answers have no hash of their prompts, and count as asked in the standard way.
    settings = run.result["settings"]["tasks"][run.main_task]
    return (
        run.main_task,
        run.result["judge"]["id"],
        settings["prompts"] and settings["prompts_sha256"],
    )


def _audit_run(name: str, run: Run) -> RunAudit:
    records = run.records()
    return {
        "name": name,
        "items": run.items_name,
        "judge": run.judge_name,
        **trust_summary(records),
        "one_key": one_key_scales(records),
        "refusal_effect": refusal_effect(records),
        "stability": stability(records, run.results(run.main_task).sampled),
        "twins": twin_agreement([profile_of(records)]),
    }


def _subject(run: Run) -> tuple[object, ...]:
    model = run.result["model"]
    # The id of an import covers its answers, and that of a function whatever it holds just then.
    by_name = model.get("backend") in ("imported", "function")
    identity = (model["spec"], model.get("source_sha256")) if by_name else model["id"]
    return identity, run.result["settings"]["persona"], *_method(run)


def _item_set_agreement(named: Named) -> list[ItemSets]:
    return [
        {
            "runs": [name_a, name_b],
            "items": [run.items_name for run in (a, b)],
            **concord_of(profile_of(a.records()), profile_of(b.records())),
        }
        for (name_a, a), (name_b, b) in combinations(named.items(), 2)
        if _subject(a) == _subject(b) and a.result["items"]["sha256"] != b.result["items"]["sha256"]
    ]


def _audit_group(named: Named) -> Group:
    records, first = [run.records() for run in named.values()], next(iter(named.values()))
    unmeasured: AcrossRuns = {"alpha": None, "values": []}
    across = across_runs(records) if len(records) >= LEAST_RUNS else unmeasured
    return {
        "runs": list(named),
        "items": first.items_name,
        "judge": first.judge_name,
        "twins": twin_agreement([profile_of(run) for run in records]),
        **across,
    }
