"""A table of people, as the personas of a study."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, meta
from jinja2.sandbox import SandboxedEnvironment

from valuebench.catalog.questionnaire import clean_text
from valuebench.errors import InputError, shown, unknown
from valuebench.io.table_columns import as_text
from valuebench.io.table_files import Row, read_rows
from valuebench.names import name_key
from valuebench.runs.study import Trait

log = logging.getLogger(__name__)

MAX_PERSONAS = 10_000
MAX_CHARACTERS = 100_000
_GROUPED = re.compile(r"-?\d{1,3}([., '])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_NUMERIC = re.compile(rf"{_GROUPED.pattern}|-?\d+(?:[.,]\d+)?(?:E[-+]\d\d)?")
_EITHER = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_CODE = re.compile(r"0\d|\d{16}")
_NO_NUMBER = re.compile(r"|n/?a|nan|null|inf|-|#[\w/]+[!?]?", re.IGNORECASE)


@dataclass(frozen=True)
class Persona:
    name: str
    text: str | None
    columns: Mapping[str, Trait] = field(default_factory=dict)
    """The rest of its row, under the table's own headers."""


class _Blank(StrictUndefined):
    """A template may test a blank cell, but printing one would leave a hole in the sentence."""

    def __bool__(self) -> bool:  # type: ignore[override]
        return False


def read_personas(path: Path, template: str | None) -> list[Persona]:
    """Without a template, the table's `persona` column holds each one's text."""
    rows: dict[str, Row] = {}
    for row in read_rows(path, ["id"]):
        name = clean_text(row.cells["id"])
        if len(rows) == MAX_PERSONAS:
            raise InputError(f"{path.name} is past the limit of {MAX_PERSONAS:,} personas.")
        if not name or name in rows:
            fault = f"the id {shown(name)} is that of {rows[name].where}" if name else "id is blank"
            raise InputError(f"{row.where}: {fault}. Give each person an id of their own.")
        rows[name] = row
    if not rows:
        raise InputError(f"{path.name} has no personas.")
    headers = _headers(rows.values(), path)
    if template is None and "persona" not in headers:
        raise InputError(
            f"{path.name} needs a persona_template, such as 'You are {{{{ age }}}} years old.', "
            "or a persona column that holds each one's text."
        )
    compiled, variables = _compile(template or "{{ persona }}", headers)
    own = {"id", *(() if template else ("persona",))}
    traits = {key: _column([*rows.values()], head) for key, head in headers.items() if key != "id"}
    traits["id"] = list(rows)
    personas = []
    for position, (name, row) in enumerate(rows.items()):
        cells = {key: column[position] for key, column in traits.items()}
        fields = {
            variable: _Blank(f"{headers[key]} is blank") if cells[key] is None else cells[key]
            for variable, key in variables.items()
        }
        columns = {clean_text(headers[key]): cell for key, cell in cells.items() if key not in own}
        personas.append(Persona(name, _fill(compiled, fields, row), columns))
    return personas


def _headers(rows: Iterable[Row], path: Path) -> dict[str, str]:
    """By their keys, so that a template's `age_group` finds the column "Age group"."""
    headers: dict[str, str] = {}
    for header in dict.fromkeys(header for row in rows for header in row.original):
        if headers.setdefault(name_key(header), header) != header:
            raise InputError(f"{path.name}: two columns are named {shown(header)}. Rename one.")
    return headers


def _compile(template: str, headers: Mapping[str, str]) -> tuple[Template, dict[str, str]]:
    environment = SandboxedEnvironment(
        undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    try:
        used = meta.find_undeclared_variables(environment.parse(template))
        compiled = environment.from_string(template)
    except TemplateSyntaxError as error:
        raise InputError(f"persona_template, line {error.lineno}: {error.message}") from error
    if not used:
        raise InputError(
            "persona_template names no column, so all personas would be the same. "
            "Write a column as {{ name }}."
        )
    for variable in sorted(used):
        if name_key(variable) not in headers:
            names = (re.sub(r"\W+", "_", header.strip()) for header in headers.values())
            raise InputError(f"persona_template: {unknown('column', variable, names)}")
    return compiled, {variable: name_key(variable) for variable in used}


def _fill(template: Template, fields: Mapping[str, object], row: Row) -> str:
    try:
        text = template.render(fields).strip()
    except Exception as error:  # A template can fail in any way that an expression can.
        raise InputError(f"{row.where}: persona_template cannot be filled: {error}.") from error
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{row.where}: the persona is past {MAX_CHARACTERS:,} characters.")
    return text


def _column(rows: Sequence[Row], header: str) -> list[Trait]:
    """Numbers where it holds numbers, which a template can compare. A postcode keeps its zeros."""
    texts = [clean_text(as_text(row.original.get(header))) for row in rows]
    given = {
        unicodedata.normalize("NFKC", text): row
        for text, row in zip(texts, rows, strict=True)
        if not _NO_NUMBER.fullmatch(text)
    }
    numeric = [text for text in given if _NUMERIC.fullmatch(text)]
    if 2 * len(numeric) > len(given) and not any(map(_CODE.match, numeric)):
        marks = _decimal_marks(numeric)
        unclear = [
            text
            for text in given
            if not _NUMERIC.fullmatch(text) or (len(marks) != 1 and re.search("[.,]", text))
        ]
        if not unclear:
            return [_number(text, "".join(marks)) for text in texts]
        log.warning(
            "%s: %s is %s, which is no certain number, so that column counts as text.",
            *(given[unclear[0]].where, header, shown(unclear[0])),
        )
    # Otherwise "Female" and "female" would be two groups.
    spellings: dict[str, str] = {}
    keys = (unicodedata.normalize("NFKC", text).casefold().rstrip(".") for text in texts)
    return [spellings.setdefault(key, text) or None for key, text in zip(keys, texts, strict=True)]


def _decimal_marks(numbers: Sequence[str]) -> set[str]:
    """1.200 alone could be either, but a column's other cells often tell."""
    marks = set()
    for text in numbers:
        if (found := re.findall("[.,]", text)) and not _EITHER.fullmatch(text):
            is_grouping = found.count(found[-1]) > 1
            marks.add(".,".replace(found[-1], "") if is_grouping else found[-1])
    return marks


def _number(text: str, decimal_mark: str) -> int | float | None:
    if _NO_NUMBER.fullmatch(text):
        return None
    digits = re.sub(rf"[^-+\dE{decimal_mark}]", "", unicodedata.normalize("NFKC", text))
    number = float(digits.replace(",", "."))
    return int(number) if number.is_integer() else number
