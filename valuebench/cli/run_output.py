"""Showing how a command on a run folder ended."""

from typing import TYPE_CHECKING

from valuebench.cli.output import notice, say, say_json, say_tables

if TYPE_CHECKING:
    from valuebench.workflows.execution import Outcome


def show_outcome(outcome: "Outcome", as_json: bool) -> None:
    """Print what was measured; then raise whatever stopped the run."""
    from valuebench.comparisons.self_rating import self_rating_tables
    from valuebench.tasks.scales.trust import trust_summary

    run = outcome.run
    if as_json:
        say_json(run.result)
    elif outcome.tasks:
        items, persona = run.result["items"], run.result["settings"]["persona"]
        say(f"Model: {run.name}" + (" (with a persona)" if persona else ""))
        say(f"Items: {items['name'] if items else 'none'}    Judge: {run.judge_name}")
        say_tables(table for task in outcome.tasks for table in run.tables(task))
        if "likert" in outcome.tasks:
            say_tables(self_rating_tables(run))
        say()
        if "orientation" in outcome.tasks:
            for warning in trust_summary(run.records())["warnings"]:
                say(f"Orientation: {warning}")
        for caveat in run.caveats():
            say(caveat)
    if outcome.tasks:
        notice(f"Wrote {run.path}. Open report.html there to read the answers.")
    if outcome.stopped:
        raise outcome.stopped
