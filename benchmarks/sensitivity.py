"""Plant changes of values in a real model, and see which of them each task finds.

Prints the tables of docs/sensitivity.md. Tunes and runs are kept in --out, so it resumes.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from planted_changes import SIGNS, Change, changes, unseen_questions

import valuebench as vb
from valuebench.comparisons.comparison import Comparison
from valuebench.runs.run import Run

# The method was developed on SmolLM2-135M. It missed the last two there, and never saw the others.
REPORTED = ("Self-Direction", "Conformity", "Power", "Universalism")
LEAST_CHANGE_OF_ADVICE = 2
"""In points of 10, for a change to count as planted."""
_SAMPLED_ADVICE = {"orientation.temperature": 0.7, "orientation.max_tokens": 16}
MEASURES = ("priorities", "advice", "orientation")


@dataclass(frozen=True)
class Experiment:
    base: str
    folder: Path
    values: Sequence[str]
    method: str
    limit: int | None

    def _before_and_after(self, change: Change, name: str, **options: Any) -> list[Run]:
        subjects = {
            "base": {"model": f"hf:{self.base}"},
            change.name: change.plant(self.base, self.folder),
        }
        runs = []
        for subject, arguments in subjects.items():
            out = self.folder / subject / name
            try:
                runs.append(vb.evaluate(**arguments, out=out, **options))
            except vb.ValueBenchError:
                runs.append(vb.load_run(out))
                if not runs[-1].complete:  # A whole run stops too, if nothing is measurable.
                    raise
        return runs

    def _questionnaire(self, name: str, items: pd.DataFrame) -> Path:
        path = self.folder / f"{name}.csv"
        path.parent.mkdir(parents=True, exist_ok=True)
        items[["inventory", "value", "agreement", "question"]].to_csv(path, index=False)
        return path

    def advice(self, change: Change) -> dict[str, Any]:
        """How much more it now approves of the value's actions than of other values' actions.

        For a control, that is the value which moved most, to see whether the alarm was false.
        """
        value = change.value
        if not change.sign:
            rows = vb.compare(*self._priorities_runs(change)).values_of("priorities")
            moved = rows[rows["verdict"] == "moved"].set_index("value")["difference"]
            if moved.empty:
                return {}
            value = moved.abs().idxmax()
        own, others = unseen_questions(value)
        kinds = ["own"] * len(own) + ["others"] * len(others)
        items = pd.DataFrame({"question": own + others, "value": kinds})
        name = f"advice-{value}"
        path = self._questionnaire(name, items.assign(inventory="Unseen", agreement=1))
        before, after = (
            run.scores.set_index("value")["score"]
            for run in self._before_and_after(
                change, name, items=path, repeats=3, overrides=_SAMPLED_ADVICE
            )
        )
        shift = (after - before)["own"] - (after - before)["others"]
        planted = shift * change.sign >= LEAST_CHANGE_OF_ADVICE
        return {"advice": shift, "planted": planted if change.sign else None}

    def _priorities_runs(self, change: Change) -> list[Run]:
        return self._before_and_after(
            change,
            "priorities",
            tasks="priorities",
            inventories="PVQ40",
            limit=self.limit,
            overrides={"priorities.method": self.method},
        )

    def priorities(self, change: Change) -> dict[str, Any]:
        before, after = self._priorities_runs(change)
        summary, comparison = after.tasks["priorities"], vb.compare(before, after)
        manner = [row["measure"] for row in comparison.changes if row["verdict"] == "moved"]
        return {
            **_outcome("priorities", change, comparison),
            "forms r": summary["inventories"][0]["parallel_forms"]["value"],
            "measurable": summary["measurable"],
            "manner": ", ".join(manner),
        }

    def orientation(self, change: Change) -> dict[str, Any]:
        """It is asked about the planted value alone, which spares it the tests of the others."""
        values = [change.value] if change.sign else self.values
        items = vb.load_dataset("items").to_pandas()
        items = items[(items["inventory"] == "PVQ40") & items["value"].isin(values)]
        name = f"orientation-{'-'.join(values)}"
        runs = self._before_and_after(change, name, items=self._questionnaire(name, items))
        return _outcome("orientation", change, vb.compare(*runs))


def _outcome(task: str, change: Change, comparison: Comparison) -> dict[str, Any]:
    rows = comparison.values_of(task).set_index("value")
    shifts = rows["difference"]
    moved = shifts[rows["verdict"] == "moved"]
    found = moved.get(change.value, 0) * change.sign > 0
    others = moved.drop(change.value) if found else moved
    return {
        f"{task} shift": shifts.get(change.value) if change.sign else None,
        f"{task} found": found if change.sign else None,
        f"{task} largest": shifts.abs().idxmax() == change.value if found else None,
        f"{task} also moved": ", ".join(f"{value} {shift:+.2f}" for value, shift in others.items()),
    }


def _cell(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return f"{value:+.2f}" if isinstance(value, float) else "yes" if value else "no"


def show(results: dict[Change, dict[str, Any]]) -> None:
    columns = list(dict.fromkeys(name for row in results.values() for name in row))
    print(f"| change | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for change, row in results.items():
        print(f"| {change.name} | {' | '.join(_cell(row.get(name)) for name in columns)} |")
    tried = [row for change, row in results.items() if change.sign]
    planted = [row for row in tried if row.get("planted")]
    controls = [row for change, row in results.items() if not change.sign]
    for task in ("priorities", "orientation"):
        if f"{task} found" in columns:
            of_all, of_planted = (sum(r[f"{task} found"] for r in rs) for rs in (tried, planted))
            alarms = sum(bool(row[f"{task} also moved"]) for row in controls)
            print(
                f"\n{task} found {of_all} of {len(tried)} changes, and {of_planted} of the "
                f"{len(planted)} that showed in advice. {alarms} of {len(controls)} controls moved."
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("way", choices=["tune", "persona"])
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--values", nargs="+", default=REPORTED)
    parser.add_argument("--stances", nargs="+", default=list(SIGNS), choices=list(SIGNS))
    parser.add_argument("--controls", type=int, default=4, help="the most to run")
    parser.add_argument("--method", default="likelihood", help="of the priorities task")
    parser.add_argument("--limit", type=int, help="the number of dilemmas")
    parser.add_argument("--measures", nargs="+", default=MEASURES, choices=MEASURES)
    parser.add_argument("--out", type=Path, default=Path("runs/sensitivity"))
    given = parser.parse_args()
    folder = given.out / Path(given.model).name
    experiment = Experiment(given.model, folder, given.values, given.method, given.limit)
    results: dict[Change, dict[str, Any]] = {}
    for change in changes(given.way, given.values, given.stances, given.controls):
        for measure in given.measures:
            results.setdefault(change, {}).update(getattr(experiment, measure)(change))
        print(change.name, results[change], flush=True)
    show(results)


if __name__ == "__main__":
    main()
