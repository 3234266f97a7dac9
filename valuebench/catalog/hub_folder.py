"""A folder that the Hugging Face Hub takes as a dataset: Parquet files and a dataset card."""

import logging
import re
from io import BytesIO
from pathlib import Path

from jinja2 import StrictUndefined, Template

from valuebench.assets import asset
from valuebench.catalog.datasets import DATASETS, FlatTable, catalog_table, items_table
from valuebench.catalog.items import OPEN_BANK_CAVEAT, PUBLISHED_SETS, ItemSet
from valuebench.io.hashing import digest
from valuebench.io.outputs import write_outputs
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
_OWN_FILE = re.compile(rf"(?:{'|'.join(DATASETS)})-[0-9a-f]{{12}}\.parquet")


def rights_warning(item_set: ItemSet) -> str | None:
    if item_set.name == "open":
        return None
    return PUBLISHED_RIGHTS if item_set.name in PUBLISHED_SETS else OWN_RIGHTS


def parquet_bytes(table: FlatTable) -> bytes:
    from pyarrow.parquet import write_table

    write_table(table.to_arrow(), content := BytesIO())
    return content.getvalue()


def write_hub_folder(folder: Path, default: str, item_set: ItemSet, force: bool) -> list[FlatTable]:
    """Every table is a configuration of the dataset, and `default` opens when none is named."""
    warning = rights_warning(item_set)
    tables = [items_table(item_set) if n == "items" else catalog_table(n) for n in DATASETS]
    # Named by content, because datasets serves its cached rows until the card's paths change.
    files = {table.name: f"{table.name}-{digest(table.rows)[:12]}.parquet" for table in tables}
    template = asset("templates", "dataset_card.md.jinja").read_text(encoding="utf-8")
    text = Template(template, undefined=StrictUndefined, trim_blocks=True).render(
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
    data = {folder / "data" / files[table.name]: parquet_bytes(table) for table in tables}
    earlier = [path for path in folder.glob("data/*") if _OWN_FILE.fullmatch(path.name)]
    write_outputs({**data, folder / "README.md": text + "\n"}, force, stale=earlier)
    if warning:
        log.warning("Warning: %s holds the %s items. %s", folder, item_set.name, warning)
    return tables
