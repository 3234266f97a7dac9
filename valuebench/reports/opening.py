"""A run opens with a few sentences on what it found, and its report with how far to trust it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from valuebench.framework.built_in import in_order
from valuebench.framework.registry import find_task
from valuebench.framework.task import Scale
from valuebench.kits.scales.across_runs import are_rated_items
from valuebench.kits.scales.trust import trust_summary
from valuebench.prose import listing_of
from valuebench.reports.extremes import extremes, firm_scores
from valuebench.reports.findings import Said, sentences_on
from valuebench.reports.leaderboard.boards import Member, boards, conditions
from valuebench.reports.leaderboard.entries import judge_trained_on, own_entries
from valuebench.reports.leaderboard.folder import published_entries
from valuebench.reports.leaderboard.peers import Peers, peers
from valuebench.reports.leaderboard.schema import BoardEntry
from valuebench.reports.leaderboard.views import BoardView
from valuebench.reports.series import Series, as_series
from valuebench.runs.run import Run

_SAMPLE = "Only some of the questions were asked, so it has no peers."
_UNWORDED = "Its figures are in the tables."


def _of_run(entry: BoardEntry | None, name: str) -> tuple[list[str], str]:
    """Gives the sentences on the run alone, and the condition under which they hold."""
    task = find_task(name)
    if entry is None:
        return [_UNWORDED], ""
    [view] = map(BoardView, boards([entry], name))
    if view.grids:
        is_one_of_many = view.grids[1:] and task.leaderboard.ranked
        condition = f"Condition: {view.grids[0].condition}." if is_one_of_many else ""
        return view.of_figures() or [_UNWORDED], condition
    [member], scale = view.board.members, task.scale or Scale()
    is_fixed = None not in (scale.lowest, scale.highest) and not member.result.relative
    middle = sum(view.overlay.axis) / 2 if is_fixed else None
    said = sentences_on(member.result.model_dump(), member.label, middle)
    if member.habit:  # That matters more than its scores in the other inventories.
        said[2:] = [f"It {member.habit}, so its scores may show that habit and no value."]
    return said, ""


def _departures(entry: BoardEntry, name: str, summary: Mapping[str, Any]) -> str:
    """Says how a run differs from the models that its task knows of, which had the defaults."""
    found = list(conditions(entry, name).unusual)
    if entry.tasks[name].settings.left_temperature_to_server:
        found.append("the server's own temperature")
    if asked := sum(summary.get("reading", {}).get(step, 0) for step in ("follow_up", "reader")):
        found.append(f"a further question to read {asked:,} of its replies")
    return f"Unlike them, it was measured with {listing_of(found)}." if found else ""


def findings(one: Series, own: Mapping[str, BoardEntry], beside: Sequence[Peers]) -> list[Said]:
    """Gives three or four sentences for each task, a line each."""
    found = []
    for name in in_order(one.tasks):
        said, condition = _of_run(own.get(name), name)
        if name in own and not Member("", own[name], own[name].tasks[name]).why_apart:
            if one.run.is_partial(name):
                said.append(_SAMPLE)
            elif standing := find_task(name).leaderboard.beside_peers(one.tasks[name]):
                said += standing
                condition = _departures(own[name], name, one.tasks[name])
            else:
                sentences = (its.sentences.get(one.position) for its in beside if its.task == name)
                said += filter(None, sentences)
        found.append(Said(find_task(name).title, "\n".join(said), condition))
    return found


def findings_of(run: Run, tasks: Iterable[str]) -> list[Said]:
    """Gives what the run's own report opens with, for these of its tasks."""
    one = replace(as_series([run])[0], tasks={name: run.tasks[name] for name in tasks})
    own = own_entries(one)
    return findings(one, own, list(peers([one], [own], published_entries())))


def opening(one: Series, own: Mapping[str, BoardEntry], beside: Sequence[Peers]) -> dict[str, Any]:
    """Gives what report/summary.html says of every task, and in more detail of the main one."""
    run = one.run
    names, main = in_order(run.tasks), run.main_task
    warnings = [
        f"{find_task(name).title}: {warning}" if len(names) > 1 else warning
        for name in names
        for warning in find_task(name).warnings(run.results(name))
    ]
    if trained := judge_trained_on(run, main):
        warnings.append(
            f"The judge was trained on these very answers in {len(trained)} inventories."
        )
    # Only scores on a fixed range can be ordered across inventories.
    scale = find_task(main).scale or Scale()
    scores = [] if None in (scale.lowest, scale.highest) else run.tasks[main]["scores"]
    if main in own and own[main].tasks[main].relative:  # Its plain scores mostly show a habit.
        scores = []
    firm = firm_scores(scores, sampled=run.is_partial(main))
    return {
        "findings": findings(one, own, beside),
        "warnings": warnings,
        "scale": scale,
        "firm": firm,
        "left_out": len(scores) - len(firm),
        "extremes": extremes(firm),
        "trust": trust_summary(run.records())
        if scores and are_rated_items(run.records())
        else None,
    }
