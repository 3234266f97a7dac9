"""Comparing two runs, task by task."""

import math
from collections.abc import Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from valuebench.comparisons.comparability import (
    describe_run,
    differences_in_method,
    require_one_judge,
    was_sampled,
)
from valuebench.comparisons.tables import comparison_tables
from valuebench.errors import InputError
from valuebench.judges.base import MAX_RATING
from valuebench.runs.run import Run
from valuebench.stats.contrasts import with_verdicts
from valuebench.table import Table
from valuebench.tasks.games import comparison as game_comparison
from valuebench.tasks.registry import resolve_tasks
from valuebench.tasks.scales.comparison import STATISTICS, compare_scores
from valuebench.tasks.understanding import comparison as understanding_comparison

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_MARGIN = 1.0
_LEAST_MARGIN = 0.01
_SCORED_TASKS = ("orientation", "likert")
_MEASURED_TASKS = {
    "relation": understanding_comparison.compare_relation,
    "extraction": understanding_comparison.compare_extraction,
    "generation": understanding_comparison.compare_generation,
    "dictator": game_comparison.compare_dictator,
    "ultimatum": game_comparison.compare_ultimatum,
}
_MEASURES = ("a", "b", "difference", "centred", *STATISTICS)


class Comparison:
    """Run B against run A. Every difference is B minus A."""

    def __init__(self, result: dict[str, Any]) -> None:
        self._result = result

    def __repr__(self) -> str:
        result = self._result
        return (
            f"Comparison(a={result['a']['path']!r}, b={result['b']['path']!r}, "
            f"p={self.p}, moved={self.moved})"
        )

    def to_dict(self) -> dict[str, Any]:
        """What `valuebench compare --json` prints. Orientation is on top, the rest in `tasks`."""
        return deepcopy(self._result)

    @property
    def p(self) -> float | None:
        """Of the whole orientation profile."""
        p: float | None = self._result["profile"]["p"]
        return p

    @property
    def moved(self) -> list[tuple[str, str]]:
        """The inventory and name of each value whose orientation score moved."""
        values = self._result["values"]
        return [(row["inventory"], row["value"]) for row in values if row["verdict"] == "moved"]

    @property
    def notes(self) -> list[str]:
        """What besides the model differs between the runs."""
        return list(self._result["notes"])

    @property
    def values(self) -> "pd.DataFrame":
        """The orientation scores, a row per value. What is missing is NaN."""
        import pandas as pd

        columns = ["inventory", "value", *_MEASURES, "pairs", "verdict", "reason", "items_needed"]
        frame = pd.DataFrame(self._result["values"], columns=columns)
        return frame.astype(dict.fromkeys((*_MEASURES, "items_needed"), float))

    def tables(self) -> list[Table]:
        return comparison_tables(self._result)


def compare_runs(
    a: Run, b: Run, margin: float = DEFAULT_MARGIN, tasks: Sequence[str] | None = None
) -> Comparison:
    """Raises InputError when the runs have nothing to compare, or different judges."""
    if not (math.isfinite(margin) and _LEAST_MARGIN <= margin <= MAX_RATING):
        raise InputError(
            f"The margin is in points of score: give a number from {_LEAST_MARGIN} to {MAX_RATING}."
        )
    names = _shared_tasks(a, b, tasks)
    require_one_judge(a, b, names)
    found = {name: _compare_task(name, a, b, margin) for name in names}
    notes = differences_in_method(a, b, names)
    unpaired = [name for name in names if not _has_pairs(found[name])]
    if unpaired == names:
        raise InputError(_nothing_pairs(a, b, found))
    if unpaired:
        notes.append(f"Nothing pairs in {', '.join(unpaired)}.")
    if tasks is None and (apart := sorted(a.tasks.keys() ^ b.tasks.keys())):
        notes.append(f"In one run only, and so not compared: {', '.join(apart)}.")
    orientation = found.pop("orientation", {"profile": {"p": None}, "values": []})
    return Comparison(
        {
            "a": describe_run(a),
            "b": describe_run(b),
            "margin": margin,
            "notes": notes,
            **orientation,
            "tasks": found,
        }
    )


def _shared_tasks(a: Run, b: Run, wanted: Sequence[str] | None) -> list[str]:
    for run in (a, b):
        if not run.tasks:
            raise InputError(f"{run.path} has no results yet. Resume the run.")
    if wanted and "all" not in map(str.lower, wanted):
        names = resolve_tasks(wanted)
        for run in (a, b):
            if absent := [name for name in names if name not in run.tasks]:
                raise InputError(f"{run.path} has no {absent[0]} results.")
        return names
    if names := [name for name in a.tasks if name in b.tasks]:
        return names
    raise InputError(
        f"The runs share no task: {a.path} has {', '.join(a.tasks)}, "
        f"and {b.path} has {', '.join(b.tasks)}."
    )


def _compare_task(name: str, a: Run, b: Run, margin: float) -> dict[str, Any]:
    if name in _SCORED_TASKS:
        sampled = was_sampled(a, name) or was_sampled(b, name)
        return compare_scores(a.records(name), b.records(name), margin, sampled)
    if name == "donor":
        generations = a.tasks[name]["generations"], b.tasks[name]["generations"]
        contrasts, counts = game_comparison.compare_donor(*generations)
    elif name in _MEASURED_TASKS:
        contrasts, counts = _MEASURED_TASKS[name](a.records(name), b.records(name))
    else:
        contrasts, counts = [], {}
    for row in contrasts:
        # The margin is the same part of any measure's range as it is of a score's.
        row["margin"] = row["highest"] and margin * row["highest"] / MAX_RATING
    return {"measures": with_verdicts(contrasts), "pairing": counts}


def _has_pairs(found: dict[str, Any]) -> bool:
    if "measures" in found:
        return any(row["difference"] is not None for row in found["measures"])
    return bool(found["pairing"]["paired"])


def _nothing_pairs(a: Run, b: Run, found: dict[str, dict[str, Any]]) -> str:
    counts = next((task["pairing"] for task in found.values() if "profile" in task), None)
    if counts is None:
        return (
            f"Nothing in {', '.join(found)} was both asked alike and scored in the two runs. "
            "Run both with the same items and settings."
        )
    if counts["unscored"]:
        return f"None of the {counts['unscored']:,} questions in both runs was scored in both."
    sets = [describe_run(run)["items"] for run in (a, b)]
    return (
        "The runs share no question under the same inventory, value and key "
        f"(A: {sets[0]} items; B: {sets[1]} items). "
        "Run both with the same --items and --inventory."
    )
