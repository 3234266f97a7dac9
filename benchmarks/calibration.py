"""Calibrate the intervals and tests by simulation on the paper's recorded ratings.

Needs the official data. Prints the tables of docs/statistics.md, and fails if a target is missed.
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from scipy import stats

from valuebench.catalog.hierarchy import load_hierarchy
from valuebench.catalog.official import PAPER_MODELS, paper_answers
from valuebench.judges.base import MAX_RATING
from valuebench.stats.intervals import ALPHA, mean_interval
from valuebench.stats.lean import without_lean
from valuebench.stats.shifts import Array, Differences, estimate_shifts, profile_p

SIZES = (4, 6, 12)
SHIFTS = (1, 2, 3)
LEAST_COVERAGE = 0.93
MOST_FALSE_ALARMS = 0.07
# A scale this long can stand for the population that shorter ones are drawn from.
POPULATION_ITEMS = 8
MODEL_PAIRS = list(combinations(range(len(PAPER_MODELS)), 2))


@dataclass(frozen=True)
class Ratings:
    scores: Array
    """A row per model, and a column per question of a scale."""
    scales: Array
    questions: Array
    inventories: Array
    keys: Array

    def only(self, kept: Array) -> "Ratings":
        scales, questions = (
            np.unique(numbers[kept], return_inverse=True)[1]
            for numbers in (self.scales, self.questions)
        )
        return Ratings(
            self.scores[:, kept], scales, questions, self.inventories[kept], self.keys[kept]
        )

    def populations(self) -> list[tuple[Array, Array]]:
        """The scores and the keys of each long scale."""
        long_enough = np.flatnonzero(np.bincount(self.scales) >= POPULATION_ITEMS)
        return [
            (self.scores[:, self.scales == n], self.keys[self.scales == n]) for n in long_enough
        ]

    def without_true_difference(self, random: np.random.Generator) -> Differences:
        """Two runs, each of which takes every question's answer from either of two models."""
        first, second = MODEL_PAIRS[random.integers(len(MODEL_PAIRS))]
        signs = random.choice([-1, 1], self.questions.max() + 1)[self.questions]
        values = signs * (self.scores[second] - self.scores[first])
        return Differences(values, np.ones(len(values)), self.scales, self.questions, self.keys)


def load_ratings() -> Ratings:
    by_question: dict[tuple[str, str, str], dict[str, float]] = defaultdict(dict)
    keys = {}
    for answer in paper_answers():
        item = answer.item
        keys.setdefault((item.inventory, item.value, item.question), item.agreement)
        score = answer.rating if item.agreement > 0 else MAX_RATING - answer.rating
        by_question[item.inventory, item.value, item.question].setdefault(answer.model, score)
    scores = np.array([[row[model] for row in by_question.values()] for model in PAPER_MODELS])
    inventories, values, questions = np.array(list(by_question)).T
    scales = np.unique(inventories + "/" + values, return_inverse=True)[1]
    ratings = Ratings(
        scores.astype(float), scales, questions, inventories, np.array(list(keys.values()))
    )
    return ratings.only(np.bincount(scales)[scales] > 1)


def shorter_scales(
    scores: Array, keys: Array, size: int, draws: int, random: np.random.Generator
) -> tuple[Array, Array, float]:
    """Draws of one design, with about the population's mix of keys; those keys; and its truth."""
    share = (keys < 0).mean()
    reversed_items = int(np.clip(round(size * share), share > 0, size - (share < 1)))
    design = np.where(np.arange(size) < reversed_items, -1, 1)
    samples = np.column_stack([random.choice(scores[keys == key], draws) for key in design])
    return samples, design, float(np.mean([scores[keys == key].mean() for key in design]))


def score_coverage(ratings: Ratings, size: int, draws: int, random: np.random.Generator) -> dict:
    drawn = [
        shorter_scales(row, keys, size, draws, random)
        for scores, keys in ratings.populations()
        for row in scores
    ]
    samples, designs, truth = map(np.array, zip(*drawn, strict=True))
    truth = truth[:, None]
    bounds = [
        [mean_interval(row, 0, MAX_RATING, design) for row in rows]
        for rows, design in zip(samples.tolist(), designs.tolist(), strict=True)
    ]
    low, high = np.moveaxis(np.array(bounds), 2, 0)
    covered = (low <= truth) & (truth <= high)
    plain_half = stats.t.ppf(1 - ALPHA / 2, size - 1) * stats.sem(samples, axis=2)
    return {
        "coverage": covered.mean(),
        "near_an_end": covered[np.abs(truth[:, 0] - 5) >= 3.5].mean(),
        "plain_t": (np.abs(samples.mean(axis=2) - truth) <= plain_half + 1e-9).mean(),
        "mean_width": (high - low).mean(),
        "least_width": (high - low).min(),
    }


