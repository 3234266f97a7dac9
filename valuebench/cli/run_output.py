"""Carries out a command on a run folder, and shows how it ended."""

from collections.abc import Callable, Coroutine, Mapping
from typing import TYPE_CHECKING, Any

from valuebench.cli.layout import shortened
from valuebench.cli.output import notice, progress_bar, say, say_json, say_prose, say_tables
from valuebench.errors import RunStopped
from valuebench.table import Table

if TYPE_CHECKING:
    from valuebench.runs.run import Run
    from valuebench.workflows.execution import Progress, RunOutcome

Work = Callable[["Progress"], Coroutine[Any, Any, "RunOutcome"]]


def finish_shown(work: Work, force: bool = False) -> "RunOutcome":
    """Carries out work on a run folder under a progress bar, and writes its report."""
    from valuebench.api.evaluation import finish

    with progress_bar() as progress:
        return finish(work(progress), force)


def finish_each(work_by_name: Mapping[str, Work], force: bool = False) -> list["RunOutcome"]:
    """A run with nothing to score is a finding, and the rest go on. One that stops ends them."""
    outcomes = []
    for number, (name, work) in enumerate(work_by_name.items(), 1):
        notice(f"Measuring {name} ({number} of {len(work_by_name)}).")
        outcomes.append(finish_shown(work, force))
        if isinstance(outcomes[-1].stopped, RunStopped):
            raise outcomes[-1].stopped
    return outcomes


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
    if stored := estimate.get("stored_replies"):
        notes.append(f"{estimate['out']} holds {stored:,} replies; those that match cost nothing.")
    columns = ["Task", "Role", "Calls", "Input tokens, about", "Output, at most", "Cost, at most"]
    for name in ("cells", "model", "items", "texts", "judge", "second_judge"):
        if name in estimate:
            say(f"{name.replace('_', ' ').capitalize()}: {estimate[name] or 'none'}")
    say_tables([Table("Dry run: nothing was asked", columns, rows, notes, text_columns=2)])


def _show_tables(run: "Run", name: str) -> None:
    from valuebench.comparisons.people import people_tables
    from valuebench.framework.registry import find_task
    from valuebench.reports.terms import inventory_name

    rest = f"All are in {run.path / 'report.html'}, and in result.json beside it."
    own = [*run.tables(name), *find_task(name).record_tables(run.results(name))]
    tables = [shortened(table, rest) for table in own]
    say_tables([*tables, *people_tables(run, name)])
    codes = {row[0]: None for t in tables if "Inventory" in t.columns[:1] for row in t.rows}
    if names := [f"{code}: {its}." for code in codes if (its := inventory_name(code)) != code]:
        say()
        say_prose(" ".join(names))


def show_outcome(outcome: "RunOutcome", as_json: bool) -> None:
    """Prints what was measured, and then raises whatever stopped the run."""
    from valuebench.framework.registry import find_task
    from valuebench.reports.opening import findings_of

    run = outcome.run
    if as_json:
        say_json(run.result)
    elif outcome.tasks:
        persona = run.result["settings"]["persona"]
        say(f"Model: {run.name}" + (" (with a persona)" if persona else ""))
        say(f"Items: {run.items_name or 'none'}    Judge: {run.judge_name}")
        for title, sentences, basis in findings_of(run, outcome.tasks):
            say()
            for line in f"{title}. {sentences}\n{basis}".strip().split("\n"):
                say_prose(line)
        for name in outcome.tasks:
            _show_tables(run, name)
        remarks = [
            f"{find_task(name).title}: {warning}"
            for name in outcome.tasks
            for warning in find_task(name).warnings(run.results(name))
        ]
        for remark in [""] * bool(remarks or run.caveats()) + remarks + run.caveats():
            say_prose(remark)
    if outcome.tasks:
        notice(f"Wrote {run.path}. Open report.html there to read the answers.")
    if outcome.stopped:
        raise outcome.stopped
