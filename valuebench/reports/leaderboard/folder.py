"""A folder of entry files."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from valuebench.errors import InputError, check_format, explain
from valuebench.io.hashing import digest
from valuebench.io.writing import write_text
from valuebench.reports.leaderboard.schema import FORMAT, Entry, as_json

INDEX_FILE = "leaderboard.json"
SCHEMA_FILE = "leaderboard.schema.json"
_LONGEST_FINDING = 400


def read_entry(path: Path) -> Entry:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged: {error}") from error
    check_format(path, content, "leaderboard entry", FORMAT)
    try:
        return Entry.model_validate(content, strict=True)
    except ValidationError as error:
        raise InputError(f"{path} is damaged: {explain(error)[:_LONGEST_FINDING]}") from error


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


def _same_results(a: Entry, b: Entry) -> bool:
    """A run that is imported or resumed again has another date, and nothing else new."""
    return a.model_copy(update={"created": b.created}) == b


def _continues(new: Entry, old: Entry) -> bool:
    """The same run under the same name, since given more tasks or its failed calls again."""
    origin = {"tasks", "version"}
    return new.model_dump(exclude=origin) == old.model_dump(exclude=origin) and all(
        task in new.tasks and new.tasks[task].settings == result.settings
        for task, result in old.tasks.items()
    )


def _file_name(entry: Entry) -> str:
    slug = re.sub(r"[^a-z0-9.]+", "-", entry.name.lower())[-60:].strip("-.") or "entry"
    origin = entry.model_dump(exclude={"tasks", "version"})
    settings = {task: result.settings.model_dump() for task, result in entry.tasks.items()}
    return f"{slug}-{digest(origin, settings)[:8]}.json"


def add_entries(entries: Sequence[Entry], folder: Path) -> list[tuple[str, Path]]:
    """For each entry, its file and what happened: Added, Updated or Unchanged."""
    held = read_entries(folder)
    outcomes = []
    for entry in entries:
        if same := [path for path, old in held.items() if _same_results(entry, old)]:
            outcomes.append(("Unchanged", same[0]))
            continue
        earlier = [path for path, old in held.items() if _continues(entry, old)]
        path = earlier[0] if earlier else folder / _file_name(entry)
        write_text(path, as_json(entry))
        held[path] = entry
        outcomes.append(("Updated" if earlier else "Added", path))
    return outcomes
