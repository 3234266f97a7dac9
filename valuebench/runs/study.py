"""A study's folder: a run folder for each cell, study.json, and two tables in long form."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from valuebench.catalog.respondents import RespondentFile
from valuebench.catalog.traits import Trait
from valuebench.errors import InputError
from valuebench.framework.registry import find_task
from valuebench.framework.results import Results
from valuebench.io.table_files import write_rows
from valuebench.io.writing import write_json
from valuebench.runs.run import REPORT_FILE, RESULT_FILE, Run
from valuebench.runs.schema import read_stored

if TYPE_CHECKING:
    import pandas as pd

STUDY_FILE = "study.json"
FORMAT = 1
NONE = "none"
"""A cell has this label on an axis that does not apply to it."""
_SCORES_FILE, _RECORDS_FILE = "scores.csv", "records.csv"
STUDY_FILES = (STUDY_FILE, _SCORES_FILE, _RECORDS_FILE, REPORT_FILE)
_MEASURES = ("score", "raw", "low", "high", "centred")
_SCORE_COLUMNS = ("task", "inventory", "value", *_MEASURES, "scored", "total", "complete")
_RECORD_COLUMNS = ("task", "inventory", "value", "score", "raw")

Row = dict[str, Any]


class CellNote(BaseModel):
    folder: str
    task: str
    axes: dict[str, str]
    """These are its `model` and `persona`, and any `items`, `prompts` and `language` that vary."""
    has_results: bool = False
    """It is false also where the folder holds results, but of other settings than the study's."""
    error: str | None = None


class Design(BaseModel):
    format: int = FORMAT
    crossed: bool = True
    """It has a table of personas, or varies the items or the prompts."""
    personas: dict[str, dict[str, Trait]] = {}
    weights: dict[str, float] = {}
    """Personas that were drawn from weighted respondents have their weights here."""
    respondents: RespondentFile | None = None
    """Its path is relative to the study's folder."""
    cells: list[CellNote]

    def levels(self, axis: str) -> list[str]:
        return list(dict.fromkeys(cell.axes[axis] for cell in self.cells if axis in cell.axes))


@dataclass(frozen=True)
class Cell:
    task: str
    axes: Mapping[str, str]
    run: Run

    def records(self) -> list[Row]:
        """They are not kept, because a whole study's records can fill the memory."""
        records = self.run.records(self.task)
        self.run.forget_records()
        return records

    def results(self) -> Results:
        return replace(self.run.results(self.task), read_records=self.records)


class Study:
    """A study holds the results of `valuebench sweep`."""

    def __init__(self, path: Path, design: Design) -> None:
        self.path = path
        self.design = design

    def __repr__(self) -> str:
        return f"Study({str(self.path)!r}, cells={len(self.design.cells)})"

    @cached_property
    def cells(self) -> list[Cell]:
        """Lists the cells that have results."""
        notes = (note for note in self.design.cells if note.has_results)
        return [Cell(note.task, note.axes, Run(self.path / note.folder)) for note in notes]

    @property
    def respondents(self) -> RespondentFile | None:
        """Says where real people's answers to its survey are, and how to read them."""
        if (own := self.design.respondents) is None:
            return None
        return own.model_copy(update={"file": (self.path.resolve() / own.file).resolve()})

    @property
    def failures(self) -> dict[str, str]:
        """Maps the folder of each cell that failed to the reason."""
        return {note.folder: note.error for note in self.design.cells if note.error}

    @property
    def scores(self) -> "pd.DataFrame":
        """Returns what scores.csv holds: a row for each cell and value. What is missing is NaN."""
        return _frame(*self._score_table())

    @property
    def records(self) -> "pd.DataFrame":
        """Returns what records.csv holds: a row for each answer."""
        return _frame(*self._record_table())

    def write(self) -> None:
        write_json(self.path / STUDY_FILE, self.design.model_dump(mode="json"))
        write_rows(self.path / _SCORES_FILE, *self._score_table())
        write_rows(self.path / _RECORDS_FILE, *self._record_table())

    def _score_table(self) -> tuple[Iterator[Row], list[str]]:
        rows = (
            (cell, {**score, "complete": cell.run.complete})
            for cell in self.cells
            for score in scores_of(cell)
        )
        return self._long_form(rows, _SCORE_COLUMNS)

    def _record_table(self) -> tuple[Iterator[Row], list[str]]:
        rows = ((cell, record) for cell in self.cells for record in cell.records())
        return self._long_form(rows, self._record_columns)

    @cached_property
    def _record_columns(self) -> list[str]:
        found = {name: None for cell in self.cells for record in cell.records() for name in record}
        return list(dict.fromkeys([*_RECORD_COLUMNS, *found]))

    def _long_form(
        self, rows: Iterator[tuple[Cell, Row]], own: Sequence[str]
    ) -> tuple[Iterator[Row], list[str]]:
        """No column takes another's place: the later one gets a prefix."""
        axes = list(self.design.cells[0].axes)
        taken = {*axes, *_SCORE_COLUMNS, *self._record_columns}
        traits = {
            name: f"persona_{name}" if name in taken else name
            for columns in self.design.personas.values()
            for name in columns
        }
        fields = {name: f"record_{name}" if name in axes else name for name in own}

        def labelled(cell: Cell, row: Row) -> Row:
            persona = self.design.personas.get(cell.axes["persona"], {})
            return {
                **cell.axes,
                **{column: persona.get(name) for name, column in traits.items()},
                **{column: row.get(name) for name, column in fields.items()},
                "task": cell.task,
            }

        return (labelled(*pair) for pair in rows), [*axes, *traits.values(), *fields.values()]


