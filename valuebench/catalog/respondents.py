"""People's own answers to a survey come in a file with a row for each respondent."""

import re
from array import array
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from valuebench.catalog.traits import Trait, entry_key, is_no_number, traits_of
from valuebench.errors import InputError, shown, unknown
from valuebench.io.table_columns import Columns, TableRow, as_text, header_key
from valuebench.io.table_files import one_to_most, read_rows
from valuebench.names import comma_separated, name_key
from valuebench.stats.shifts import Array

MAX_RESPONDENTS = 1_000_000
_ANSWERS, _UNWEIGHTED = "answers", "none"
_LIKE_A_WEIGHT = re.compile(r"weight|wght|wgt|^p?wt\d*$")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]0*)?")


def _as_codes(given: object) -> object:
    if isinstance(given, dict):
        return given
    parts = comma_separated(given) if isinstance(given, str) else given
    return list(map(as_text, parts if isinstance(parts, list | tuple) else [parts]))


_Codes = Annotated[list[str], BeforeValidator(_as_codes)]


class RespondentFile(BaseModel):
    """It says where the answers are, and how to read them. A path alone will do."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    file: Path
    weight: str | None = None
    missing: _Codes | dict[str, _Codes] = []
    """A list holds for the answers and the other columns. A mapping has a list for each."""
    codes: _Codes = []
    """These stand for the options, lowest first."""
    groups: _Codes = []

    @model_validator(mode="before")
    @classmethod
    def _from_a_path(cls, given: Any) -> Any:
        return {"file": given} if isinstance(given, str | Path) else given

    def missing_in(self, *names: str) -> set[str]:
        if isinstance(self.missing, list):
            return set(map(_answer_key, self.missing))
        keys = set(map(header_key, names))
        own = (codes for name, codes in self.missing.items() if header_key(name) in keys)
        return {_answer_key(code) for codes in own for code in codes}


class Question(NamedTuple):
    """People were asked this item. It has a text and a list of options for each language."""

    texts: Sequence[str]
    options: Sequence[Sequence[str]]
    numbers: Sequence[str]
    """The survey numbers its options so, lowest first."""


@dataclass(frozen=True)
class Respondents:
    name: str
    rows: Array
    """Each respondent has their number in the file, from 1. A weight of 0 leaves one out."""
    weights: Array
    weighted_by: str | None
    answers: dict[str, Array]
    """Each item's id leads to the places of the chosen options, from 0, or to NaN."""
    traits: dict[str, list[Trait]]

    def column(self, name: str) -> list[Trait]:
        found = (
            its for header, its in self.traits.items() if header_key(header) == header_key(name)
        )
        return next(found, [])


@dataclass
class _Column:
    """A column keeps each distinct entry once, so that a large file takes little memory."""

    header: str
    entries: list[Any] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    taken: "array[int]" = field(default_factory=lambda: array("i"))
    _known: dict[object, int] = field(default_factory=dict)

    def add(self, row: TableRow) -> None:
        cell = row.original.get(self.header)
        key = getattr(cell, "code", cell) if isinstance(cell, str | float) else as_text(cell)
        if (number := self._known.setdefault(key, len(self.entries))) == len(self.entries):
            self.entries.append(cell)
            self.places.append(row.where)
        self.taken.append(number)

    def said(self, entry: int) -> str:
        cell = self.entries[entry]
        code = f" ({as_text(cell.code)})" if hasattr(cell, "code") else ""
        return f"{self.places[entry]}: {self.header} is {shown(as_text(cell))}{code}"

    def spread(self, by_entry: Sequence[Any], kind: type = float) -> Array:
        return np.array(by_entry, kind)[np.asarray(self.taken)]


def read_respondents(
    source: RespondentFile,
    questions: Mapping[str, Question],
    needed: Sequence[str] = (),
    wanted: Sequence[str] = (),
    needs_numbers: Mapping[str, str] | None = None,
) -> Respondents:
    """Reads the answers to the questions by their ids, and the `needed` and `wanted` columns."""
    path, needed = source.file.expanduser(), [*needed, *source.groups]
    named = [source.weight] if source.weight and source.weight.casefold() != _UNWEIGHTED else []
    weight = named or ["weight"] * (source.weight is None)
    others = {header_key(name): name for name in (*wanted, *needed)}
    # An item that counts towards two scales has its id twice, the second time with a number.
    ids = {item: re.sub(r"#\d+$", "", item) for item in questions}
    names = list(dict.fromkeys([*others.values(), *weight, *ids.values()]))
    by_text = {text: ids[item] for item, asked in questions.items() for text in asked.texts}
    finder, columns = Columns((), names, by_text), dict[str, _Column]()
    headers: dict[str, None] = {}
    rows = read_rows(path, (), names, by_text)
    for count, row in enumerate(one_to_most(rows, path, MAX_RESPONDENTS, "respondents")):
        if not row.original.keys() <= headers.keys():  # An entry of JSON may leave its blanks out.
            headers |= dict.fromkeys(row.original)
            for header in finder.match([*headers], row.where).values():
                if header_key(name := finder.canonical(header) or "") not in columns:
                    blanks = array("i", [0]) * count
                    columns[header_key(name)] = _Column(header, [None], [row.where], blanks)
        for column in columns.values():
            column.add(row)
    for name in (*needed, *named):
        if header_key(name) not in columns:
            raise InputError(f"{path.name}: {unknown('column', name, [*headers][:200])}")
    found = {
        item: columns[key] for item, name in ids.items() if (key := header_key(name)) in columns
    }
    if questions and not found:
        raise InputError(
            f"{path.name} has no column for any item. Head each column of answers with its item's "
            f"id in the survey, such as {next(iter(ids.values()))}, or with its statement."
        )
    weighing = next((columns[key] for key in map(header_key, weight) if key in columns), None)
    if source.weight is None and not weighing:
        _refuse_likely_weights(path, headers)
    weights = _weights(weighing) if weighing else np.ones(count + 1)
    kept = weights > 0
    if not kept.any():
        raise InputError(f"{path.name}: every respondent has a weight of 0.")
    traits = {}
    for key, name in others.items():
        if key in columns:
            column = columns[key]
            gaps = source.missing_in(name)
            cells = [None if _is_among(cell, gaps) else cell for cell in column.entries]
            read = traits_of(cells, column.places, name, (needs_numbers or {}).get(name, ""))
            traits[column.header] = column.spread(read, object)[kept].tolist()
    answers = {item: its[kept] for item, its in _answers(found, questions, source).items()}
    numbers = np.flatnonzero(kept) + 1
    weighted_by = weighing.header if weighing else None
    return Respondents(path.name, numbers, weights[kept], weighted_by, answers, traits)


