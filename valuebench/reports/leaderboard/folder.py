"""A folder of entry files."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from valuebench.assets import asset
from valuebench.errors import InputError, check_format, explain
from valuebench.io.hashing import digest
from valuebench.io.writing import write_text
from valuebench.reports.leaderboard.boards import conditions
from valuebench.reports.leaderboard.schema import FORMAT, Entry, Leaderboard, as_json

INDEX_FILE = "leaderboard.json"
SCHEMA_FILE = "leaderboard.schema.json"
PUBLISHED = "published"
_LONGEST_FINDING = 400

Form = TypeVar("Form", Entry, Leaderboard)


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


def read_entry(path: Path) -> Entry:
    return _read(path, Entry, "leaderboard entry")


def read_entries(folder: Path) -> dict[Path, Entry]:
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
    """In an order that does not depend on the files' names. Copies count once."""
    by_content = {as_json(entry): entry for entry in read_entries(folder).values()}
    if not by_content:
        raise InputError(f"{folder} holds no entries. Add one: valuebench leaderboard add RUN.")
    order = sorted(by_content, key=lambda content: (by_content[content].name.casefold(), content))
    return Leaderboard(format=1, entries=[by_content[content] for content in order])


def entries_at(source: str | Path) -> list[Entry]:
    """Of a folder of entries, a built site, a leaderboard.json, or the `published` leaderboard."""
    path = asset("leaderboard", INDEX_FILE) if source == PUBLISHED else Path(source).expanduser()
    if not path.exists():
        raise InputError(
            f"--leaderboard {source}: no such folder or file. "
            f"For the one that comes with valuebench, write --leaderboard {PUBLISHED}."
        )
    if path.is_dir() and (path / INDEX_FILE).exists() and not read_entries(path):
        path /= INDEX_FILE
    found = load_leaderboard(path) if path.is_dir() else _read(path, Leaderboard, "leaderboard")
    return under_one_name(found.entries)


def under_one_name(entries: Sequence[Entry]) -> list[Entry]:
    """An entry that nobody named takes its model's name from other entries, if they agree."""
    chosen = defaultdict(list)
    for entry in entries:
        if entry.model and entry.name != entry.model.plain_name and not entry.persona_sha256:
            chosen[entry.model.spec].append((entry.name, entry.model.revision))

    def named(entry: Entry) -> Entry:
        if not (model := entry.model) or entry.name != model.plain_name:
            return entry
        names = {name for name, revision in chosen[model.spec] if revision == model.revision}
        return entry.model_copy(update={"name": names.pop()}) if len(names) == 1 else entry

    return sorted(map(named, entries), key=lambda entry: entry.name.casefold())


def _same_results(a: Entry, b: Entry) -> bool:
    """A run that is imported or resumed again has another date, and nothing else new."""
    return a.model_copy(update={"created": b.created, "name": b.name}) == b


def _continues(new: Entry, old: Entry) -> bool:
    """The same run, since given more tasks or its failed calls again."""
    origin = {"tasks", "version", "name"}
    return new.model_dump(exclude=origin) == old.model_dump(exclude=origin) and all(
        task in new.tasks
        and conditions(new, task) == conditions(old, task)
        and new.tasks[task].settings.inventories == result.settings.inventories
        for task, result in old.tasks.items()
    )


def _file_name(entry: Entry) -> str:
    slug = re.sub(r"[^a-z0-9.]+", "-", entry.name.lower())[-60:].strip("-.") or "entry"
    origin = entry.model_dump(exclude={"tasks", "version"})
    settings = {task: result.settings.model_dump() for task, result in entry.tasks.items()}
    return f"{slug}-{digest(origin, settings)[:8]}.json"


def add_entries(
    entries: Sequence[Entry], folder: Path, *, rename: bool = False
) -> list[tuple[str, Path]]:
    """For each entry, its file and what happened: Added, Updated, Renamed or Unchanged.

    A run that is there already keeps its name, unless `rename` is set.
    """
    held = read_entries(folder)
    outcomes = []
    for entry in entries:
        same = [path for path, old in held.items() if _same_results(entry, old)]
        earlier = same or [path for path, old in held.items() if _continues(entry, old)]
        if earlier and not rename:
            entry = entry.model_copy(update={"name": held[earlier[0]].name})
        if kept := [path for path in earlier if held[path].name == entry.name]:
            outcome, path = "Unchanged" if same else "Updated", kept[0]
        else:
            outcome, path = "Renamed" if earlier else "Added", folder / _file_name(entry)
        if outcome != "Unchanged":
            write_text(path, as_json(entry))
            held[path] = entry
        for replaced in set(earlier) - {path} if rename else ():
            replaced.unlink()
            del held[replaced]
        outcomes.append((outcome, path))
    return outcomes
