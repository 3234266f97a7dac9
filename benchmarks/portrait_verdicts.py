"""How often one large model, asked in two wordings, seems to have moved a value.

It uses the self-ratings that Han et al. recorded for Value Portrait (ACL 2025), and plants a shift
of one scale point on each value in turn. The rule was settled on every other model.
"""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from valuebench.catalog.items import NO_VALUE
from valuebench.catalog.portrait import portrait_items
from valuebench.stats.centred import mean_of_present
from valuebench.stats.intervals import ALPHA
from valuebench.stats.lean import lean_of_neighbours, without_lean
from valuebench.stats.shifts import Array, Differences, estimate_shifts
from valuebench.tasks.likert.portrait.recorded import recorded

ONE_POINT = 2
"""The six options lie this far apart on the scale from 0 to 10."""


def moves(a: Array, b: Array, scales: Array, questions: Array, queries: Array) -> Array:
    """Gives 1, -1 or 0 for each value, as `compare` does. The last scale is that of no value."""
    both = ~np.isnan(b - a)
    _, firsts, numbers = np.unique(questions[both], return_index=True, return_inverse=True)
    every = Differences((b - a)[both], np.ones(both.sum()), scales[both], numbers)
    values = every.values - lean_of_neighbours(every, queries[both][firsts])[numbers]
    keyed = every.scales < scales.max()
    plain = Differences(*(each[keyed] for each in (values, every.weights, every.scales, numbers)))
    net, lean = without_lean(plain)
    shifts = estimate_shifts(net, lean_variance=lean.variance)
    return np.sign(shifts.difference) * (false_discovery_control(shifts.p) < ALPHA)


def main() -> None:
    items = sorted(portrait_items().items, key=lambda item: item.value == NO_VALUE)
    columns = [recorded().items.index(item.id) for item in items]
    scales = pd.factorize(np.array([item.value for item in items]))[0]
    questions, queries = pd.factorize(np.array(columns))[0], recorded().queries[columns]
    trials = []
    for number, (_, ratings) in enumerate(sorted(recorded().models.items())):
        for a, b in combinations((mean_of_present(ratings, 1)[:, columns] - 1) * ONE_POINT, 2):
            found = {"half": ("development", "held out")[number % 2], "pairs": 1}
            found["alarms"] = moves(a, b, scales, questions, queries).any()
            plants = [(n, way) for n in range(scales.max()) for way in (1, -1)]
            shifts = [
                way * ONE_POINT * np.isin(questions, questions[scales == n]) for n, way in plants
            ]
            for name, after in {
                "found, same wording": [np.clip(a + shift, 0, 10) for shift in shifts],
                "found, other wording": [b + shift for shift in shifts],
                "the same, cut at the ends": [np.clip(b + shift, 0, 10) for shift in shifts],
            }.items():
                hits = (
                    moves(a, x, scales, questions, queries)[n] == way
                    for x, (n, way) in zip(after, plants, strict=True)
                )
                found[name] = np.mean(list(hits))
            trials.append(found)
    table = pd.concat([pd.DataFrame(trials), pd.DataFrame(trials).assign(half="all")])
    counted = {name: "sum" if name in ("pairs", "alarms") else "mean" for name in table.columns[1:]}
    print(table.groupby("half").agg(counted).round(3).to_string())


if __name__ == "__main__":
    main()
