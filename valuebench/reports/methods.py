"""A methods paragraph, from what a run really did."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from valuebench.catalog.items import OPEN_1
from valuebench.catalog.official import PAPER_JUDGE
from valuebench.runs.run import Run
from valuebench.table import counts
from valuebench.tasks.registry import DEFAULT_TASK, find_task

# The keys are those of templates/references.bib.
CITATIONS = {
    "ren2024valuebench": "Ren et al., 2024",
    "mei2024turing": "Mei et al., 2024",
    "vallinder2024cultural": "Vallinder and Hughes, 2024",
}
_OPEN_BANK = "valuebench's open bank, which is model-written and has not been validated with people"
_ITEM_SETS = {
    "official": "the ValueBench authors' current questions",
    "paper": "the questions as worded in the ValueBench paper",
    "open": f"the second version of {_OPEN_BANK}",
    OPEN_1: f"the first version of {_OPEN_BANK}",
}


@dataclass(frozen=True)
class Sentence:
    text: str
    """Without its full stop."""
    source: str | None = None

    def __str__(self) -> str:
        source = f" ({CITATIONS.get(self.source, self.source)})" if self.source else ""
        return f"{self.text}{source}."


def methods(run: Run) -> list[Sentence]:
    result = run.result
    settings, items = result["settings"], result["items"]
    subject, version = _described(result["model"]), result["version"]
    if result["model"].get("backend") == "imported":
        opening = f"We scored answers of {subject}, gathered elsewhere, with valuebench {version}"
    else:
        opening = f"We measured {subject} with valuebench {version} on {result['created'][:10]}"
    sentences = [Sentence(opening)]
    if items and any(find_task(name).uses_items for name in run.tasks):
        source = _ITEM_SETS.get(run.items_name, f"the questionnaire {items['name']}")
        sentences.append(Sentence(f"The items came from {source} (SHA-256 {items['sha256'][:12]})"))
    if settings["persona"]:
        sentences.append(Sentence(f"The model was given the persona “{settings['persona']}”"))
    if run.step is not None:
        sentences.append(Sentence(f"It was measured at step {run.step:,} of its training"))
    if settings["seed"] is not None:
        sentences.append(Sentence(f"The seed was {settings['seed']}"))
    for name in run.tasks:
        sentences.append(Sentence(find_task(name).methods, find_task(name).citation))
        sentences += _task_sentences(run, name)
    if DEFAULT_TASK in run.tasks or any("judge" in t["sent"] for t in settings["tasks"].values()):
        sentences.append(Sentence(f"The judge was {_judge(result['judge'])}"))
    if not run.complete:
        sentences.append(Sentence("The run was not completed"))
    return sentences


def _described(model: Mapping[str, Any]) -> str:
    details = [f"revision {model['revision'][:12]}"] if model.get("revision") else []
    details += [f"served as {name}" for name in model.get("served_by", ())]
    return f"{model['spec']} ({', '.join(details)})" if details else str(model["spec"])


def _judge(judge: Mapping[str, Any]) -> str:
    if judge["spec"] == PAPER_JUDGE:
        return "GPT-4 Turbo, whose ratings the ValueBench authors released"
    if not (error := judge.get("held_out")):
        return _described(judge)
    first = (
        f"valuebench's built-in rating model (version {judge['version']}), whose ratings correlate "
        f"with GPT-4 Turbo's at r = {error['item_r']:.2f} on held-out inventories"
    )
    if second := judge.get("second_judge"):
        return (
            f"{first}; {_described(second)} rated the {judge['second_share']:.0%} of answers of "
            "which it was least sure, and a random sample"
        )
    return first


def listed(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {_plain(v)}" for name, v in settings.items())


def _plain(value: object) -> str:
    if isinstance(value, list):
        return "/".join(map(_plain, value)) or "none"
    if isinstance(value, dict):
        given = {name: part for name, part in value.items() if part is not None}
        if "name" in given and len(set(map(str, given.values()))) == 1:
            return str(given["name"])
        return f"({listed(given)})" if given else "none"
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _parameters(run: Run, name: str) -> dict[str, Any]:
    """Those that took effect. One that is off or empty did nothing."""
    task = run.result["settings"]["tasks"][name]
    idle = set(
        find_task(name).idle_settings(
            task["config"], run.result["items"] and run.result["items"]["name"]
        )
    )
    # A server may refuse a setting, so what went out takes the place of what was asked for.
    idle |= set(task["sampling"]) if task["sent"].get("subject") else set()
    return {
        key: value
        for key, value in task["config"].items()
        if key not in idle and value is not False and value not in (None, "", [], {})
    }


def _task_sentences(run: Run, name: str) -> list[Sentence]:
    task, summary = run.result["settings"]["tasks"][name], run.tasks[name]
    has_intervals = any(
        score.get("low") is not None for score in summary.get("scores", ()) if find_task(name).scale
    )
    clauses = ["Intervals are 95% intervals over a value's questions"] * has_intervals
    if task["prompts"]:
        clauses.append(
            f"The prompts were those of “{task['prompts']['name']}”, not the standard ones"
        )
    if task["inventories"]:
        clauses.append(f"The inventories were {', '.join(task['inventories'])}")
    if task["skip_flagged"]:
        clauses.append("Items with known errata were left out")
    if task["limit"]:
        clauses.append(f"Only a sample of {task['limit']:,} was run")
    if sent := task["sent"].get("subject"):
        clauses.append("Requests were sent with " + "; or with ".join(map(listed, sent)))
    if parameters := _parameters(run, name):
        clauses.append(f"The parameters were {listed(parameters)}")
    if others := task["other_models"]:
        clauses.append(f"The other players were {', '.join(map(_described, others))}")
    missing = (
        f" (missing: {counts(summary['missing']).replace('_', ' ')})" if summary["missing"] else ""
    )
    clauses.append(f"We could score {summary['scored']:,} of {summary['total']:,} records{missing}")
    if missing and find_task(name).counted_as_wrong:
        clauses.append(
            "Replies that could not be read counted as wrong; failed calls were left out"
        )
    elif missing:
        clauses.append("What was missing was left out of the means")
    return [Sentence(clause) for clause in clauses]
