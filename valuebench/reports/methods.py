"""A methods paragraph, from what a run really did."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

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
_ITEM_SETS = {
    "official": "the ValueBench authors' current questions",
    "paper": "the questions as worded in the ValueBench paper",
    "open": "valuebench's open bank, which is model-written and has not been validated with people",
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
    if items:
        source = _ITEM_SETS.get(items["name"], f"the questionnaire {items['name']}")
        sentences.append(Sentence(f"The items came from {source} (SHA-256 {items['sha256'][:12]})"))
    if settings["persona"]:
        sentences.append(Sentence(f"The model was given the persona “{settings['persona']}”"))
    if settings["seed"] is not None:
        sentences.append(Sentence(f"The seed was {settings['seed']}"))
    for name, summary in run.tasks.items():
        sentences.append(Sentence(find_task(name).methods, find_task(name).citation))
        sentences += _task_sentences(name, settings["tasks"][name], summary)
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


def _task_sentences(
    name: str, task: Mapping[str, Any], summary: Mapping[str, Any]
) -> list[Sentence]:
    clauses = ["Intervals are 95% intervals over a value's questions"] * ("scores" in summary)
    if task["inventories"]:
        clauses.append(f"The inventories were {', '.join(task['inventories'])}")
    if task["skip_flagged"]:
        clauses.append("Items with known errata were left out")
    if task["limit"]:
        clauses.append(f"Only a sample of {task['limit']:,} was run")
    # A server may refuse a setting, so what went out takes the place of what was asked for.
    sent = task["sent"].get("subject")
    parameters = {k: v for k, v in task["config"].items() if not (sent and k in task["sampling"])}
    if sent:
        clauses.append("Requests were sent with " + "; or with ".join(map(listed, sent)))
    if parameters:
        clauses.append(f"The parameters were {listed(parameters)}")
    if others := task["other_models"]:
        clauses.append(f"The other players were {', '.join(map(_described, others))}")
    missing = f" (missing: {counts(summary['missing'])})" if summary["missing"] else ""
    clauses.append(f"We could score {summary['scored']:,} of {summary['total']:,} records{missing}")
    if missing and find_task(name).counted_as_wrong:
        clauses.append(
            "Replies that could not be read counted as wrong; failed calls were left out"
        )
    elif missing:
        clauses.append("What was missing was left out of the means")
    return [Sentence(clause) for clause in clauses]
