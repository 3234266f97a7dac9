"""How far a run's standing among Value Portrait's recorded models can be trusted.

Each check makes its claims on a part of the recorded ratings, and tries them on the rest.
"""

from itertools import combinations

import numpy as np

from valuebench.catalog.portrait import POINTS, WORDINGS, portrait_items
from valuebench.stats.centred import Array, Members, centred_means
from valuebench.tasks.likert.portrait.recorded import recorded
from valuebench.tasks.likert.portrait.scoring import keys, sides, similarity, standing


def held_up(keyed: Members, splits: list[tuple[Array, Array]]) -> str:
    """Each split has two masks, which are NaN where they hide a rating."""
    claims = held = tests = 0
    for a, b in combinations(recorded().models.values(), 2):
        for seen, rest in splits:
            said = sides(a + seen, b, keyed)
            found = np.sign(centred_means(a - b + rest, keyed, recorded().queries)[:, 0])
            tests += len(said)
            claims += np.count_nonzero(said)
            held += np.count_nonzero(said * found > 0)
    return (
        f"{claims / tests:.1%} are called clear, and {held / claims:.1%} of those keep their sign"
    )


def split(is_seen: Members) -> tuple[Array, Array]:
    return np.where(is_seen, 0, np.nan), np.where(is_seen, np.nan, 0)


def in_a_half(ratings: Array, keyed: Members) -> Array:
    """Gives 1 for each value that is clearly in the top half, and -1 for the bottom half."""
    found = standing(ratings, keyed)
    count = found["models"] + 1
    return np.array(
        [(2 * x["rank_high"] <= count) - (2 * x["rank_low"] > count) for x in found["places"]]
    )


def main() -> None:
    keyed = keys((item.id, item.value) for item in portrait_items().items)
    models, wordings = recorded().models, np.arange(len(WORDINGS))
    by_wording = [split((wordings != left_out)[:, None, None]) for left_out in wordings]
    by_query = [split(recorded().queries % 2 == half) for half in (0, 1)]
    print("Two models' differences in a value, on two wordings:", held_up(keyed, by_wording))
    print("The same on half of the queries:", held_up(keyed, by_query))

    itself = sum(
        max(models, key=lambda x: similarity(own + rest, models[x] + seen)["r"] or 0) == name
        for name, own in models.items()
        for seen, rest in by_wording
    )
    print(f"A model in one wording is nearest to itself in the others: {itself} of 99")

    halves = np.array([in_a_half(its, keyed) for its in models.values()])
    print(f"Values that are clearly in one half: {np.count_nonzero(halves)} of {halves.size}")
    planted = [
        in_a_half(np.clip(its + way * own, 1, POINTS), keyed)[n] == way
        for its in models.values()
        for n, own in enumerate(keyed.T)
        for way in (1, -1)
    ]
    print(f"The same, once a value's items move by a point: {sum(planted)} of {len(planted)}")


if __name__ == "__main__":
    main()
