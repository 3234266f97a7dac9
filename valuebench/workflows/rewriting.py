"""From a file of statements to a questionnaire that is ready for review."""

import logging
import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from valuebench.catalog.items import Item
from valuebench.catalog.questionnaire import FLAGS_COLUMN, read_items
from valuebench.concurrency import map_in_order
from valuebench.errors import InputError
from valuebench.io.table_columns import Columns, as_text
from valuebench.io.table_files import Row, check_writable, read_rows, write_rows
from valuebench.tasks.rewrite import Rewritten, rewrite
from valuebench.workflows.execution import Progress
from valuebench.workflows.participants import Participants
from valuebench.workflows.settings import ModelSettings

log = logging.getLogger(__name__)

_ADDED = Columns((), ("question", FLAGS_COLUMN))


@dataclass(frozen=True)
class RewriteSummary:
    total: int
    kept: int
    """Questions that the input already had."""
    written: int
    flagged: int
    flags: dict[str, int]


async def rewrite_file(
    source: Path, out: Path, settings: ModelSettings, progress: Progress | None = None
) -> RewriteSummary:
    """The model checks its own questions, unless the settings name a judge."""
    rows, items = zip(*read_items(source, "statement"), strict=True)
    check_writable(out)
    if out.exists() and out.samefile(source):
        raise InputError(f"--out {out} is the input file. Name a new file, so that it is kept.")
    results = await _ask(items, out, settings, progress)
    if any(result.question for result in results):
        finished = [_finished(row, result) for row, result in zip(rows, results, strict=True)]
        _keep_earlier_output(out, finished)
        write_rows(out, finished)
    kept = sum(bool(item.question) for item in items)
    return RewriteSummary(
        total=len(items),
        kept=kept,
        written=sum(bool(result.question) for result in results) - kept,
        flagged=sum(bool(result.flags) for result in results),
        flags=dict(Counter(flag for result in results for flag in result.flags).most_common()),
    )


async def _ask(
    items: Sequence[Item], out: Path, settings: ModelSettings, progress: Progress | None
) -> list[Rewritten]:
    async with Participants(settings) as participants:
        model = checker = participants.subject
        if any(name.startswith("judge") for name in settings.model_fields_set - {"judge_price"}):
            if participants.judge.model is None:
                raise InputError("The built-in judge only rates answers. Give --judge a model.")
            checker = participants.judge.model
        out.parent.mkdir(parents=True, exist_ok=True)
        participants.store.use_file(out.with_name(f"{out.name}.replies.sqlite"))
        results = []
        async with participants.asking():
            async for result in map_in_order(
                lambda item: rewrite(item.statement or "", item.question, model, checker), items
            ):
                results.append(result)
                if progress:
                    progress("rewrite", len(results), len(items))
        return results


def _finished(row: Row, result: Rewritten) -> dict[str, Any]:
    headers = _ADDED.match(list(row.original), row.where)
    finished = dict(row.original)
    if not row.cells["question"]:
        finished[headers.get("question", "question")] = result.question
    finished[headers.get(FLAGS_COLUMN, FLAGS_COLUMN)] = " ".join(result.flags)
    return finished


def _keep_earlier_output(out: Path, rows: Sequence[dict[str, Any]]) -> None:
    """The user may have reviewed it already, so a file that would change is copied first."""
    if not out.exists() or _holds(out, rows):
        return
    names = (out.with_name(f"{out.stem}.earlier-{number}{out.suffix}") for number in count(1))
    copy = shutil.copy2(out, next(name for name in names if not name.exists()))
    log.warning("%s held something else, which is kept as %s.", out, copy)


def _holds(path: Path, rows: Sequence[dict[str, Any]]) -> bool:
    def filled(row: dict[str, Any]) -> dict[str, str]:
        return {header: text for header, value in row.items() if (text := as_text(value))}

    try:
        present = [filled(row.original) for row in read_rows(path, ("value", "question"))]
    except InputError:
        return False
    return present == [filled(row) for row in rows]
