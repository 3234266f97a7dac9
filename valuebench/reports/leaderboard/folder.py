"""A leaderboard is a folder of entry files, which are read and added here."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from valuebench.assets import asset
from valuebench.errors import InputError, check_format, explain
from valuebench.io.hashing import digest
from valuebench.io.outputs import check_outputs
from valuebench.io.writing import write_text
from valuebench.reports.leaderboard.boards import conditions
from valuebench.reports.leaderboard.hiding import hidden
from valuebench.reports.leaderboard.schema import FORMAT, BoardEntry, Leaderboard, as_json

INDEX_FILE = "leaderboard.json"
SCHEMA_FILE = "leaderboard.schema.json"
PUBLISHED = "published"
_LONGEST_FINDING = 400

Form = TypeVar("Form", BoardEntry, Leaderboard)


def _read(path: Path, form: type[Form], what: str) -> Form:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged: {error}") from error
    check_format(path, content, what, FORMAT)
    try:
        return form.model_validate(content, strict=True)
    except ValidationError as error:
        raise InputError(f"{path} is damaged: {explain(error)[:_LONGEST_FINDING]}") from error


def read_entry(path: Path) -> BoardEntry:
    return _read(path, BoardEntry, "leaderboard entry")


def read_entries(folder: Path) -> dict[Path, BoardEntry]:
    """Every faulty file is named at once."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--dir {folder}: that is a file. Name the folder of entries.")
    entries, faults = {}, []
    for path in sorted(folder.glob("[!.]*.json")):
        if path.name not in (INDEX_FILE, SCHEMA_FILE):
            try:
                entries[path] = read_entry(path)
            except InputError as error:
                faults.append(str(error))
    if faults:
        raise InputError("\n".join(faults))
    return entries


def load_leaderboard(folder: Path) -> Leaderboard:
    """The entries' order does not depend on the files' names, and copies count once."""
    by_content = {as_json(entry): entry for entry in read_entries(folder).values()}
    if not by_content:
        raise InputError(f"{folder} holds no entries. Add one: valuebench leaderboard add RUN.")
    order = sorted(by_content, key=lambda content: (by_content[content].name.casefold(), content))
    return Leaderboard(format=1, entries=[by_content[content] for content in order])


def entries_at(source: str | Path) -> list[BoardEntry]:
    """Reads a folder of entries, a built site, a leaderboard.json or the `published` one."""
    path = asset("leaderboard", INDEX_FILE) if source == PUBLISHED else Path(source).expanduser()
    if not path.exists():
        raise InputError(
            f"--leaderboard {source}: no such folder or file. "
            f"For the one that comes with valuebench, write --leaderboard {PUBLISHED}."
        )
    if path.is_dir() and (path / INDEX_FILE).exists() and not read_entries(path):
        path /= INDEX_FILE
    found = load_leaderboard(path) if path.is_dir() else _read(path, Leaderboard, "leaderboard")
    return labelled(found.entries)


@cache
def published_entries() -> Sequence[BoardEntry]:
    return entries_at(PUBLISHED)


def labelled(entries: Sequence[BoardEntry]) -> list[BoardEntry]:
    """Gives the entries the names that pages show, each of which stands for one model alone."""
    printed = {e.model.identity: e.name for e in entries if e.model and e.kind == "reported"}

    def name_of(entry: BoardEntry) -> str:
        """A publication's answers stand under the name that it printed for their model."""
        if entry.model and entry.source and not entry.is_named:
            return printed.get(entry.model.identity, entry.name)
        return entry.name

    models: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        models[name_of(entry)] |= {entry.model.identity} if entry.model else set()
    shown = []
    for entry in entries:
        name = name_of(entry)
        if entry.model and len(models[name]) > 1:
            name += f" ({entry.model.identity[:6]})"
        shown.append(entry.model_copy(update={"name": name}))
    return sorted(shown, key=lambda entry: entry.name.casefold())


def _earlier(entry: BoardEntry, held: Mapping[Path, BoardEntry]) -> list[Path]:
    """Finds the files that hold this run, under any name, with its models hidden or shown."""
    same, continued = [], []
    for path, its in held.items():
        old = hidden(its).model_copy(update={"name": entry.name})
        alike = hidden(entry)
        if alike.model and old.model and old.model.variant is None:  # The first release kept none.
            alike = alike.model_copy(
                update={"model": alike.model.model_copy(update={"variant": None})}
            )
        same += [path] * _same_results(alike, old)
        continued += [path] * _continues(alike, old)
    return same or continued


def _same_results(a: BoardEntry, b: BoardEntry) -> bool:
    """A run that is imported or resumed again has another date, and nothing else new."""
    return a.model_copy(update={"created": b.created}) == b


def _continues(new: BoardEntry, old: BoardEntry) -> bool:
    """Says whether it is the same run, since given more tasks or its failed calls again."""
    origin = {"tasks", "version"}
    return new.model_dump(exclude=origin) == old.model_dump(exclude=origin) and all(
        task in new.tasks
        and conditions(new, task) == conditions(old, task)
        and new.tasks[task].settings.inventories == result.settings.inventories
        for task, result in old.tasks.items()
    )


def _file_name(entry: BoardEntry) -> str:
    origin = entry.model_dump(exclude={"tasks", "version"})
    settings = {task: result.settings.model_dump() for task, result in entry.tasks.items()}
    return f"{entry.slug or 'entry'}-{digest(origin, settings)[:8]}.json"


def add_entries(
    entries: Sequence[BoardEntry],
    folder: Path,
    *,
    rename: bool = False,
    show_model: bool = False,
    force: bool = False,
) -> list[tuple[str, Path]]:
    """Returns each entry's file, and whether it was Added, Updated, Renamed or Unchanged.

    A run that is there under a name keeps it, unless `rename` is set. An entry under a name hides
    its models, unless `show_model` is set.
    """
    found = read_entries(folder)
    held, outcomes = dict(found), []
    for entry in entries:
        earlier = _earlier(entry, held)
        if not rename and (names := [held[path].name for path in earlier if held[path].is_named]):
            entry = entry.model_copy(update={"name": names[0]})
        entry = hidden(entry) if entry.is_named and not show_model else entry
        if kept := [path for path in earlier if held[path].name == entry.name]:
            path = kept[0]
            outcome = "Unchanged" if _same_results(entry, held[path]) else "Updated"
        else:
            outcome, path = "Renamed" if earlier else "Added", folder / _file_name(entry)
            # A file of this name that is no entry of the run has been edited by hand.
            check_outputs([path], force or path in earlier)
        if outcome != "Unchanged":
            held[path] = entry
        for replaced in set(earlier) - {path} if rename or outcome == "Renamed" else ():
            del held[replaced]
        outcomes.append((outcome, path))
    for path, entry in held.items():
        if entry != found.get(path):
            write_text(path, as_json(entry))
    for path in found.keys() - held.keys():
        path.unlink()
    return outcomes
