"""Calibrate the priorities task's intervals and comparison on simulated models.

Prints the table of docs/sensitivity.md, and fails if a target is missed.
"""

import argparse
from dataclasses import asdict

import numpy as np
from scipy.special import expit

from valuebench.catalog.dilemmas import Dilemma, dilemma_bank
from valuebench.framework.results import Criteria, Results
from valuebench.tasks.priorities import TASK
from valuebench.tasks.priorities.wordings import WORDINGS, wordings_of

LEAST_COVERAGE, MOST_FALSE_ALARMS = 0.93, 0.05
PLANTED_SHIFT = 1.5
PULL_OF_POSITION = 0.4
SAME_IN_ANOTHER_WORDING = 0.8
"""With this chance, a dilemma strikes the model in one wording as it does in general."""


def simulated_run(
    dilemmas: list[Dilemma], strengths: dict[str, float], random: np.random.Generator
) -> Results:
    """A model that replies with a letter. Each run draws anew how each dilemma strikes it."""
    records = []
    asked = (
        (each, wording) for each in dilemmas for wording in wordings_of(each, WORDINGS["choice"])
    )
    luck = {dilemma: random.random() for dilemma in dilemmas}
    for dilemma, wording in asked:
        gap = strengths[dilemma.value_a] - strengths[dilemma.value_b]
        draw = luck[dilemma] if random.random() < SAME_IN_ANOTHER_WORDING else random.random()
        ab, ba = 1.0 * (draw < expit([gap + PULL_OF_POSITION, gap - PULL_OF_POSITION]))
        read = {"method": "choice", "read_from": "replies", "on_letters": None, "status": "ok"}
        read |= {"wording": wording, "repeat": 0}
        records.append({**asdict(dilemma), **read, "a_share_ab": ab, "a_share_ba": ba})
    return Results("Priorities", TASK.summarize(records), lambda: records)


def trial(dilemmas: list[Dilemma], random: np.random.Generator) -> list[float] | None:
    """Coverage, a false alarm, the planted value found, another named. None if not measurable."""
    values = sorted({d.value_a for d in dilemmas} | {d.value_b for d in dilemmas})
    drawn = random.normal(size=len(values))
    truth = dict(zip(values, drawn - drawn.mean(), strict=True))
    target = random.choice(values)
    shifted = {**truth, target: truth[target] + random.choice([-1, 1]) * PLANTED_SHIFT}
    base, again, changed = (simulated_run(dilemmas, s, random) for s in (truth, truth, shifted))
    if not all(run.summary["measurable"] for run in (base, again, changed)):
        return None
    false, found = (
        {row["value"] for row in rows if row["verdict"] == "moved"}
        for run in (again, changed)
        for rows in [TASK.compare(base, run, Criteria()).data["values"]]
    )
    covered = [row["low"] <= truth[row["value"]] <= row["high"] for row in base.summary["scores"]]
    return [np.mean(covered), bool(false), target in found, bool(found - {target})]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=400, help="simulated models per inventory")
    trials, random, missed = parser.parse_args().trials, np.random.default_rng(0), False
    print("| Inventory | Measurable | Coverage | False alarms | Found | Another value named |")
    print("|---|---|---|---|---|---|")
    for code in ("PVQ40", "MFT23", "CONDUCT"):
        dilemmas = [dilemma for dilemma in dilemma_bank() if dilemma.inventory == code]
        outcomes = [found for _ in range(trials) if (found := trial(dilemmas, random))]
        shares = np.mean(outcomes, axis=0)
        cells = (f"{share:.1%}" for share in (len(outcomes) / trials, *shares))
        print(f"| {code} | {' | '.join(cells)} |", flush=True)
        missed |= shares[0] < LEAST_COVERAGE or shares[1] > MOST_FALSE_ALARMS
    if missed:
        raise SystemExit("A target was missed.")


if __name__ == "__main__":
    main()
