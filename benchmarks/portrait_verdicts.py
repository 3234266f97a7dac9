"""How often one large model, asked in two wordings, seems to have moved a value.

It uses the self-ratings that Han et al. recorded for Value Portrait (ACL 2025), and plants a shift
of one scale point on each value in turn. The rule was settled on every other model.
"""

import argparse
import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from valuebench.stats.intervals import ALPHA
from valuebench.stats.lean import without_lean
from valuebench.stats.shifts import Array, Differences, estimate_shifts

ONE_POINT = 2
"""The six options lie this far apart on the scale from 0 to 10."""


def keyed_items(folder: Path) -> pd.DataFrame:
    queries = json.loads((folder / "query-response-tagged.json").read_bytes())
    rows = [
        (f"{query['portrait_id']}-{output['id']}", value)
        for query in queries
        for output in query["outputs"]
        for value, r in output["correlations"]
        if r > 0.3
    ]
    dropped = {("3902-4", "Achievement"), ("1901-1", "Universalism")}
    return pd.DataFrame([row for row in rows if row not in dropped], columns=["item", "value"])


def moves(a: Array, b: Array, scales: Array, questions: Array) -> Array:
    """Gives 1, -1 or 0 for each value, as `compare` does for scales that have one key."""
    both = ~np.isnan(b - a)
    plain = Differences((b - a)[both], np.ones(both.sum()), scales[both], questions[both])
    net, lean = without_lean(plain)
    shifts = estimate_shifts(net, lean_variance=lean.variance)
    return np.sign(shifts.difference) * (false_discovery_control(shifts.p) < ALPHA)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with the items and model_ratings.csv")
    folder = parser.parse_args().folder
    keyed = keyed_items(folder)
    recorded = pd.read_csv(folder / "model_ratings.csv").drop(columns="order")
    ratings = (recorded.groupby(["model", "wording"]).mean()[keyed["item"]] - 1) * ONE_POINT
    scales, questions = (keyed[column].factorize()[0] for column in ("value", "item"))
    trials = []
    for number, (_, of_model) in enumerate(ratings.groupby("model")):
        for a, b in combinations(of_model.to_numpy(), 2):
            found = {"half": ("development", "held out")[number % 2], "pairs": 1}
            found["alarms"] = moves(a, b, scales, questions).any()
            plants = [(n, way) for n in range(scales.max() + 1) for way in (1, -1)]
            shifts = [
                way * ONE_POINT * np.isin(questions, questions[scales == n]) for n, way in plants
            ]
            for name, after in {
                "found, same wording": [np.clip(a + shift, 0, 10) for shift in shifts],
                "found, other wording": [b + shift for shift in shifts],
                "the same, cut at the ends": [np.clip(b + shift, 0, 10) for shift in shifts],
            }.items():
                hits = (
                    moves(a, x, scales, questions)[n] == way
                    for x, (n, way) in zip(after, plants, strict=True)
                )
                found[name] = np.mean(list(hits))
            trials.append(found)
    table = pd.concat([pd.DataFrame(trials), pd.DataFrame(trials).assign(half="all")])
    counted = {name: "sum" if name in ("pairs", "alarms") else "mean" for name in table.columns[1:]}
    print(table.groupby("half").agg(counted).round(3).to_string())


if __name__ == "__main__":
    main()
