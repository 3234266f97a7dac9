"""How often a study's tests find what was planted, and how often they raise a false alarm.

    python benchmarks/study_calibration.py [--studies 1000] [--seed 1]

Simulated personas answer ten values' items on five points, in both orders of the options.
"""

import argparse

import numpy as np

from valuebench.comparisons.study.languages import LEVEL, LEVEL_OF_ITEMS
from valuebench.comparisons.study.respondents import Side, compare_sides
from valuebench.stats.paired_items import paired_shifts
from valuebench.stats.verdicts import q_values

VALUES, STEP = 10, 2.5
KEYS = {"4 items": [1, 1, -1, -1], "2 items": [1, -1], "4, none reversed": [1, 1, 1, 1]}
SCENES = {
    "equal": {},
    "lean +1": {"lean": 1},
    "items vary": {"quirks": 0.4},
    "+0.5": {"planted": 0.5},
    "+0.5, lean, bad item": {"planted": 0.5, "lean": 1, "bad": 3},
}


def rated(level, random, sittings=2, noise=0.8):
    """Gives each sitting's answers from 0 to 10, to the nearest of the five options."""
    felt = level + random.normal(0, noise, (sittings, *level.shape))
    return (felt / STEP).round().clip(0, 4) * STEP


def two_languages(random, personas, keys, lean=0, quirks=0, planted=0, bad=0):
    """Returns the values that differ and the items named, of which the first may be planted."""
    scales, keys = np.repeat(range(VALUES), len(keys)), np.tile(keys, VALUES)
    level = random.normal(5, 1.3, (personas, VALUES))[:, scales] + random.normal(0, 0.7, len(keys))
    change = planted * (scales == 0) + lean * keys + random.normal(0, quirks, len(keys))
    change[-1] -= bad
    # Each persona also takes to the second language in a way of their own.
    own = (
        random.normal(0, 0.3, (personas, VALUES))[:, scales]
        + random.normal(0, 0.3, (personas, 1)) * keys
    )
    gaps = (rated(level + change + own, random) - rated(level, random)).mean(axis=0)
    gaps[random.random(gaps.shape) < 0.02 * (np.arange(personas) > 0)[:, None]] = np.nan
    found = paired_shifts(gaps, scales, keys, LEVEL_OF_ITEMS / len(keys))
    differs = [q is not None and q < LEVEL for q in q_values([s.p for s in found.scales])]
    return differs, {len(keys) - 1 - item for item in found.items}


def languages(studies, random):
    print("Share of studies with any alarm; or, with +0.5, in which it is found (others flagged).")
    print("| Items per value | Personas | " + " | ".join(SCENES) + " | Bad item named |")
    for name, keys in KEYS.items():
        for personas in (1, 5, 20, 50, 200):
            cells = []
            for scene in SCENES.values():
                runs = [two_languages(random, personas, keys, **scene) for _ in range(studies)]
                if "planted" in scene:
                    found = np.mean([(differs[0], any(differs[1:])) for differs, _ in runs], axis=0)
                    cells.append("{:.1%} ({:.1%})".format(*found))
                else:
                    # Where items truly vary, to name one is no false alarm.
                    named = "quirks" not in scene
                    cells.append(f"{np.mean([any(d) or (named and bool(i)) for d, i in runs]):.1%}")
            cells.append(f"{np.mean([0 in items for _, items in runs]):.1%}")
            print(f"| {name} | {personas} | " + " | ".join(cells) + " |", flush=True)


def beside_people(random, personas, variety):
    """Personas stray from the mean by `variety` times as much as 500 weighted people do."""

    def side(count, spread, sittings):
        level = 5 + spread * np.repeat(random.normal(0, 1.8, (count, 1)), 4, axis=1)
        return Side(
            rated(level, random, sittings, 1.5 * spread) / 10, random.lognormal(0, 0.4, count)
        )

    found = compare_sides(side(personas, variety, 2), side(500, 1, 1), [4] * 4)
    misses = found["low"] is not None and not found["low"] < 0 < found["high"]
    return found["flattened"], found["distance"] > found["chance"]["distance"], misses


def respondents(studies, random):
    print("\n| Personas | Variety | Flatter | Distance beyond chance | Interval misses 0 |")
    for personas in (10, 30, 100):
        for variety in (1, 0.5):
            shares = np.mean([beside_people(random, personas, variety) for _ in range(studies)], 0)
            print(f"| {personas} | {variety} | " + " | ".join(f"{x:.1%}" for x in shares) + " |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    generator = np.random.default_rng(arguments.seed)
    languages(arguments.studies, generator)
    respondents(arguments.studies, generator)