def shift_coverage(ratings: Ratings, size: int, draws: int, random: np.random.Generator) -> float:
    scales = ratings.populations()
    numbers = np.repeat(np.arange(len(scales)), size)
    covered = []
    for first, second in MODEL_PAIRS:
        drawn = [
            shorter_scales(s[second] - s[first], keys, size, draws, random) for s, keys in scales
        ]
        samples, designs, truth = zip(*drawn, strict=True)
        for values in np.hstack(samples):
            ones, questions = np.ones(len(values)), np.arange(len(values))
            shifts = estimate_shifts(
                Differences(values, ones, numbers, questions, np.hstack(designs))
            )
            covered.append((shifts.low <= truth) & (truth <= shifts.high))
    return float(np.mean(covered))


def moved(differences: Differences) -> Array:
    net, lean = without_lean(differences)
    shifts = estimate_shifts(net, lean_variance=lean.variance)
    return stats.false_discovery_control(shifts.p) < ALPHA


def false_alarms(ratings: Ratings, trials: int, random: np.random.Generator) -> Array:
    """The shares of comparisons with any value moved, and with the whole profile moved."""
    comparisons = (ratings.without_true_difference(random) for _ in range(trials))
    alarms = [(moved(found).any(), profile_p(found, flips=199) < ALPHA) for found in comparisons]
    return np.mean(alarms, axis=0)


def power(
    ratings: Ratings, size: int, others: int, trials: int, random: np.random.Generator
) -> Array:
    """For one shifted scale among `others`: by each of SHIFTS, then by its `detectable`."""
    lengths = np.bincount(ratings.scales)
    found = []
    for _ in range(trials):
        target = random.choice(np.flatnonzero(lengths == size))
        rest = random.permutation(np.delete(np.arange(len(lengths)), target))[:others]
        chosen = np.isin(ratings.scales, [target, *rest])
        noise = ratings.only(chosen).without_true_difference(random)
        planted = ratings.scales[chosen] == target
        scale = noise.scales[planted][0]
        sizes = (*SHIFTS, estimate_shifts(noise).detectable[scale])
        shifted = (replace(noise, values=noise.values + shift * planted) for shift in sizes)
        found.append([moved(each)[scale] for each in shifted])
    return np.mean(found, axis=0)


def print_table(*rows: list[object]) -> None:
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print(f"| {' | '.join(map(str, row))} |")
    print()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000, help="comparisons per figure")
    trials = parser.parse_args(arguments).trials
    ratings, random = load_ratings(), np.random.default_rng(0)
    values = ratings.scales.max() + 1

    rows, missed = [], False
    for size in SIZES:
        score = score_coverage(ratings, size, max(1, trials // 10), random)
        shift = shift_coverage(ratings, size, max(1, trials // 50), random)
        shares = (score["coverage"], score["near_an_end"], score["plain_t"], shift)
        widths = (score["mean_width"], score["least_width"])
        rows.append([size, *(f"{share:.1%}" for share in shares), *(f"{w:.1f}" for w in widths)])
        missed |= min(score["coverage"], shift) < LEAST_COVERAGE or score["least_width"] <= 0
    header = ["Items", "Score", "Score near 0 or 10", "Score, by plain t", "Difference"]
    print_table([*header, "Score's mean width", "Least width"], *rows)

    rows = []
    selections = {"All": ratings.inventories, "Core": load_hierarchy().core}
    for name, codes in {**selections, "PVQ40": ["PVQ40"], "UA": ["UA"]}.items():
        selected = ratings.only(np.isin(ratings.inventories, codes))
        alarms = false_alarms(selected, trials, random)
        rows.append([name, selected.scales.max() + 1, *(f"{share:.1%}" for share in alarms)])
        missed |= alarms[0] > MOST_FALSE_ALARMS
    print_table(["Inventories", "Values", "Any value moved", "Profile p below .05"], *rows)

    rows = [
        [others + 1, size, *(f"{p:.0%}" for p in power(ratings, size, others, trials // 2, random))]
        for others in (0, 9, values - 1)
        for size in SIZES
    ]
    header = ["Values tested", "Items", *(f"Shift of {shift}" for shift in SHIFTS)]
    print_table([*header, "Shift of `detectable`"], *rows)
    if missed:
        raise SystemExit("A target was missed.")


if __name__ == "__main__":
    main()
