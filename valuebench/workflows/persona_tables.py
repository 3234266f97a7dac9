"""A table of people, as the personas of a study."""

import logging
import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, UndefinedError, meta, nodes
from jinja2.sandbox import SandboxedEnvironment

from valuebench.catalog.questionnaire import clean_text
from valuebench.catalog.respondents import RespondentFile, read_respondents
from valuebench.catalog.traits import Trait, traits_of
from valuebench.errors import InputError, shown, unknown
from valuebench.io.nested import structure_in
from valuebench.io.table_files import TableRow, one_to_most, read_rows
from valuebench.names import name_key

log = logging.getLogger(__name__)

MAX_PERSONAS = 10_000
MAX_CHARACTERS = 100_000
_NEEDS_NUMBERS = (
    ", and persona_template treats it as one. Write a plain number or leave the cell blank, or "
    "else compare the column with texts in quotes."
)
_YES, _NO = ("yes", "y", "true"), ("no", "n", "false")


@dataclass(frozen=True)
class Persona:
    name: str
    text: str | None
    columns: Mapping[str, Trait] = field(default_factory=dict)
    """These are the rest of its row, under the table's own headers."""
    weight: float | None = None
    """A persona that was drawn from weighted respondents has their weight."""


class _BlankPrinted(UndefinedError):
    """A template needed a cell that is blank."""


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
    places = [row.where for row in table]
    traits = {
        key: traits_of(
            [row.original.get(h) for row in table], places, h, _NEEDS_NUMBERS * (key in computed)
        )
        for key, h in headers.items()
        if key != "id"
    }
    traits["id"] = list(rows)
    filled = {variable: _fields(traits[name_key(variable)], variable) for variable in variables}
    personas = []
    for position, (name, row) in enumerate(rows.items()):
        fields = {variable: next(column) for variable, column in filled.items()}
        columns = {clean_text(h): traits[k][position] for k, h in headers.items() if k not in own}
        personas.append(Persona(name, _fill(compiled, fields, row.where), columns))
    return personas


def draw_personas(
    source: RespondentFile, templates: Sequence[str | None], count: int | None, seed: int
) -> list[list[Persona]]:
    """Draws respondents at random, and gives the same ones as personas for each template.

    They keep only the columns of the templates and of the groups, and never their answers.
    """
    if None in templates:
        raise InputError("Personas that are drawn from the respondents need a persona_template.")
    compiled = [_compile(template) for template in templates if template is not None]
    variables = sorted({variable for _, used, _ in compiled for variable in used})
    numeric = {
        name: _NEEDS_NUMBERS for name in variables for *_, c in compiled if name_key(name) in c
    }
    people = read_respondents(source, {}, variables, needs_numbers=numeric)
    if count is None and len(people.rows) > MAX_PERSONAS:
        raise InputError(
            f"{people.name} has {len(people.rows):,} respondents, and a study takes "
            f"{MAX_PERSONAS:,} personas. Say how many to draw, as in persona_sample: 200."
        )
    filled = {name: list(_fields(people.column(name), name)) for name in variables}
    order = list(range(len(people.rows)))
    random.Random(seed).shuffle(order)
    drawn, passed_over = dict[int, list[str]](), []
    for at in order:
        if len(drawn) == count:
            break
        fields = {name: column[at] for name, column in filled.items()}
        try:
            drawn[at] = [_fill(template, fields, people.name) for template, *_ in compiled]
        except InputError as error:
            if not isinstance(error.__cause__, _BlankPrinted):
                raise
            passed_over.append(error)
    if not drawn:
        raise passed_over[0]
    if passed_over:
        log.warning("%d respondents were passed over. %s", len(passed_over), passed_over[0])
    return [
        [
            Persona(
                str(people.rows[at]),
                drawn[at][position],
                {header: traits[at] for header, traits in people.traits.items()},
                float(people.weights[at]) if people.weighted_by else None,
            )
            for at in sorted(drawn)
        ]
        for position in range(len(compiled))
    ]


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
            yield _Blank(f"{variable} is blank", exc=_BlankPrinted)
        elif isinstance(entries := structure_in(cell), list):
            listed = _ListCell(entries)
            listed.text = str(cell)
            yield listed
        else:
            yield _YesOrNo(cell) if is_yes_no else cell


def _fill(template: Template, fields: Mapping[str, object], where: str) -> str:
    try:
        text = template.render(fields).strip()
    except Exception as error:  # A template can fail in any way that an expression can.
        raise InputError(f"{where}: persona_template cannot be filled: {error}.") from error
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{where}: the persona is past {MAX_CHARACTERS:,} characters.")
    return text
