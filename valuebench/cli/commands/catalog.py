"""valuebench inventories, values and export"""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from valuebench.cli import flags
from valuebench.cli.output import notice, say, say_json, say_tables
from valuebench.table import Table


def inventories(as_json: flags.AsJson = False) -> None:
    """List the inventories."""
    from valuebench.catalog.datasets import catalog_table
    from valuebench.catalog.hierarchy import load_hierarchy
    from valuebench.catalog.item_sets import open_items

    if as_json:
        say_json(catalog_table("inventories").rows)
        return
    hierarchy = load_hierarchy()
    sizes = Counter(value.inventory for value in hierarchy.values)
    items = Counter(item.inventory for item in open_items().items)
    rows = [
        [i.code, i.name, i.reference, "core" * i.core, str(sizes[i.code]), str(items[i.code])]
        for i in hierarchy.inventories
    ]
    columns = ["Inventory", "Name", "Reference", "Core", "Values", "Open items"]
    title = f"{len(rows)} inventories, {len(hierarchy.values)} values"
    notes = ["For an inventory's values: valuebench values PVQ40"]
    say_tables([Table(title, columns, rows, notes, text_columns=4)])


def values(
    name: Annotated[
        str | None,
        Argument(
            metavar="[NAME]", help="Inventories, such as PVQ40,SA or core; or a text to search for."
        ),
    ] = None,
    search: Annotated[
        bool, Option("--search", help="Search for NAME even if it is an inventory's code.")
    ] = False,
    definitions: Annotated[bool, Option("--definitions", help="Show them in the tree.")] = False,
    nearest: Annotated[
        bool, Option("--nearest", help="Show the nearest values of other inventories in the tree.")
    ] = False,
    as_json: flags.AsJson = False,
) -> None:
    """Show an inventory's values as a tree, or search all values."""
    from valuebench.catalog.datasets import catalog_table
    from valuebench.catalog.hierarchy import load_hierarchy
    from valuebench.cli.value_trees import inventories_named, match_lines, search_values, tree_lines

    hierarchy = load_hierarchy()
    if codes := () if name and search else inventories_named(name):
        found = [value for code in codes for value in hierarchy.values_of(code)]
        blocks = [tree_lines(code, definitions, nearest) for code in codes]
    else:
        found = search_values(name or "")
        blocks = [match_lines(value) for value in found]
    if as_json:
        rows = {row["id"]: row for row in catalog_table("values").rows}
        for value in found:
            near = hierarchy.nearest(value.inventory, value.name)
            listed = [
                {"id": n.value.id, "similarity": n.similarity, "source": n.source} for n in near
            ]
            rows[value.id] = {**rows[value.id], "nearest": listed}
        say_json([rows[value.id] for value in found])
        return
    say("\n\n".join("\n".join(lines) for lines in blocks))
    if definitions or not codes:
        notice("The definitions are model-written, not those of the published instruments.")


def export(
    name: Annotated[
        str, Argument(metavar="NAME", help="inventories, values, relations, items or dilemmas.")
    ],
    out: Annotated[
        Path,
        Option(
            metavar="FILE|DIR",
            help="A .csv, .tsv, .xlsx, .jsonl, .yaml or .parquet file. With no suffix, a folder "
            "with all the tables and a dataset card for the Hugging Face Hub.",
        ),
    ],
    items: Annotated[
        str, Option(metavar="SET|FILE", help="open, official, paper, or your own questionnaire.")
    ] = "open",
    force: flags.Force = False,
) -> None:
    """Write the catalog, an item set or the dilemmas to a file, or to a folder for the Hub."""
    from valuebench.api import datasets

    tables = datasets.export(name, out, items, force=force)
    say(f"Wrote {out}: {', '.join(f'{len(table.rows):,} {table.name}' for table in tables)}.")