def _refuse_likely_weights(path: Path, headers: Collection[str]) -> None:
    if likely := [header for header in headers if _LIKE_A_WEIGHT.search(name_key(header))]:
        raise InputError(
            f"{path.name} may have survey weights, in {' or '.join(likely[:5])}. Name the column, "
            f"as in weight: {likely[0]} or --weight {likely[0]}, or give {_UNWEIGHTED}."
        )


def _weights(column: _Column) -> Array:
    advice = ". A survey weight is a number from 0 up."
    numbers = traits_of(column.entries, column.places, column.header, advice)
    weights = column.spread([x if isinstance(x, int | float) else np.nan for x in numbers])
    if (wrong := ~(weights >= 0)).any():
        entry = column.taken[wrong.argmax()]
        cell = as_text(column.entries[entry]) or "blank"
        raise InputError(f"{column.places[entry]}: {column.header} is {cell}{advice}")
    return weights


def _answer_key(cell: object) -> str:
    text = as_text(cell).replace("−", "-")
    if _NUMBER.fullmatch(text):
        return str(int(float(text.replace(",", "."))))
    return " ".join(entry_key(text).replace("’", "'").split())


def _is_among(cell: object, codes: Collection[str]) -> bool:
    return _answer_key(cell) in codes or _answer_key(getattr(cell, "code", cell)) in codes


def _answers(
    columns: Mapping[str, _Column], questions: Mapping[str, Question], source: RespondentFile
) -> dict[str, Array]:
    """A label that is one of the options says more than its code, which may run the other way."""
    readings = {item: _readings(its, questions[item], source) for item, its in columns.items()}
    by_code = {item for item, its in readings.items() if any(x is None for x, _ in its.values())}
    answers = {}
    for item, column in columns.items():
        places = np.full(len(column.entries), np.nan)
        for entry, (label, code) in readings[item].items():
            if label is None:
                is_unsure = hasattr(column.entries[entry], "code") and not source.codes
            else:
                rests_on_codes = item in by_code if source.codes else bool(by_code)
                is_unsure = rests_on_codes and code not in (None, label)
            if is_unsure:
                raise InputError(
                    f"{column.said(entry)}. The file's labels are not all the survey's options, so "
                    "its codes may run either way. Give them as `codes`, lowest option first."
                )
            places[entry] = code if label is None else label
        answers[item] = column.spread(places.tolist())
    return answers


def _readings(
    column: _Column, question: Question, source: RespondentFile
) -> dict[int, tuple[int | None, int | None]]:
    """Gives each entry that is an answer its option's place, by its label and by its code."""
    codes = list(map(_answer_key, source.codes or question.numbers))
    if len({*codes}) != len(question.numbers):
        raise InputError(
            f"codes lists {len({*codes})}, and {column.header} has {len(question.numbers)} options."
        )
    by_code = {code: place for place, code in enumerate(codes)}
    by_label = {
        _answer_key(label): place
        for options in question.options
        for place, label in enumerate(options)
        if not _NUMBER.fullmatch(label)
    }
    gaps, found = source.missing_in(_ANSWERS, column.header), {}
    if clash := gaps & by_code.keys():
        raise InputError(
            f"{min(clash)} is a code for missing answers, and also an answer to {column.header}. "
            "Give `missing` a list for each column, or give the options' own `codes`."
        )
    for entry, cell in enumerate(column.entries):
        if is_no_number(as_text(cell)) or _is_among(cell, gaps):
            continue
        code = _answer_key(getattr(cell, "code", cell))
        found[entry] = by_label.get(_answer_key(cell)), by_code.get(code)
        if found[entry] == (None, None):
            raise InputError(
                f"{column.said(entry)}, which is none of its options or their codes "
                f"({', '.join(codes)}). If it means no answer, list it under `missing`. If the "
                "file numbers the options otherwise, give its `codes`, lowest option first."
            )
    return found
