"""The catalog's values as lines for the terminal."""

from collections.abc import Iterator, Sequence

from valuebench.catalog.hierarchy import Value, load_hierarchy
from valuebench.catalog.items import resolve_inventories
from valuebench.errors import InputError, did_you_mean

_NEAREST = "Nearest elsewhere (model-labelled)"


def _nearest(code: str, name: str) -> list[str]:
    return [f"{n.value.inventory}/{n.value.name}" for n in load_hierarchy().nearest(code, name)]


def inventories_named(typed: str | None) -> tuple[str, ...]:
    if not typed:
        return tuple(inventory.code for inventory in load_hierarchy().inventories)
    try:
        return resolve_inventories(typed.split(","))
    except InputError:
        return ()


def search_values(text: str) -> list[Value]:
    hierarchy = load_hierarchy()
    if found := hierarchy.search(text):
        return found
    names = [i.code for i in hierarchy.inventories] + [value.name for value in hierarchy.values]
    advice = did_you_mean(text, names) or " See: valuebench inventories"
    raise InputError(f"No inventory or value matches {text!r}.{advice}")


def tree_lines(code: str, definitions: bool, nearest: bool = False) -> list[str]:
    hierarchy = load_hierarchy()
    inventory = hierarchy.inventory(code)
    roots = [v.name for v in hierarchy.values_of(code) if not hierarchy.parents(code, v.name)]
    title = f"{code}: {inventory.name} ({inventory.reference})"
    return [title, *_branches(code, roots, "", definitions, nearest)]


def _branches(
    code: str, names: Sequence[str], indent: str, definitions: bool, nearest: bool
) -> Iterator[str]:
    hierarchy = load_hierarchy()
    for name in names:
        fork, trunk = ("`-- ", "    ") if name == names[-1] else ("|-- ", "|   ")
        children = hierarchy.children(code, name)
        label = name
        if children and not hierarchy.children(code, name, groups=False):
            label += " (group)"
        if opposites := hierarchy.opposites(code, name):
            label += f" (opposite: {', '.join(opposites)})"
        if definitions:
            label += f": {hierarchy.value(code, name).definition}"
        yield indent + fork + label
        if nearest and (near := _nearest(code, name)):
            yield f"{indent}{trunk}{'| ' if children else '  '}{_NEAREST}: {', '.join(near)}"
        yield from _branches(code, children, indent + trunk, definitions, nearest)


def match_lines(value: Value) -> list[str]:
    hierarchy = load_hierarchy()
    related = {
        "Under": hierarchy.parents(value.inventory, value.name),
        "Sub-values": hierarchy.children(value.inventory, value.name),
        "Opposite": hierarchy.opposites(value.inventory, value.name),
        "Also called": value.aliases,
        _NEAREST: _nearest(value.inventory, value.name),
    }
    details = [f"  {label}: {', '.join(names)}" for label, names in related.items() if names]
    return [f"{value.inventory}: {value.name}", f"  {value.definition}", *details]
