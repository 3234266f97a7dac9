"""A table of people, as the personas of a study."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, meta, nodes
from jinja2.sandbox import SandboxedEnvironment

from valuebench.catalog.questionnaire import clean_text
from valuebench.errors import InputError, shown, unknown
from valuebench.io.nested import structure_in
from valuebench.io.table_columns import as_text
from valuebench.io.table_files import TableRow, one_to_most, read_rows
from valuebench.names import name_key
from valuebench.runs.study import Trait

MAX_PERSONAS = 10_000
MAX_CHARACTERS = 100_000
_GROUPED = re.compile(r"-?\d{1,3}([., '])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_NUMERIC = re.compile(rf"{_GROUPED.pattern}|-?\d+(?:[.,]\d+)?(?:E[-+]\d\d)?")
_EITHER = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_CODE = re.compile(r"0\d|\d{16}")
_NO_NUMBER = re.compile(r"|n/?a|nan|null|inf|-|#[\w/]+[!?]?", re.IGNORECASE)
_YES, _NO = ("yes", "y", "true"), ("no", "n", "false")


@dataclass(frozen=True)
class Persona:
    name: str
    text: str | None
    columns: Mapping[str, Trait] = field(default_factory=dict)
    """These are the rest of its row, under the table's own headers."""


class _Blank(StrictUndefined):
    """A template may test a blank cell, but printing one would leave a hole in the sentence."""

    def __bool__(self) -> bool:  # type: ignore[override]
        return False


class _YesOrNo(str):
    """A yes or a no prints as it was typed, and `{% if married %}` does not hold for a no."""

    def __bool__(self) -> bool:
        return self.casefold() in _YES


class _ListCell(list[object]):
    """A cell that holds a list prints as it was typed, and a loop takes its entries."""

    text = ""

    def __str__(self) -> str:
        return self.text


def read_personas(path: Path, template: str | None) -> list[Persona]:
    """Without a template, the table's `persona` column holds each one's text."""
    compiled, variables, computed = _compile(template or "{{ persona }}")
    wanted = list({name_key(name): name for name in (*variables, "id")}.values())
    lists = [name for name in wanted if name != "id"] if template else []
    given = read_rows(path, [], wanted, None, lists, asked=True)
    table = list(one_to_most(given, path, MAX_PERSONAS, "personas"))
    headers = _headers(table, path)
    rows = _by_id(table, numbered="id" not in headers)
    if template is None and "persona" not in headers:
        raise InputError(
            f"{path.name} needs a persona_template, such as 'You are {{{{ age }}}} years old.', "
            "or a persona column that holds each one's text."
        )
    for variable in variables:
        if name_key(variable) not in (*headers, "id"):
            names = (re.sub(r"\W+", "_", header.strip()) for header in headers.values())
            raise InputError(f"persona_template: {unknown('column', variable, names)}")
    own = {"id", *(() if template else ("persona",))}
    traits = {key: _column(table, h, key in computed) for key, h in headers.items() if key != "id"}
    traits["id"] = list(rows)
    filled = {variable: _fields(traits[name_key(variable)], variable) for variable in variables}
    personas = []
    for position, (name, row) in enumerate(rows.items()):
        fields = {variable: next(column) for variable, column in filled.items()}
        columns = {clean_text(h): traits[k][position] for k, h in headers.items() if k not in own}
        personas.append(Persona(name, _fill(compiled, fields, row), columns))
    return personas


def _by_id(table: Sequence[TableRow], numbered: bool) -> dict[str, TableRow]:
    rows: dict[str, TableRow] = {}
    for number, row in enumerate(table, 1):
        name = str(number) if numbered else clean_text(row.cells["id"])
        if not name or name in rows:
            fault = f"the id {shown(name)} is that of {rows[name].where}" if name else "id is blank"
            raise InputError(f"{row.where}: {fault}. Give each person an id of their own.")
        rows[name] = row
    return rows


def _headers(rows: Iterable[TableRow], path: Path) -> dict[str, str]:
    """Maps keys to headers, so that a template's `age_group` finds the column "Age group"."""
    headers: dict[str, str] = {}
    for header in dict.fromkeys(header for row in rows for header in row.original):
        if headers.setdefault(name_key(header), header) != header:
            raise InputError(f"{path.name}: two columns are named {shown(header)}. Rename one.")
    return headers


def _compile(template: str) -> tuple[Template, list[str], set[str]]:
    """Returns the template, its variables, and the keys of those that it treats as numbers."""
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
    return compiled, sorted(used), set(map(name_key, _used_as_numbers(environment.parse(template))))


def _used_as_numbers(tree: nodes.Template) -> Iterator[str]:
    """`age == 30` and `age | int` give a wrong answer for a text, and no error."""
    for node in tree.find_all(nodes.Compare):
        sides = [node.expr, *(operand.expr for operand in node.ops)]
        sides += [x for side in sides if isinstance(side, nodes.List) for x in side.items]
        if any(isinstance(x, nodes.Const) and isinstance(x.value, int | float) for x in sides):
            yield from (side.name for side in sides if isinstance(side, nodes.Name))
    for cast in tree.find_all(nodes.Filter):
        if cast.name in ("int", "float") and isinstance(cast.node, nodes.Name):
            yield cast.node.name


def _fields(column: Sequence[Trait], variable: str) -> Iterator[object]:
    is_yes_no = {str(cell).casefold() for cell in column if cell is not None} <= {*_YES, *_NO}
    for cell in column:
        if cell is None:
            yield _Blank(f"{variable} is blank")
        elif isinstance(entries := structure_in(cell), list):
            listed = _ListCell(entries)
            listed.text = str(cell)
            yield listed
        else:
            yield _YesOrNo(cell) if is_yes_no else cell


def _fill(template: Template, fields: Mapping[str, object], row: TableRow) -> str:
    try:
        text = template.render(fields).strip()
    except Exception as error:  # A template can fail in any way that an expression can.
        raise InputError(f"{row.where}: persona_template cannot be filled: {error}.") from error
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{row.where}: the persona is past {MAX_CHARACTERS:,} characters.")
    return text


def _column(rows: Sequence[TableRow], header: str, must_be_numbers: bool) -> list[Trait]:
    """A column of numbers gives numbers, which a template can compare. A postcode stays a text."""
    texts = [clean_text(as_text(row.original.get(header))) for row in rows]
    given = {
        unicodedata.normalize("NFKC", text): row
        for text, row in zip(texts, rows, strict=True)
        if not _NO_NUMBER.fullmatch(text)
    }
    numeric = [text for text in given if _NUMERIC.fullmatch(text)]
    marks = _decimal_marks(numeric)
    unclear = [
        text
        for text in given
        if not _NUMERIC.fullmatch(text)
        or _CODE.match(text)
        or (len(marks) != 1 and re.search("[.,]", text))
    ]
    if given and not unclear:
        return [_number(text, "".join(marks)) for text in texts]
    if unclear and must_be_numbers:
        raise InputError(
            f"{given[unclear[0]].where}: {header} is {shown(unclear[0])}, which is no certain "
            "number, and persona_template treats it as one. Write a plain number or leave the "
            "cell blank, or else compare the column with texts in quotes."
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
