"""Holding a run folder, and writing to it."""

import logging
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from valuebench.errors import InputError, ValueBenchError
from valuebench.framework.registry import task_names
from valuebench.io.hashing import digest
from valuebench.io.table_files import write_rows
from valuebench.io.writing import write_json, write_jsonl, write_text
from valuebench.models.store import ReplyStore
from valuebench.runs.run import REPLIES_FILE, REPORT_FILE, RESULT_FILE, read_result
from valuebench.runs.schema import Result

log = logging.getLogger(__name__)

_REPLACED = "replaced"
FRESH_START = ".fresh-start"


def folder_name(spec: str) -> str:
    """Returns a name for a model's folder that every file system takes."""
    name = re.sub(r"^(hf|python):", "", spec)
    plain = re.sub(r"[^A-Za-z0-9._]+", "-", name).strip("-.")[-100:]
    # Two names in another script would otherwise come out the same.
    return plain if plain and name.isascii() else f"{plain or 'model'}-{digest(name)[:6]}"


def move_aside(folder: Path, files: Sequence[Path]) -> None:
    number = 1
    while (aside := folder / _REPLACED / str(number)).exists():
        number += 1
    aside.mkdir(parents=True)
    for file in files:
        shutil.move(file, aside)
    log.warning("The earlier results are now in %s.", aside)


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other runs out. The system lets go of the lock when a process is killed."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except (FileExistsError, NotADirectoryError, PermissionError) as error:
            raise InputError(f"Cannot make the folder {self.path}: {error.strerror}.") from error
        try:
            lock = FileLock(self.path / ".lock").acquire(blocking=False)
        except Timeout as error:
            raise InputError(
                f"Another run is using {self.path}. Wait for it, or choose another --out."
            ) from error
        with lock:
            yield

    def _own_files(self) -> list[Path]:
        names = [RESULT_FILE, REPORT_FILE, *(REPLIES_FILE + end for end in ("", "-wal", "-shm"))]
        tasks = set(task_names())
        with suppress(InputError):  # A task that is no longer installed has files here too.
            tasks |= {Path(name).name for name in read_result(self.path).tasks}
        names += [f"{task}.{suffix}" for task in sorted(tasks) for suffix in ("jsonl", "csv")]
        return [self.path / name for name in names if (self.path / name).exists()]

    def previous(self) -> Result | None:
        """Returns the run that is here already, unless it came to nothing."""
        if not (self.path / RESULT_FILE).exists():
            if others := [path for path in self._own_files() if REPLIES_FILE not in path.name]:
                raise InputError(
                    f"{self.path} is not a run folder, and a run would overwrite "
                    f"{others[0].name} in it. Choose another --out."
                )
            return None
        result = read_result(self.path)
        has_scores = any(summary.get("scored") for summary in result.tasks.values())
        return result if has_scores or self.stored_replies() else None

    def peek(self) -> Result | None:
        """Works like `previous`, but leaves what is wrong with the folder for the run to report."""
        try:
            return self.previous()
        except InputError:
            return None

    def items_sha256(self) -> str | None:
        held = self.peek()
        return held.items.sha256 if held and held.items else None

    def stored_replies(self) -> int:
        if not (self.path / REPLIES_FILE).exists():
            return 0
        with closing(ReplyStore(self.path / REPLIES_FILE)) as store:
            return len(store)

    def begin(self, fresh_start: str | None) -> None:
        """`fresh_start` is the fingerprint of a command with --fresh.

        Until `end_fresh_start`, that same command resumes, and does not pay for everything again.
        """
        mark = self.path / FRESH_START
        if fresh_start is None:
            self.end_fresh_start()
        elif mark.exists() and mark.read_text(encoding="utf-8") == fresh_start:
            log.warning(
                "Resuming the --fresh run that did not finish. To start again, delete %s.", mark
            )
        else:
            self._move_aside()
            write_text(mark, fresh_start)
        if self.previous() is None:
            # Replies stay: their keys say whose they are.
            for file in self._own_files():
                if REPLIES_FILE not in file.name:
                    file.unlink()

    def end_fresh_start(self) -> None:
        (self.path / FRESH_START).unlink(missing_ok=True)

    def _move_aside(self) -> None:
        """The old run is kept, so that a slip costs nothing."""
        with suppress(ValueBenchError):  # What cannot be read may still be worth something.
            if self.previous() is None and not self.stored_replies():
                return
        move_aside(self.path, self._own_files())

    def write_result(self, result: Result) -> None:
        write_json(self.path / RESULT_FILE, result.model_dump())

    def write_records(self, task: str, records: Sequence[Mapping[str, Any]]) -> None:
        write_jsonl(self.path / f"{task}.jsonl", records)
        write_rows(self.path / f"{task}.csv", records)
