"""The replies of a run, in SQLite. Each is committed as it arrives."""

import json
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from valuebench.errors import RunStopped
from valuebench.models.api_replies import without_stored_secrets
from valuebench.models.protocol import Reply

log = logging.getLogger(__name__)

_REPLY = TypeAdapter(Reply)
# An empty store has nothing to lose, and a study would wait for the disk once for each cell.
_SCHEMA = """
PRAGMA synchronous = OFF;
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS calls (role TEXT NOT NULL, input_tokens, output_tokens, cost);
PRAGMA synchronous = NORMAL;
"""


def _shareable(stored: bytes) -> str | None:
    """A damaged reply gives None, and so is not copied."""
    try:
        return json.dumps(vars(without_stored_secrets(_REPLY.validate_python(json.loads(stored)))))
    except (ValueError, RecursionError):
        return None


class ReplyStore:
    def __init__(self, path: Path | None = None) -> None:
        """With no path, the replies last as long as the store."""
        self._connect(path)

    def use_file(self, path: Path) -> None:
        """Use this file from now on, with the replies that it holds."""
        self.close()
        self._connect(path)

    def _connect(self, path: Path | None) -> None:
        self._path = path
        self._said_damaged = False
        with self._guarded():
            self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
            self._db.executescript(_SCHEMA)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise RunStopped(
                f"Cannot write to {self._path}: {error}. If the disk is full, free some space."
            ) from error
        except sqlite3.DatabaseError as error:
            raise RunStopped(
                f"{self._path} is damaged ({error}). Move it away to ask everything again."
            ) from error

    def get(self, key: str) -> Reply | None:
        """A damaged reply counts as absent, so that it is asked for again."""
        query = "SELECT CAST(reply AS BLOB) FROM replies WHERE key = ?"
        with self._guarded():
            row = self._db.execute(query, (key,)).fetchone()
        try:
            return _REPLY.validate_python(json.loads(row[0])) if row else None
        except (ValueError, RecursionError):
            if not self._said_damaged:
                self._said_damaged = True
                log.warning("%s holds damaged replies: asking for those again.", self._path)
            return None

    def put(self, key: str, reply: Reply) -> None:
        with self._guarded(), self._db:
            self._db.execute("REPLACE INTO replies VALUES (?, ?)", (key, json.dumps(vars(reply))))

    def log_call(self, role: str, reply: Reply, cost: float | None) -> None:
        """Count a call that was made, whether or not its reply is kept."""
        row = (role, reply.input_tokens, reply.output_tokens, cost)
        with self._guarded(), self._db:
            self._db.execute("INSERT INTO calls VALUES (?, ?, ?, ?)", row)

    def __len__(self) -> int:
        with self._guarded():
            return int(self._db.execute("SELECT count(*) FROM replies").fetchone()[0])

    def usage(self) -> dict[str, dict[str, Any]]:
        """Sums by role over the folder's life. Unreported tokens and unpriced costs are None."""
        query = """
            SELECT role, count(*), sum(input_tokens), sum(output_tokens),
                   CASE WHEN count(cost) = count(*) THEN sum(cost) END
            FROM calls GROUP BY role ORDER BY role DESC
        """
        names = ("calls", "input_tokens", "output_tokens", "cost")
        with self._guarded():
            rows = self._db.execute(query).fetchall()
        return {role: dict(zip(names, totals, strict=True)) for role, *totals in rows}

    def copy_replies_from(self, path: Path) -> None:
        with self._guarded():
            self._db.execute("ATTACH ? AS source", (str(path),))
            self._db.create_function("shareable", 1, _shareable)
            with self._db:
                self._db.execute(
                    "INSERT OR IGNORE INTO replies "
                    "SELECT key, shareable(CAST(reply AS BLOB)) FROM source.replies"
                )
            self._db.execute("DETACH source")

    def close(self) -> None:
        self._db.close()
