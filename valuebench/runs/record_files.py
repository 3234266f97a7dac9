"""A task's records, checked against the summary that was made from them."""

import json
import logging
import math
from pathlib import Path

from valuebench.errors import InputError
from valuebench.framework.registry import is_installed, load_task
from valuebench.framework.task import Summary
from valuebench.stats.records import Record

log = logging.getLogger(__name__)

_REMEDY = "The command that made the run writes them again, from its stored replies."


def read_records(path: Path) -> list[Record]:
    try:
        with path.open("rb") as lines:
            return [json.loads(line) for line in lines if line.strip()]
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{path} is missing or damaged: {error}") from error


def mismatch(name: str, path: Path, records: list[Record], summary: Summary) -> str | None:
    """Warns if the records give other figures, since a user may have edited them on purpose.

    Raises InputError if some are lacking, or they are not this task's.
    """
    if not is_installed(name):
        return None
    task = load_task(name)
    try:
        again = task.summarize(records)
    except (LookupError, TypeError, ValueError, ArithmeticError) as error:
        raise InputError(
            f"{path} is damaged: it does not hold {name} records. {_REMEDY}"
        ) from error
    if again["total"] != summary["total"]:
        raise InputError(
            f"{path} does not match result.json: it has {again['total']:,} records, and the run "
            f"had {summary['total']:,}. It was cut short, or is from another run. {_REMEDY}"
        )
    written, found = task.metrics(summary), task.metrics(again)
    if again["missing"] == summary["missing"] and all(
        math.isclose(value, found.get(key) or 0, abs_tol=1e-6)
        for key, value in written.items()
        if value is not None
    ):
        return None
    warning = (
        f"The {name} records do not match result.json: they were edited, or are from another run."
    )
    log.warning("%s: %s %s", path, warning, _REMEDY)
    return warning
