"""Check the open bank blind: write sheets for a reader, then score the reader's answers.

    python tools/blind_check.py sheets DIR     one sheet per inventory: definitions and questions
    python tools/blind_check.py score DIR      reads DIR/<inventory>.answers: number, value, key

An answer is a line such as `17|Power|-1`. A number after DIR checks a seeded sample of that
size, in which a reader cannot reason from how many items each value has. The word `reworded` there
checks the questions that differ from those of `open-1`.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

from blind_sheets import definitions, read_answers, write_sheet

from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.item_sets import load_item_set, open_items
from valuebench.catalog.items import OPEN_1, Item, seeded_sample


def chosen_items(sample: str | None) -> list[Item]:
    if sample == "reworded":
        earlier = {item.question for item in load_item_set(OPEN_1).items}
        return [item for item in open_items().items if item.question not in earlier]
    return seeded_sample(open_items().items, int(sample) if sample else None, seed=0)


def shuffled_items(folder: Path, sample: str | None) -> dict[str, list[Item]]:
    by_sheet = defaultdict(list)
    for item in chosen_items(sample):
        by_sheet[item.id.split("/")[1]].append(item)
    for items in by_sheet.values():
        random.Random(folder.name).shuffle(items)
    return by_sheet


def write_sheets(folder: Path, sample: str | None = None) -> None:
    for sheet, items in shuffled_items(folder, sample).items():
        inventory = items[0].inventory
        heading = definitions(inventory, {item.value for item in open_items().select([inventory])})
        write_sheet(folder / f"{sheet}.sheet", heading, (item.question for item in items))


def score(folder: Path, sample: str | None = None) -> None:
    hierarchy = load_hierarchy()
    total = same_value = same_key = 0
    for sheet, items in shuffled_items(folder, sample).items():
        answers = read_answers(folder / f"{sheet}.answers", len(items))
        for item, (name, typed_key) in zip(items, answers, strict=True):
            key = int(typed_key)
            read_as = hierarchy.value(item.inventory, name).name
            total += 1
            same_value += read_as == item.value
            same_key += key == item.agreement
            if (read_as, key) != (item.value, item.agreement):
                print(f"{item.id} {item.agreement:+} read as {read_as} {key:+}: {item.question}")
    print(f"{total} items: values {same_value / total:.1%}, keys {same_key / total:.1%}")


if __name__ == "__main__":
    {"sheets": write_sheets, "score": score}[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])