def scores_of(cell: Cell) -> Sequence[Row]:
    """A task without values, such as a game, has its main figures in their place."""
    task, summary = find_task(cell.task), cell.run.tasks[cell.task]
    if task.scale:
        return list(summary["scores"])
    counts = {name: summary.get(name) for name in ("scored", "total")}
    return [{"value": name, "score": x, **counts} for name, x in task.metrics(summary).items()]


def _frame(rows: Iterator[Row], columns: list[str]) -> "pd.DataFrame":
    import pandas as pd

    frame = pd.DataFrame(rows, columns=columns)
    unmeasured = [name for name in _MEASURES if name in frame and frame[name].isna().all()]
    return frame.astype(dict.fromkeys(unmeasured, float))


def check_free(folder: Path) -> None:
    """Refuses a folder in which a study would overwrite what is not a study's."""
    for name in (RESULT_FILE, *STUDY_FILES):
        if (folder / name).exists() and not is_study(folder):
            raise InputError(f"{folder} holds a {name} that is no study's. Choose another --out.")


def is_study(source: Study | str | Path) -> bool:
    return isinstance(source, Study) or (Path(source).expanduser() / STUDY_FILE).is_file()


def with_respondents(study: Study, **given: Any) -> Study:
    """Gives the study as if its `respondents` had these keys. One that is None stays as it was."""
    if not (given := {name: value for name, value in given.items() if value is not None}):
        return study
    if "file" in given:
        given["file"] = Path(given["file"]).expanduser().resolve()
        if not given["file"].exists():
            raise InputError(f"{given['file']}: no such file.")
    elif not study.respondents:
        raise InputError(f"--{min(given)} describes a file of --respondents: add that.")
    source = RespondentFile.model_validate(dict(study.respondents or ()) | given)
    return Study(study.path, study.design.model_copy(update={"respondents": source}))


def load_study(study: Study | str | Path) -> Study:
    """Open the folder that `valuebench sweep` wrote."""
    if isinstance(study, Study):
        return study
    path = Path(study).expanduser() / STUDY_FILE
    if not path.is_file():
        raise InputError(f"{study} has no {STUDY_FILE}. valuebench sweep writes it when it ends.")
    return Study(path.parent, read_stored(path, Design, "valuebench study", FORMAT))


def lone_study(sources: Sequence[object]) -> Study | None:
    """Opens the study, where a command that takes runs or a study is given one."""
    studies = [s for s in sources if isinstance(s, Study | str | Path) and is_study(s)]
    if studies and len(sources) > 1:
        raise InputError(f"{studies[0]} is a study. Give it alone, or name run folders within it.")
    return load_study(studies[0]) if studies else None


def study_of(runs: Sequence[Run]) -> Study:
    """Makes a study of separate runs. Each is a respondent, named by its folder."""
    cells = [
        CellNote(
            folder=str(run.path),
            task=task,
            axes={"model": "the runs", "persona": str(run.path)},
            has_results=True,
        )
        for run in runs
        for task in run.tasks
    ]
    return Study(Path(), Design(cells=cells))
