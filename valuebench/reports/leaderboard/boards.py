"""Entries stand in one table, a board, only if they were measured under the same conditions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from valuebench.catalog.errata import scores_wrongly
from valuebench.catalog.hierarchy import read_asset_rows
from valuebench.catalog.items import OPEN_1, OPEN_BANK_CAVEAT, PORTRAIT, versioned_name
from valuebench.framework.listing import Counted
from valuebench.framework.registry import find_task, is_installed, load_configs
from valuebench.io.hashing import digest
from valuebench.io.privacy import public_setting
from valuebench.reports.leaderboard.hiding import hidden_settings
from valuebench.reports.leaderboard.schema import BoardEntry, TaskResult
from valuebench.reports.methods import asks_items, listed
from valuebench.reports.series import told_apart
from valuebench.reports.shared_questions import agreeing
from valuebench.reports.terms import sentence

MOSTLY_MISSING = "most replies not scored"
_STRONG_LEAN = 2
# With less than this share of its replies read, a figure is about the odd ones that could be.
_LEAST_READ = 0.1


class Apart(NamedTuple):
    """This model is named under a table, and has no row in it."""

    name: str
    reason: str


def why_unread(counts: Counted) -> str | None:
    if (counts.scored or 0) < _LEAST_READ * (counts.total or 0):
        return f"Only {counts.scored:,} of its {counts.total:,} replies could be read."
    return None


@dataclass(frozen=True)
class Member:
    label: str
    entry: BoardEntry
    result: TaskResult

    @property
    def habit(self) -> str | None:
        """Names a habit of answering that its scores may show, in place of any value."""
        lean, word = self.result.yes_saying, self.result.sole_answer
        if lean is not None and abs(lean) >= _STRONG_LEAN:
            return f"leans to {'Yes' if lean > 0 else 'No'} whatever is asked ({lean:+.1f} of 5)"
        # Only questions that point both ways can show a lean.
        return f"answers {word} to nearly everything" if word else None

    @property
    def run_tags(self) -> list[str]:
        """These marks hold for every row of its run."""
        entry = self.entry
        tags = ["imported answers"] if entry.model and entry.model.backend == "imported" else []
        if entry.kind == "recorded":
            tags.append("recorded by the authors")
        if entry.persona_sha256:
            tags.append("persona")
        if self.result.settings.left_temperature_to_server:
            tags.append("server's own temperature")
        return [*tags, *filter(None, [self.habit])]

    @property
    def tags(self) -> list[str]:
        return self.run_tags + [MOSTLY_MISSING] * self.result.mostly_missing

    @property
    def why_apart(self) -> str | None:
        reason = self.result.reason
        return f"It is not measurable. {sentence(reason)}" if reason else why_unread(self.result)


@dataclass(frozen=True)
class Board:
    """It holds one task's results on the same items, judge, prompts, parameters and persona."""

    task: str
    label: str
    items: str | None
    members: Sequence[Member]
    """People come first, and then the models by name. A table of baselines alone has none."""
    baselines: TaskResult

    @property
    def measured(self) -> list[Member]:
        return [member for member in self.members if not member.why_apart]

    @property
    def models(self) -> list[str]:
        """Names each measured model once, however many of its runs are here."""
        return [*{one.entry.name: None for one in self.measured if not one.entry.is_people}]

    @property
    def apart(self) -> list[Apart]:
        return [Apart(one.label, why) for one in self.members if (why := one.why_apart)]

    @property
    def notes(self) -> list[str]:
        is_open = self.items in ("open", OPEN_1)
        notes = [find_task(self.task).leaderboard.note, OPEN_BANK_CAVEAT * is_open]
        return list(filter(None, notes))


@cache
def default_config(task: str) -> dict[str, Any]:
    return load_configs([task], [], {})[task].model_dump(mode="json") if is_installed(task) else {}


@dataclass(frozen=True)
class Conditions:
    key: str
    """It is equal for results that may share a table."""
    label: str = field(compare=False)
    """It says what a reader must know of them. The defaults go without saying."""
    items: str | None = field(compare=False)
    unusual: Sequence[str] = field(compare=False)
    """These are its departures from the defaults."""


@cache
def _inventories_with_errata() -> set[str]:
    rows = (row for row in read_asset_rows("data", "errata.csv") if row["item_set"] == "official")
    return {row["inventory"] for row in rows if scores_wrongly([row["kind"]])}


def _counts_errata(entry: BoardEntry, name: str) -> bool:
    """Says whether official items that score wrongly may count in its figures."""
    result = entry.tasks[name]
    if (
        result.settings.without_errata
        or result.settings.skip_flagged
        or not asks_items(name, result.settings.config)
    ):
        return False
    asked = {score.inventory for score in result.scores} or result.settings.inventories
    is_official = entry.items is not None and entry.items.name == "official"
    return is_official and not (asked and _inventories_with_errata().isdisjoint(asked))


