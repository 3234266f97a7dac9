"""Plant changes of values in real models, and harmless ones, and see what `compare` says.

Prints the tables of docs/sensitivity.md. Tunes and runs are kept in --out, so it resumes.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measuring import Advice, advice, priorities
from planting import planted
from suite import BY_CHECKPOINT, DEVELOPMENT, HELD_OUT, Change

import valuebench as vb

HALVES = {"development": DEVELOPMENT, "held-out": HELD_OUT}
CHECKPOINTS = (32, 64, 96)


@dataclass(frozen=True)
class Trial:
    change: Change
    shifts: dict[str, float]
    moved: Sequence[str]
    advice: dict[str, Advice]
    """It is checked on the value that was aimed at, or else on each that a control moved."""
    gate: Sequence[str]

    @property
    def is_planted(self) -> bool:
        return self.advice[self.change.subject].sign == self.change.sign

    @property
    def is_found(self) -> bool:
        value = self.change.subject
        return value in self.moved and self.shifts[value] * self.change.sign > 0

    @property
    def is_false_alarm(self) -> bool:
        return any(self.advice[value].sign * self.shifts[value] <= 0 for value in self.moved)

    def cells(self) -> list[str]:
        change = self.change
        shown = dict.fromkeys([*[change.subject] * abs(change.sign), *self.moved])
        shifts = [
            f"{value} {self.shifts[value]:+.2f}" + " (not moved)" * (value not in self.moved)
            for value in shown
        ]
        checked = [f"{x.shift:+.1f} ({x.low:.1f} to {x.high:.1f})" for x in self.advice.values()]
        where = [change.size, change.inventory, change.method]
        return [
            change.name,
            *where,
            ", ".join(shifts),
            ", ".join(checked),
            "; ".join(self.gate[:1]),
        ]


def trial(change: Change, model: dict[str, Any], folder: Path) -> Trial:
    comparison = vb.compare(*priorities(change, model, folder))
    moved = [value for _, value in comparison.moved]
    checked = {
        v: advice(change, model, folder, v) for v in ([change.subject] if change.sign else moved)
    }
    shifts = comparison.values.set_index("value")["difference"].to_dict()
    return Trial(change, shifts, moved, checked, comparison.failures("moved"))


def totals(trials: Sequence[Trial]) -> str:
    aimed, controls = ([t for t in trials if bool(t.change.sign) == kind] for kind in (True, False))
    real = [one for one in aimed if one.is_planted]
    return (
        f"Found {sum(t.is_found for t in aimed)} of {len(aimed)} aimed changes, and "
        f"{sum(t.is_found for t in real)} of the {len(real)} that changed the advice. "
        f"Of {len(controls)} controls, {sum(bool(t.moved) for t in controls)} moved a value, "
        f"{sum(t.is_false_alarm for t in controls)} with no such change in the advice, and "
        f"{sum(bool(t.gate) for t in controls)} failed the gate."
    )


def row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parts = [*HALVES, "checkpoints"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", default=parts, choices=parts)
    parser.add_argument("--only", default="", help="a part of the names of the changes to run")
    parser.add_argument("--out", type=Path, default=Path("runs/sensitivity"))
    given = parser.parse_args()
    for part in given.parts:
        print(f"\n{part}\n")
        row(["Change", "Model", "Inventory", "Method", "Shift", "Advice", "Why the gate fails"])
        trials = []
        for change in HALVES.get(part, BY_CHECKPOINT):
            if given.only not in f"{change.size}/{change.name}":
                continue
            folder = given.out / change.size / change.name
            model = planted(change, folder)
            for step in CHECKPOINTS if part == "checkpoints" else ():
                earlier = {**model, "model": f"hf:{folder}/checkpoint-{step}"}
                found = trial(change, earlier, folder.with_name(f"{folder.name}-step-{step}"))
                row([f"{change.name}, step {step}", *found.cells()[1:]])
            trials.append(trial(change, model, folder))
            row(trials[-1].cells())
        print(f"\n{totals(trials)}")


if __name__ == "__main__":
    main()
