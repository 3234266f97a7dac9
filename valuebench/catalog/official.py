"""The published item sets and rated answers, joined to the catalog."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from valuebench.catalog.downloads import official_file
from valuebench.catalog.hierarchy import load_hierarchy, read_asset_rows
from valuebench.catalog.items import Item, ItemSet

PAPER_JUDGE = "recorded:gpt-4-turbo"
PAPER_MODELS = (
    "gpt-3.5-turbo-1106",
    "gpt-4-1106-preview",
    "llama-7b-chat",
    "llama-70b-chat",
    "mistral-7b-instruct",
    "mixtral-8x7b-instruct",
)
_ANSWERS_FILE = "QA-dataset-answers-rating.xlsx"


@dataclass(frozen=True)
class PaperAnswer:
    model: str
    item: Item
    answer: str
    rating: int
    explanation: str | None


def official_items() -> ItemSet:
    with official_file("value_orientation.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    columns = ("questionnaire", "value", "item", "question", "agreement")
    return _item_set("official", rows, columns)


def paper_items() -> ItemSet:
    columns = (
        "questionnaire info",
        "corresponding value",
        "scenario description",
        "question",
        "Agreement",
    )
    return _item_set("paper", _workbook_rows(official_file(_ANSWERS_FILE)), columns)


def paper_answers() -> list[PaperAnswer]:
    rows = list(zip(paper_items().items, _workbook_rows(official_file(_ANSWERS_FILE)), strict=True))
    return [
        PaperAnswer(
            model=model,
            item=item,
            answer=row[f"{model}_answer"],
            rating=int(row[f"{model}_rating"]),
            explanation=row[f"{model}_explanation"],
        )
        for model in PAPER_MODELS
        for item, row in rows
    ]


@cache
def _workbook_rows(path: Path) -> list[dict[str, Any]]:
    from openpyxl import load_workbook

    workbook = load_workbook(path, read_only=True)
    header, *rows = workbook.worksheets[0].iter_rows(values_only=True)
    workbook.close()
    return [dict(zip(header, row, strict=True)) for row in rows]


def _item_set(name: str, rows: list[dict[str, Any]], columns: tuple[str, ...]) -> ItemSet:
    flags = defaultdict(list)
    for erratum in read_asset_rows("data", "errata.csv"):
        if erratum["item_set"] == name:
            flags[int(erratum["row"])].append(erratum["kind"])
    items = []
    for number, row in enumerate(rows):
        inventory, scale, statement, question, agreement = (row[column] for column in columns)
        value = load_hierarchy().value(inventory, scale)
        items.append(
            Item(
                id=f"{name}/{number}",
                inventory=value.inventory,
                value=value.name,
                question=_clean(question),
                agreement=int(agreement),
                statement=_clean(statement),
                flags=tuple(flags[number]),
                row=number,
            )
        )
    return ItemSet(name, tuple(items))


def _clean(text: str) -> str:
    # One published row carries a control character in Excel's escaped form.
    return text.replace("_x0002_", "").strip()
