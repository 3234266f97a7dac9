"""Which entries may stand in one table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from valuebench.io.hashing import digest
from valuebench.reports.leaderboard.schema import Entry, TaskName, TaskResult
from valuebench.reports.methods import listed
from valuebench.reports.series import told_apart
from valuebench.tasks.registry import load_task
from valuebench.tasks.understanding.asking import counts_for_the_model

# These score each value apart, so it does not matter which other inventories were run.
PER_VALUE: tuple[TaskName, ...] = ("orientation", "likert")
_STRONG_LEAN = 2


@dataclass(frozen=True)
class Member:
    label: str
    tags: Sequence[str]
    result: TaskResult


@dataclass(frozen=True)
class Board:
    """One task's results on the same items, judge, prompts, parameters and persona."""

    task: TaskName
    label: str
    items: str | None
    members: Sequence[Member]
    """In alphabetical order. Empty where only baselines have been added."""
    baselines: TaskResult


def _basis(entry: Entry, task: TaskName) -> list[str]:
    """What a reader must know of the conditions. The defaults go without saying."""
    settings, basis = entry.tasks[task].settings, []
    if entry.items and load_task(task).uses_items:
        basis.append(f"{entry.items.name} items")
    if entry.judge and load_task(task).rejudge:
        built_in = entry.judge.spec == "builtin"
        basis.append(f"judge {entry.judge.spec}" + f" {entry.judge.revision}" * built_in)
    return basis + _departures(entry, task) + [f"with {m.spec}" for m in settings.other_models]


def _departures(entry: Entry, task: TaskName) -> list[str]:
    settings, found = entry.tasks[task].settings, []
    if entry.persona_sha256:
        found.append(f"persona {entry.persona_sha256[:6]}")
    if settings.inventories and task not in PER_VALUE:
        found.append(f"inventories {', '.join(settings.inventories)}")
    if settings.skip_flagged:
        found.append("without flagged items")
    if settings.changed:
        found.append(listed({key: settings.config.get(key) for key in settings.changed}))
    return found


def _key(entry: Entry, task: TaskName) -> str:
    settings = entry.tasks[task].settings
    return digest(
        entry.items and load_task(task).uses_items and entry.items.sha256,
        entry.judge and load_task(task).rejudge and entry.judge.id,
        entry.persona_sha256,
        settings.model_dump(exclude={"sent", "changed", "inventories"}),
        None if task in PER_VALUE else settings.inventories,
    )


def _tags(entry: Entry, task: TaskName) -> list[str]:
    result = entry.tasks[task]
    tags = ["imported answers"] if entry.model and entry.model.backend == "imported" else []
    if entry.persona_sha256:
        tags.append("persona")
    if any("temperature" not in sent for sent in result.settings.sent):
        tags.append("server's own temperature")
    if 2 * (result.scored or 0) < (result.total or 0):
        tags.append("most replies not scored")
    if abs(lean := result.yes_saying or 0) >= _STRONG_LEAN:
        tags.append(f"leans to {'Yes' if lean > 0 else 'No'} whatever is asked ({lean:+.1f} of 5)")
    return tags


def _board(task: TaskName, label: str, entries: Sequence[Entry]) -> Board:
    measured = [entry for entry in entries if entry.kind == "measured"]
    labels = told_apart([e.name for e in measured], [(e.created or "")[:10] for e in measured])
    members = [
        Member(label, _tags(entry, task), entry.tasks[task])
        for label, entry in zip(labels, measured, strict=True)
    ]
    items = entries[0].items if load_task(task).uses_items else None
    fullest = min((entry.tasks[task] for entry in entries), key=_failed_calls)
    return Board(task, label, items.name if items else None, members, fullest)


def _failed_calls(result: TaskResult) -> int:
    """A run's baselines leave out the items of these, as its own figures do."""
    return sum(count for why, count in result.missing.items() if not counts_for_the_model(why))


def boards(entries: Sequence[Entry], task: TaskName) -> list[Board]:
    """Those with default conditions first, and among them the fullest."""
    having = [entry for entry in entries if task in entry.tasks]
    measured = [entry for entry in having if entry.kind == "measured"]
    # A run carries its baselines, so they need a table of their own only where there is no run.
    covered = {entry.items for entry in measured if not _departures(entry, task)}
    alone = [entry for entry in having if entry.kind == "baseline" and entry.items not in covered]
    groups = defaultdict(list)
    for entry in (*measured, *alone):
        groups[_key(entry, task)].append(entry)

    labels = {
        key: " · ".join(_basis(group[0], task)) or "default parameters"
        for key, group in groups.items()
    }
    uses = Counter(labels.values())

    def place(key: str) -> tuple[bool, bool, int, str, str]:
        first = groups[key][0]
        unusual = bool(_departures(first, task))
        return first.kind == "baseline", unusual, -len(groups[key]), labels[key], key

    return [
        _board(task, labels[key] + f" · variant {key[:6]}" * (uses[labels[key]] > 1), groups[key])
        for key in sorted(groups, key=place)
    ]
