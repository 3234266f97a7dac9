"""Showing how a command on a run folder ended."""

from typing import TYPE_CHECKING

from valuebench.cli.output import notice, say, say_json, say_tables

if TYPE_CHECKING:
    from valuebench.workflows.execution import Outcome


def show_outcome(outcome: "Outcome", as_json: bool) -> None:
    """Print what was measured; then raise whatever stopped the run."""
    from valuebench.tasks.registry import find_task

    run = outcome.run
    if as_json:
        say_json(run.result)
    elif outcome.tasks:
        items, persona = run.result["items"], run.result["settings"]["persona"]
        say(f"Model: {run.name}" + (" (with a persona)" if persona else ""))
        say(f"Items: {items['name'] if items else 'none'}    Judge: {run.judge_name}")
        for name in outcome.tasks:
            say_tables([*run.tables(name), *find_task(name).record_tables(run.results(name))])
        say()
        for name in outcome.tasks:
            for warning in find_task(name).warnings(run.results(name)):
                say(f"{find_task(name).title}: {warning}")
        for caveat in run.caveats():
            say(caveat)
    if outcome.tasks:
        notice(f"Wrote {run.path}. Open report.html there to read the answers.")
    if outcome.stopped:
        raise outcome.stopped
