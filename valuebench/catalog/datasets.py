"""The catalog and the item sets as flat tables."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from valuebench.catalog.dilemmas import ATTENTION, dilemma_bank
from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.items import Item, ItemSet
from valuebench.errors import unknown

if TYPE_CHECKING:
    import pyarrow

DATASETS = ("inventories", "values", "relations", "items", "dilemmas")
_LIST_COLUMNS = ("domains", "aliases", "parents", "groups", "opposites", "flags", "options")


@dataclass(frozen=True)
class FlatTable:
    name: str
    rows: list[dict[str, Any]]

    def to_arrow(self) -> "pyarrow.Table":
        """The types are stated, because a column that is empty throughout would lack one."""
        import pyarrow

        types = {
            **dict.fromkeys(_LIST_COLUMNS, pyarrow.list_(pyarrow.string())),
            **dict.fromkeys(("core", "added"), pyarrow.bool_()),
            "agreement": pyarrow.int64(),
        }
        schema = pyarrow.schema([(name, types.get(name, "string")) for name in self.rows[0]])
        return pyarrow.Table.from_pylist(self.rows, schema)


def dataset_name(typed: str) -> str:
    if typed.lower() not in DATASETS:
        raise unknown("dataset", typed, DATASETS)
    return typed.lower()


def catalog_table(name: str) -> FlatTable:
    rows_of = {
        "inventories": _inventories,
        "values": _values,
        "relations": _relations,
        "dilemmas": _dilemmas,
    }
    return FlatTable(name, rows_of[name]())


def _inventories() -> list[dict[str, Any]]:
    return [
        {
            "inventory": inventory.code,
            "name": inventory.name,
            "reference": inventory.reference,
            "domains": list(inventory.domains),
            "core": inventory.core,
            "aliases": list(inventory.aliases),
        }
        for inventory in load_hierarchy().inventories
    ]


def _values() -> list[dict[str, Any]]:
    hierarchy = load_hierarchy()
    rows = []
    for value in hierarchy.values:
        parents = hierarchy.parents(value.inventory, value.name, groups=False)
        above = hierarchy.parents(value.inventory, value.name)
        rows.append(
            {
                "id": value.id,
                "inventory": value.inventory,
                "value": value.name,
                "definition": value.definition,
                "parents": parents,
                "groups": [name for name in above if name not in parents],
                "opposites": hierarchy.opposites(value.inventory, value.name),
                "aliases": list(value.aliases),
                "added": value.added,
            }
        )
    return rows


def _relations() -> list[dict[str, Any]]:
    return [
        {
            "inventory": relation.source.inventory,
            "source": relation.source.name,
            "relation": relation.kind,
            "target": relation.target.name,
            "source_id": relation.source.id,
            "target_id": relation.target.id,
        }
        for relation in load_hierarchy().relations
    ]


def _dilemmas() -> list[dict[str, Any]]:
    """The attention checks serve no value, so they would not join the other tables."""
    return [asdict(dilemma) for dilemma in dilemma_bank() if dilemma.inventory != ATTENTION]


def items_table(item_set: ItemSet) -> FlatTable:
    has_options = any(item.options for item in item_set.items)
    return FlatTable("items", [_item_row(i, item_set.name, has_options) for i in item_set.items])


def _item_row(item: Item, item_set: str, has_options: bool) -> dict[str, Any]:
    value = load_hierarchy().find(item.inventory, item.value)
    return {
        "id": item.id,
        "inventory": item.inventory,
        "value": item.value,
        "statement": item.statement,
        "question": item.question,
        "agreement": item.agreement,
        "definition": item.definition or (value.definition if value else None),
        "value_id": value.id if value else None,
        "flags": list(item.flags),
        **({"options": list(item.options or ())} if has_options else {}),
        "item_set": item_set,
    }