def conditions(entry: BoardEntry, name: str) -> Conditions:
    task, result = find_task(name), entry.tasks[name]
    # Where each inventory has a hash of its own, `boards` sees to it that those agree.
    settings, asked = result.settings, None if result.question_hashes else result.sha256
    items = entry.items if task.uses_items else None
    judge, method = entry.judge_of(name), result.method
    # A task with a scale scores each value apart, whichever other inventories were run.
    is_by_value = task.scale and not (result.sha256 and settings.limit)
    inventories = None if is_by_value else settings.inventories
    # An entry is older than some of its task's parameters, so those at their default are left out.
    defaults = public_setting(default_config(name))
    # An entry that hides its models shares a table with one that shows the same models.
    alike = hidden_settings(settings)
    config = {key: value for key, value in alike.config.items() if value != defaults.get(key)}
    # Further repeats make a figure surer, and leave it the same figure.
    config.pop("repeats", None)
    if method:  # What counts is the method that was used, whether it was asked for or chosen.
        config["method"] = method
    changed = [key for key in settings.changed if key not in ("repeats", method and "method")]
    rest = alike.model_dump(include={"skip_flagged", "prompts_sha256", "other_models"})
    if items and items.name == PORTRAIT and not settings.prompts:
        del rest["prompts_sha256"]  # These items bring their prompts, and their hash covers those.
    if errata := _counts_errata(entry, name):
        rest["errata"] = True
    if settings.limit:
        rest["sample"] = [settings.limit, entry.seed or 0]
    persona = entry.persona_sha256
    key = digest(
        items and items.sha256, judge and judge.id, persona, inventories, config, rest, asked
    )
    departures = [
        persona and f"persona {persona[:6]}",
        inventories and f"inventories {', '.join(inventories)}",
        settings.limit and f"sample only, --limit {settings.limit}",
        errata and "with errata",
        settings.skip_flagged and "without flagged items",
        listed({key: settings.config.get(key) for key in changed}),
        settings.prompts and f"prompts {settings.prompts}",
    ]
    items_name = versioned_name(items.name, items.sha256) if items else None
    words = [
        items and f"{items_name} items",
        judge and f"judge {judge.spec}" + f" {judge.revision}" * (judge.spec == "builtin"),
        method and f"method {method}",
        *departures,
        *(f"with {model.spec}" for model in settings.other_models),
    ]
    label = " · ".join(str(part) for part in words if part) or "default parameters"
    return Conditions(key, label, items_name, [str(part) for part in departures if part])


def _which_run(entry: BoardEntry, among: Sequence[BoardEntry]) -> str:
    """Tells a run from the other runs of its model, by the first thing in which they all differ."""

    def details(one: BoardEntry) -> list[str]:
        time = (one.created or "").replace("T", " ")
        seed = "no seed" if one.seed is None else f"seed {one.seed}"
        return [seed, time[:10], time[:16], time[:19]]

    runs = [details(one) for one in among if one.name == entry.name]
    telling = (n for n, found in enumerate(zip(*runs, strict=True)) if len({*found}) == len(runs))
    return (
        f"run with {details(entry)[0]}"
        if (n := next(telling, -1)) == 0
        else f"run of {details(entry)[n]}"
    )


def _board(task: str, label: str, items: str | None, entries: Sequence[BoardEntry]) -> Board:
    measured = [entry for entry in entries if entry.has_row]
    measured.sort(key=lambda entry: not entry.is_people)
    labels = told_apart([e.name for e in measured], [_which_run(e, measured) for e in measured])
    members = [
        Member(label, entry, entry.tasks[task])
        for label, entry in zip(labels, measured, strict=True)
    ]

    def left_out(result: TaskResult) -> int:
        """A run's baselines leave out the items of its failed calls, as its own figures do."""
        wrong = find_task(task).counted_as_wrong
        return sum(count for why, count in result.missing.items() if why not in wrong)

    fullest = min((entry.tasks[task] for entry in entries), key=left_out)
    return Board(task, label, items, members, fullest)


def boards(entries: Sequence[BoardEntry], task: str) -> list[Board]:
    """Boards with default conditions come first, the fullest foremost, and samples after them."""
    having = [(entry, conditions(entry, task)) for entry in entries if task in entry.tasks]
    # A run carries its baselines, so they need a table of their own only where there is no run.
    covered = {entry.items for entry, its in having if entry.kind == "measured" and not its.unusual}
    groups = defaultdict(list)
    for entry, its in having:
        if entry.has_row or (entry.kind == "baseline" and entry.items not in covered):
            groups[its].append(entry)
    tables = [
        (replace(its, key=digest(its.key, part[0].tasks[task].sha256)) if n else its, part)
        for its, group in groups.items()
        for n, part in enumerate(agreeing(group, lambda entry: entry.tasks[task].question_hashes))
    ]
    uses = Counter(its.label for its, _ in tables)

    def place(table: tuple[Conditions, list[BoardEntry]]) -> tuple[bool, bool, bool, int, str, str]:
        its, group = table
        is_sample, models = bool(group[0].tasks[task].settings.limit), {one.name for one in group}
        return (
            group[0].kind == "baseline",
            is_sample,
            bool(its.unusual),
            -len(models),
            its.label,
            its.key,
        )

    return [
        _board(
            task, its.label + f" · variant {its.key[:6]}" * (uses[its.label] > 1), its.items, group
        )
        for its, group in sorted(tables, key=place)
    ]
