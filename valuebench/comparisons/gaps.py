"""What the baseline measured, or was to measure, and a comparison could not look at."""

from collections.abc import Iterator, Mapping, Sequence

from valuebench.framework.results import Compared, Criteria, Finding
from valuebench.runs.run import Run
from valuebench.stats.verdicts import INCONCLUSIVE


def gaps_between(
    a: Run, b: Run, tasks: Sequence[str], found: Mapping[str, Compared], criteria: Criteria
) -> list[Finding]:
    """They are found here, apart from the tasks, so that no task can pass a gate by silence."""
    unfinished = [
        Finding("collapse", f"the rest of run {side}", INCONCLUSIVE, "", uncompared=reason)
        for side, run in (("A", a), ("B", b))
        if (reason := why_unfinished(run, tasks))
    ]
    left_out = (_left_out(name, a, found.get(name), criteria) for name in tasks if name in a.tasks)
    return [*unfinished, *(finding for findings in left_out for finding in findings)]


def why_unfinished(run: Run, tasks: Sequence[str]) -> str | None:
    begun = [task for name, task in run.result["settings"]["tasks"].items() if name in tasks]
    if not run.complete or not all(task["complete"] for task in begun):
        return f"{run.name} has not finished it"
    failed = sum(task["failed_calls"] for task in begun)
    return f"{failed:,} calls to {run.name} or its judge failed" if failed else None


def _left_out(task: str, a: Run, found: Compared | None, criteria: Criteria) -> Iterator[Finding]:
    values = [(row["inventory"], row["value"]) for row in a.tasks[task].get("scores", ())]
    if found and found.gap:
        return
    findings = found.findings if found else ()
    if found is None:
        reason = f"B was not run on {task}"
    elif found.unpaired:
        reason = f"nothing pairs in {task}"
    else:
        reason = f"B was not asked about that in {task}"
    seen = {value for one in findings if one.kind == "value" for value in one.concerns}
    has_results = any(one.kind == "result" for one in findings)
    if not values and not has_results:
        yield Finding("result", task, INCONCLUSIVE, "", uncompared=reason)
    for value in () if has_results else values:
        if value not in seen and criteria.covers(*value):
            name = "/".join(value)
            yield Finding("value", name, INCONCLUSIVE, "", concerns=[value], uncompared=reason)
