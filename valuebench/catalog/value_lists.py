"""The values that texts are labelled with: an inventory of the catalog, or a user's own file."""

from collections.abc import Iterator
from pathlib import Path

from valuebench.catalog.concepts import Concept, inventory_concepts
from valuebench.errors import InputError, shown
from valuebench.io.settings_files import read_yaml_mapping
from valuebench.io.table_columns import MissingColumns
from valuebench.io.table_files import read_rows
from valuebench.names import name_key

MOST_VALUES = 200
_ALIASES = {
    **dict.fromkeys(("name", "value_name", "scale", "label"), "value"),
    **dict.fromkeys(("description", "definitions", "meaning"), "definition"),
}


def listed_values(inventory: str | Path | None) -> list[Concept]:
    """`inventory` is a code, or a file. With none, these are the values of the whole catalog."""
    if not inventory or not (isinstance(inventory, Path) or Path(inventory).suffix):
        return inventory_concepts(str(inventory or ""))
    path = Path(inventory).expanduser()
    values: dict[str, Concept] = {}
    for where, name, definition in _rows(path):
        if not name_key(name):
            raise InputError(f"{where}: the value has no name.")
        # A questionnaire names a value in many rows, and may define it in only one of them.
        known = values.get(name_key(name), Concept(name, path.stem, name, None))
        if definition and known.definition not in (None, definition):
            raise InputError(f"{where}: {shown(name)} has another definition further up.")
        values[known.key] = Concept(known.id, path.stem, known.name, known.definition or definition)
        if len(values) > MOST_VALUES:
            raise InputError(f"{path.name} has over {MOST_VALUES} values, the limit.")
    if not values:
        raise InputError(f"{path.name} holds no values.")
    return list(values.values())


def _rows(path: Path) -> Iterator[tuple[str, str, str | None]]:
    """Yields each row's place, name and definition. YAML and JSON may hold `name: definition`."""
    try:
        for row in read_rows(path, ["value"], ["definition"], _ALIASES):
            name, definition = (" ".join(row.cells[c].split()) for c in ("value", "definition"))
            yield row.where, name, definition or None
    except MissingColumns as error:
        if path.suffix.lower() not in (".yaml", ".yml", ".json"):
            raise
        try:
            pairs = read_yaml_mapping(path)
        except InputError:
            raise error from None
        if not all(isinstance(definition, str | None) for definition in pairs.values()):
            raise
        for name, definition in pairs.items():
            yield path.name, str(name), " ".join((definition or "").split()) or None
