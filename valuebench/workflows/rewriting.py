"""From a file of statements to a questionnaire that is ready for review."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from valuebench.catalog.items import Item
from valuebench.catalog.questionnaire import FLAGS_COLUMN, read_items
from valuebench.concurrency import map_in_order
from valuebench.drafting.questions import Rewritten, rewrite
from valuebench.errors import InputError
from valuebench.io.outputs import check_outputs, output
from valuebench.io.table_columns import Columns
from valuebench.io.table_files import TableRow, check_writable, write_rows
from valuebench.workflows.execution import Progress
from valuebench.workflows.participants import Participants
from valuebench.workflows.settings import CommandSettings

_ADDED = Columns((), ("question", FLAGS_COLUMN))


@dataclass(frozen=True)
class RewriteSummary:
    total: int
    kept: int
    """The input had this many questions already."""
    written: int
    flagged: int
    flags: dict[str, int]


async def rewrite_file(
    source: Path, out: Path, settings: CommandSettings, progress: Progress | None = None
) -> RewriteSummary:
    """The model checks its own questions, unless the settings name a judge."""
    rows, items = zip(*read_items(source, "statement"), strict=True)
    check_writable(out)
    check_outputs([out], settings.force, inputs=[source])
    results = await _ask(items, out, settings, progress)
    if any(result.question for result in results):
        finished = [_finished(row, result) for row, result in zip(rows, results, strict=True)]
        with output(out, settings.force) as draft:
            write_rows(draft, finished)
    kept = sum(bool(item.question) for item in items)
    return RewriteSummary(
        total=len(items),
        kept=kept,
        written=sum(bool(result.question) for result in results) - kept,
        flagged=sum(bool(result.flags) for result in results),
        flags=dict(Counter(flag for result in results for flag in result.flags).most_common()),
    )


async def _ask(
    items: Sequence[Item], out: Path, settings: CommandSettings, progress: Progress | None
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


def _finished(row: TableRow, result: Rewritten) -> dict[str, Any]:
    headers = _ADDED.match(list(row.original), row.where)
    finished = dict(row.original)
    if not row.cells["question"]:
        finished[headers.get("question", "question")] = result.question
    finished[headers.get(FLAGS_COLUMN, FLAGS_COLUMN)] = " ".join(result.flags)
    return finished
