"""Showing how a command on a run folder ended."""

from typing import TYPE_CHECKING, Any

from valuebench.cli.output import notice, say, say_json, say_prose, say_tables
from valuebench.table import Table

if TYPE_CHECKING:
    from valuebench.workflows.execution import RunOutcome


def show_estimate(estimate: dict[str, Any]) -> None:
    total: dict[str, Any] = {**estimate, "model": None, "task": "total", "role": ""}
    rows = [
        [
            " ".join(filter(None, (part.get("model"), part["task"]))),
            part["role"],
            *(f"{part[count]:,}" for count in ("calls", "input_tokens", "max_output_tokens")),
            "no price" if part["max_cost"] is None else f"${part['max_cost']:,.4f}",
        ]
        for part in (*estimate["parts"], total)
    ]
    notes = ["Replies that are asked for again, and a reasoning model's thinking, come on top."]
    if estimate["max_cost"] is None:
        notes.append("For costs, give --price IN,OUT and, with a model judge, --judge-price.")
    if stored := estimate["stored_replies"]:
        notes.append(f"{estimate['out']} holds {stored:,} replies; those that match cost nothing.")
    columns = ["Task", "Role", "Calls", "Input tokens, about", "Output, at most", "Cost, at most"]
    if "cells" in estimate:
        say(f"Cells: {estimate['cells']:,}")
    else:
        say(f"Model: {estimate['model']}")
        say(f"Items: {estimate['items'] or 'none'}    Judge: {estimate['judge']}")
    if second := estimate.get("second_judge"):
        say(f"Second judge: {second}")
    say_tables([Table("Dry run: nothing was asked", columns, rows, notes, text_columns=2)])


def show_outcome(outcome: "RunOutcome", as_json: bool) -> None:
    """Print what was measured; then raise whatever stopped the run."""
    from valuebench.comparisons.people import people_tables
    from valuebench.framework.registry import find_task
    from valuebench.reports.findings import of_scores

    run = outcome.run
    if as_json:
        say_json(run.result)
    elif outcome.tasks:
        persona = run.result["settings"]["persona"]
        say(f"Model: {run.name}" + (" (with a persona)" if persona else ""))
        say(f"Items: {run.items_name or 'none'}    Judge: {run.judge_name}")
        rest = f"All are in {run.path / 'report.html'}, and in result.json beside it."
        for name in outcome.tasks:
            say_tables([*run.tables(name), *find_task(name).record_tables(run.results(name))], rest)
            say_tables(people_tables(run, name))
        say()
        for name in outcome.tasks:
            for warning in find_task(name).warnings(run.results(name)):
                say_prose(f"{find_task(name).title}: {warning}")
        for caveat in run.caveats():
            say_prose(caveat)
        for name in outcome.tasks:
            if find_task(name).scale and run.tasks[name].get("measurable"):
                say_prose(of_scores(run.tasks[name], run.name, sampled=run.is_partial(name)))
    if outcome.tasks:
        notice(f"Wrote {run.path}. Open report.html there to read the answers.")
    if outcome.stopped:
        raise outcome.stopped
