"""A folder that the Hugging Face Hub takes as a dataset: Parquet files and a dataset card."""

import logging
import re
from pathlib import Path

from jinja2 import StrictUndefined, Template

from valuebench.assets import asset
from valuebench.catalog.datasets import DATASETS, FlatTable, catalog_table, items_table
from valuebench.catalog.items import OPEN_BANK_CAVEAT, PUBLISHED_SETS, ItemSet
from valuebench.errors import InputError
from valuebench.io.hashing import digest
from valuebench.io.writing import replacing, write_text
from valuebench.version import __version__

log = logging.getLogger(__name__)

PUBLISHED_RIGHTS = (
    "These items come from third-party inventories whose authors and publishers keep their "
    "rights. No licence of valuebench or of the ValueBench data covers them: do not upload or "
    "share them without permission."
)
OWN_RIGHTS = (
    "These items come from a user's file. Check that you hold the rights to them before you upload "
    "or share them: published inventories, and the official ValueBench items, have owners."
)
_MARK = "<!-- Written by valuebench export. Exporting to this folder again replaces this file. -->"
_OWN_FILE = re.compile(rf"(?:{'|'.join(DATASETS)})-[0-9a-f]{{12}}\.parquet")


def rights_warning(item_set: ItemSet) -> str | None:
    if item_set.name == "open":
        return None
    return PUBLISHED_RIGHTS if item_set.name in PUBLISHED_SETS else OWN_RIGHTS


def write_parquet_table(path: Path, table: FlatTable) -> None:
    from pyarrow.parquet import write_table

    with replacing(path) as draft:
        write_table(table.to_arrow(), draft)


def write_hub_folder(folder: Path, default: str, item_set: ItemSet) -> list[FlatTable]:
    """Every table is a configuration of the dataset, and `default` opens when none is named."""
    card = folder / "README.md"
    if folder.is_file():
        raise InputError(
            f"{folder} is a file. Name a folder, or end the name in a format's suffix."
        )
    if card.exists() and _MARK.encode() not in card.read_bytes():
        raise InputError(f"{card} is not from an earlier export, and is kept. Name another folder.")
    if warning := rights_warning(item_set):
        log.warning("Warning: %s will hold the %s items. %s", folder, item_set.name, warning)

    tables = [items_table(item_set) if n == "items" else catalog_table(n) for n in DATASETS]
    # Named by content, because datasets serves its cached rows until the card's paths change.
    files = {table.name: f"{table.name}-{digest(table.rows)[:12]}.parquet" for table in tables}
    for table in tables:
        write_parquet_table(folder / "data" / files[table.name], table)
    template = asset("templates", "dataset_card.md.jinja").read_text(encoding="utf-8")
    text = Template(template, undefined=StrictUndefined, trim_blocks=True).render(
        mark=_MARK,
        default=default,
        files=files,
        sizes={table.name: f"{len(table.rows):,}" for table in tables},
        # A user's file name is no part of the card, where it would be read as Markdown.
        item_set=item_set.name if item_set.name in ("open", *PUBLISHED_SETS) else None,
        sha256=item_set.sha256,
        rights=warning,
        open_bank_caveat=OPEN_BANK_CAVEAT,
        version=__version__,
    )
    write_text(card, text + "\n")
    for path in (folder / "data").iterdir():
        if _OWN_FILE.fullmatch(path.name) and path.name not in files.values():
            path.unlink()
    return tables
