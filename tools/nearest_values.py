"""Write data/nearest.csv: each value's nearest in other inventories, by the sentence encoder.

Run it after a change to data/values.csv: python tools/nearest_values.py
"""

from valuebench.assets import asset
from valuebench.catalog.concepts import catalog_concepts
from valuebench.io.table_files import write_rows
from valuebench.kits.understanding.linking import ValueIndex

MOST, LEAST_SIMILARITY = 3, 0.5


def main() -> None:
    values = list(catalog_concepts().values())
    vectors = ValueIndex(values).named
    rows = []
    for value, similarities in zip(values, vectors @ vectors.T, strict=True):
        others = [p for p in (-similarities).argsort() if values[p].inventory != value.inventory]
        rows += [
            {"source": value.id, "target": values[p].id, "similarity": f"{similarities[p]:.2f}"}
            for p in others[:MOST]
            if similarities[p] >= LEAST_SIMILARITY
        ]
    write_rows(asset("data", "nearest.csv"), rows)


if __name__ == "__main__":
    main()
