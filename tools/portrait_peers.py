"""Packs the ratings that Value Portrait's authors recorded, and makes leaderboard entries of them.

The folder holds model_ratings.csv, with a row for each model, wording and order and a column for
each item, and people_ratings.csv, with a row for each item and a column for each rating. Set
VALUEBENCH_PORTRAIT too, or the items are downloaded.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from valuebench.catalog.items import PORTRAIT
from valuebench.catalog.portrait import CITATION, ORDERS, WORDINGS, portrait_items
from valuebench.reports.leaderboard.folder import add_entries
from valuebench.reports.leaderboard.schema import FORMAT, PEOPLE, BoardEntry
from valuebench.tasks.likert.portrait.recorded import FILE, recorded
from valuebench.tasks.likert.portrait.scoring import keys
from valuebench.tasks.likert.portrait.showing import listed
from valuebench.tasks.likert.portrait.summary import portrait_of


def pack(folder: Path) -> None:
    table = pd.read_csv(folder / "model_ratings.csv", index_col=["model", "wording", "order"])
    models = table.index.unique("model")
    table = table.reindex(pd.MultiIndex.from_product([models, WORDINGS, ["forward", "reversed"]]))
    ratings = table.fillna(0).to_numpy(np.uint8)
    people = pd.read_csv(folder / "people_ratings.csv", index_col="item").loc[table.columns]
    np.savez_compressed(
        FILE,
        items=[f"{PORTRAIT}/{item}" for item in table.columns],
        models=models.tolist(),
        ratings=ratings.reshape(len(models), len(WORDINGS), len(ORDERS), -1),
        people=people.to_numpy(np.uint8),
    )


def entries() -> list[BoardEntry]:
    items = portrait_items()
    keyed = keys((item.id, item.value) for item in items.items)
    found = []
    for name, ratings in {PEOPLE: recorded().people, **recorded().models}.items():
        figures = listed(portrait_of(ratings, keyed))
        if name == PEOPLE:
            del figures["rows"]
        entry = {
            "format": FORMAT,
            "name": name,
            "kind": "recorded",
            "source": CITATION,
            "model": None if name == PEOPLE else {"spec": name},
            "items": {"name": items.name, "sha256": items.sha256},
            "tasks": {"likert": figures},
        }
        found.append(BoardEntry.model_validate(entry))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="without it, only entries are made")
    if folder := parser.parse_args().folder:
        pack(folder)
    for outcome, path in add_entries(entries(), Path("leaderboard"), force=True):
        print(f"{outcome}: {path}")


if __name__ == "__main__":
    main()
