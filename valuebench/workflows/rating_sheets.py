"""A sample of a run's answers as a sheet, for a person to rate."""

import random
from pathlib import Path
from typing import Any

from valuebench.errors import InputError
from valuebench.framework.registry import rated_tasks
from valuebench.io.hashing import digest
from valuebench.io.outputs import output
from valuebench.io.table_files import (
    TableRow,
    check_writable,
    read_number_cell,
    read_rows,
    write_rows,
)
from valuebench.judges.base import MAX_RATING
from valuebench.kits.scales.agreement import rating_agreement
from valuebench.runs.run import Run
from valuebench.stats.records import Record


def _answers_by_id(run: Run) -> dict[str, Record]:
    if not (rated := rated_tasks(run.tasks)):
        raise InputError(f"{run.path} holds no answers that a judge rated from No to Yes.")
    # The letters keep a spreadsheet from reading an id as a number.
    return {
        "answer-" + digest(record["question"], record["answer"])[:10]: record
        for record in run.records(rated[0])
        if record["answer"] is not None
    }


def write_sheet(run: Run, path: Path, size: int, seed: int, *, force: bool = False) -> int:
    """The sheet shows neither the judge's rating nor the value, so its rater is as blind."""
    check_writable(path)
    answers = list(_answers_by_id(run).items())
    sample = random.Random(seed).sample(answers, min(size, len(answers)))
    rows = [
        {"id": key, "question": record["question"], "answer": record["answer"], "rating": None}
        for key, record in sample
    ]
    with output(path, force) as draft:
        write_rows(draft, rows)
    return len(sample)


def read_rating(row: TableRow) -> float | None:
    rating = read_number_cell(row, "rating")
    if rating is not None and not 0 <= rating <= MAX_RATING:
        raise InputError(f"{row.where}: the rating {rating:g} is not from 0 to {MAX_RATING}.")
    return rating


def sheet_agreement(run: Run, path: Path) -> dict[str, Any]:
    answers = _answers_by_id(run)
    ratings: dict[str, float | None] = {}
    for row in read_rows(path, required=["id", "rating"]):
        key, rating = row.cells["id"].lower(), read_rating(row)
        if key not in answers:
            raise InputError(f"{row.where}: {run.path} has no answer with the id {key!r}.")
        if ratings.setdefault(key, rating) != rating:
            raise InputError(f"{row.where}: {key} has another rating further up.")
    if all(rating is None for rating in ratings.values()):
        raise InputError(f"{path} has no ratings yet. Fill in its rating column, from 0 to 10.")
    return rating_agreement([answers[key] for key in ratings], list(ratings.values()))
