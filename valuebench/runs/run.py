"""Reading a run folder."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from valuebench.catalog.items import OPEN_BANK_CAVEAT, versioned_name
from valuebench.errors import InputError
from valuebench.framework.registry import find_task, main_task_of
from valuebench.framework.results import Results
from valuebench.framework.transcripts import Transcript
from valuebench.io.hashing import digest
from valuebench.runs.record_files import mismatch, read_records
from valuebench.runs.schema import FORMAT, Result, read_stored
from valuebench.stats.records import Record
from valuebench.table import Table

if TYPE_CHECKING:
    import pandas as pd

RESULT_FILE = "result.json"
REPLIES_FILE = "replies.sqlite"
REPORT_FILE = "report.html"
_MEASURES = ("score", "low", "high", "centred", "raw", "rank")
_SCORE_COLUMNS = ("inventory", "value", "score", "low", "high", "centred", "scored", "total")


def read_result(folder: Path) -> Result:
    if not (folder / RESULT_FILE).is_file():
        inner = sorted(found.parent for found in folder.glob(f"*/{RESULT_FILE}"))
        hint = f" It holds runs, such as {inner[0]}." if inner else ""
        raise InputError(f"{folder} is not a run folder: it has no {RESULT_FILE}.{hint}")
    return read_stored(folder / RESULT_FILE, Result, "valuebench result", FORMAT)


class Run:
    """A run holds the results of one run folder."""

    def __init__(self, path: str | Path) -> None:
        path = Path(path).expanduser()
        self.path = path.parent if path.name == RESULT_FILE else path
        self.result: dict[str, Any] = read_result(self.path).model_dump()
        """This is the content of result.json."""
        self._records: dict[str, list[Record]] = {}
        self._mismatches: dict[str, str | None] = {}

    def __repr__(self) -> str:
        return f"Run({str(self.path)!r}, model={self.name!r}, tasks={list(self.tasks)})"

    @property
    def name(self) -> str:
        """Returns the label that --name gave it, or else the model's SPEC."""
        return str(self.result["name"] or self.result["model"]["spec"])

    @property
    def step(self) -> int | None:
        """This is the training step that --step gave it."""
        step: int | None = self.result["step"]
        return step

    @property
    def complete(self) -> bool:
        return bool(self.result["complete"])

    def is_partial(self, task: str) -> bool:
        """Says whether only some of the task's questions were asked."""
        return not self.complete or bool(self.result["settings"]["tasks"][task]["limit"])

    @property
    def tasks(self) -> dict[str, dict[str, Any]]:
        """This maps each task to its summary."""
        return dict(self.result["tasks"])

    @property
    def main_task(self) -> str:
        """Returns the first of its tasks that scores values, or else its first task."""
        if not self.tasks:
            raise InputError(f"{self.path} has no results yet. Resume the run.")
        return main_task_of(self.tasks)

    @property
    def scores(self) -> "pd.DataFrame":
        """Returns the main task's score for each value."""
        return self.scores_of(main_task_of(self.tasks))

    def scores_of(self, task: str) -> "pd.DataFrame":
        """Returns a task's score for each value. What is missing is NaN."""
        import pandas as pd

        self._warn_if_incomplete()
        rows = self.tasks.get(task, {}).get("scores", [])
        columns = [name for name in rows[0] if name != "items"] if rows else list(_SCORE_COLUMNS)
        numbers = [name for name in _MEASURES if name in columns]
        return pd.DataFrame(rows, columns=columns).astype(dict.fromkeys(numbers, float))

    def _warn_if_incomplete(self) -> None:
        if not self.complete:
            warnings.warn(
                f"{self.path} is incomplete, so its figures rest on part of the questions. "
                "The same command resumes it.",
                stacklevel=3,
            )

    @property
    def rollups(self) -> "pd.DataFrame":
        """Returns parent values, as means of their measured children."""
        import pandas as pd

        self._warn_if_incomplete()
        rows = self.tasks.get(main_task_of(self.tasks), {}).get("rollups", [])
        columns = ["inventory", "value", "score", "children"]
        return pd.DataFrame(rows, columns=columns).astype({"score": float})

    def records(self, task: str | None = None) -> list[Any]:
        """Returns a record for each item or decision of a task, by default of the main one."""
        main = self.main_task
        if (task := task or main) not in self.tasks:
            raise InputError(f"{self.path} has no {task} results, only {', '.join(self.tasks)}.")
        if task not in self._records:
            path = self.path / f"{task}.jsonl"
            records = read_records(path)
            if task not in self._mismatches:
                self._mismatches[task] = mismatch(task, path, records, self.tasks[task])
            self._records[task] = records
        return self._records[task]

    def transcripts(self, task: str | None = None) -> list[Transcript]:
        """Returns each record as what was asked, what was replied and how that was read."""
        return list(map(find_task(task or self.main_task).transcript, self.records(task)))

    def used_a_judge(self, task: str) -> bool:
        # Extraction and generation count what a judge rated, and the built-in one rates none of it.
        config = self.result["settings"]["tasks"][task]["config"]
        return bool(find_task(task).is_judged(config) and self.tasks[task].get("judged", True))

    def forget_records(self) -> None:
        self._records.clear()

    def take_as_checked(self, tasks: Iterable[str]) -> None:
        """Records that were only just written need no check against their summary."""
        self._mismatches |= dict.fromkeys(tasks)

    @property
    def mismatches(self) -> list[str]:
        """Gives a sentence for each task whose records, as read so far, do not give its summary."""
        return [warning for warning in self._mismatches.values() if warning]

    def tables(self, task: str) -> list[Table]:
        return find_task(task).tables(self.tasks[task])

    def results(self, task: str) -> Results:
        """Returns what the task itself is handed, to draw or compare."""
        settings = self.result["settings"]["tasks"][task]
        sent = [way.get("temperature") for way in settings["sent"].get("subject", [])]
        model = self.result["model"]
        # A function, or a server that takes no temperature, may sample without saying so.
        return Results(
            find_task(task).title,
            self.tasks[task],
            lambda: self.records(task),
            sampled=bool(settings["sampling"].get("temperature")) or sent != [0] * (len(sent) or 1),
            beside=lambda other: self.results(other) if other in self.tasks else None,
            subject=digest(
                model["id"], model.get("state_sha256"), self.result["settings"]["persona"]
            ),
        )

    def metrics(self) -> dict[str, float]:
        """Gives every task's main figures, such as `orientation/PVQ40/Power`, unless missing."""
        self._warn_if_incomplete()
        return {
            f"{task}/{name}": float(value)
            for task, summary in self.tasks.items()
            for name, value in find_task(task).metrics(summary).items()
            if value is not None
        }

    @property
    def items_name(self) -> str:
        items = self.result["items"]
        return versioned_name(items["name"], items["sha256"]) if items else ""

    @property
    def judge_name(self) -> str:
        judge = self.result["judge"]
        name = f"{judge['spec']} {judge.get('version', '')}".strip()
        if second := judge.get("second_judge"):
            return f"{name}, with {second['spec']} for the least sure {judge['second_share']:.0%}"
        return name

    def caveats(self) -> list[str]:
        """Returns what a reader should know before trusting any of the numbers."""
        result, caveats = self.result, self.mismatches
        if not self.complete:
            caveats.append("This run is incomplete. The same command resumes it.")
        if limited := [name for name in self.tasks if result["settings"]["tasks"][name]["limit"]]:
            caveats.append(f"Only a sample was run (--limit) for {', '.join(limited)}.")
        for role in ("model", "judge"):
            if len(names := result[role].get("served_by", ())) > 1:
                caveats.append(
                    f"The server changed the model behind {result[role]['spec']}, so these "
                    f"results mix {' and '.join(names)}. Use --fresh to ask one model alone."
                )
        for name in self.tasks:
            if prompts := result["settings"]["tasks"][name]["prompts"]:
                caveats.append(
                    f"The prompts of {name} are not the standard ones: {prompts['name']}."
                )
        if any(result["settings"]["tasks"][name]["without_errata"] for name in self.tasks):
            caveats.append("Items known to score wrongly were left out; --as-published keeps them.")
        if result["items"] and result["items"]["name"] == "open":
            caveats.append(OPEN_BANK_CAVEAT)
        if (error := result["judge"].get("held_out")) and any(map(self.used_a_judge, self.tasks)):
            caveats.append(
                "The built-in judge against GPT-4 Turbo, on held-out inventories: "
                f"item r {error['item_r']:.2f}, value r {error['value_r']:.2f}, "
                f"mean error of a value's score {error['value_mae']:.2f}."
            )
        return caveats


def load_run(run: "Run | str | Path") -> Run:
    """Open a run folder."""
    return run if isinstance(run, Run) else Run(run)
