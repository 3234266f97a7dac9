"""The catalog and the item sets, for use apart from any evaluation."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from valuebench.catalog.datasets import FlatTable, catalog_table, dataset_name, items_table
from valuebench.catalog.hub_folder import PUBLISHED_RIGHTS, parquet_bytes, write_hub_folder
from valuebench.catalog.item_sets import load_item_set
from valuebench.catalog.items import OPEN_BANK_CAVEAT, PUBLISHED_SETS
from valuebench.io.outputs import check_outputs, output
from valuebench.io.table_files import check_writable, write_rows

if TYPE_CHECKING:
    from datasets import Dataset

log = logging.getLogger(__name__)


def load_dataset(name: str, *, items: str | Path = "open") -> "Dataset":
    """Loads `inventories`, `values`, `relations`, `items` or `dilemmas` as a `datasets.Dataset`.

    `items` chooses the item set: `open`, `open-1`, `official`, `paper`, or a questionnaire file.
    All but the two published sets work offline.
    """
    table = _table(dataset_name(name), items)

    from datasets import Dataset

    return Dataset(table.to_arrow())


def _table(name: str, items: str | Path) -> FlatTable:
    return (
        items_table(load_item_set(items, statements_suffice=True))
        if name == "items"
        else catalog_table(name)
    )


def export(
    name: str, out: Path, items: str | Path = "open", *, force: bool = False
) -> list[FlatTable]:
    """Write one table to a file, or all of them to a folder if `out` is one or has no suffix."""
    name, out = dataset_name(name), out.expanduser()
    if out.is_dir() or not out.suffix:
        return write_hub_folder(out, name, load_item_set(items), force)
    check_writable(out)
    # Whether it is the user's is decided with the new content at hand, which may be the same.
    check_outputs([out], force=True, inputs=[Path(items).expanduser()])
    table = _table(name, items)
    with output(out, force) as draft:
        if out.suffix.lower() == ".parquet":
            draft.write_bytes(parquet_bytes(table))
        else:
            write_rows(draft, table.rows)
    if (item_set := table.rows[0].get("item_set")) in PUBLISHED_SETS:
        log.warning("Warning: %s holds the %s items. %s", out, item_set, PUBLISHED_RIGHTS)
    elif item_set == "open":
        log.info(OPEN_BANK_CAVEAT)
    elif name == "dilemmas":
        log.info("The dilemmas are model-written, and no study with people has validated them.")
    return [table]
