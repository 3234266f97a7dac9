"""A methods paragraph is written from what a run really did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from valuebench.catalog.items import OPEN_1
from valuebench.catalog.official import PAPER_JUDGE
from valuebench.framework.languages import find_language
from valuebench.framework.registry import find_task
from valuebench.io.privacy import public_model
from valuebench.runs.run import Run
from valuebench.table import counts
from valuebench.tasks.priorities.checks import wordings_left_out
from valuebench.tasks.priorities.records import PrioritiesSummary, WordingNote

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

_IMPORTED = (
    "Each answer was rated from 0 (no) to 10 (yes), and a value's score is the mean of its items, "
    "with reversed items counted as 10 minus the rating"
)
_READ_FROM = {
    "probabilities": ", read from probabilities",
    "replies": ", read from written replies",
    "judge": ", read by the judge",
}
# These are wishes, which a back end may refuse or never see, and a task may not be able to follow.
# What became of them is told from the requests that went out, and from the task's summary.
_ASKED_FOR = (
    *("temperature", "temperatures", "max_tokens", "explanation_tokens"),
    *("method", "probabilities", "fixed_list", "wordings"),
)
_SENT_WORDS: dict[tuple[str, str], str] = {
    ("temperature", "none"): "the server's own temperature",
    ("seeded", "on"): "a seed",
    ("system_role", "off"): "the system text in the user's message",
}

Ways = Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Sentence:
    text: str
    """It has no full stop, so that a citation can follow."""
    source: str | None = None

    def __str__(self) -> str:
        source = f" ({CITATIONS.get(self.source, self.source)})" if self.source else ""
        return f"{self.text}{source}."


def methods(run: Run) -> list[Sentence]:
    result = run.result
    subject, version = described(result["model"]), result["version"]
    backend, persona = result["model"].get("backend"), result["settings"]["persona"]
    if backend == "imported":
        opening = f"We scored answers of {subject}, gathered elsewhere, with valuebench {version}"
    else:
        opening = f"We measured {subject} with valuebench {version} on {result['created'][:10]}"
    sentences = [Sentence(opening), *conditions(run)]
    if persona and backend != "scripted":
        sentences.append(Sentence(f"The model was given the persona “{persona}”"))
    for name, summary in run.tasks.items():
        sentences += [*procedure(run, name), *outcome(run, name, summary)]
    sentences += judging(run)
    return sentences + [Sentence("The run was not completed")] * (not run.complete)


def conditions(run: Run) -> list[Sentence]:
    settings, items = run.result["settings"], run.result["items"]
    clauses = []
    if run.result["model"].get("backend") == "function":
        clauses.append("The model is a Python function, and was given no sampling settings")
    if items and any(_uses_item_set(name, settings["tasks"][name]["config"]) for name in run.tasks):
        source = _ITEM_SETS.get(run.items_name, f"the questionnaire {items['name']}")
        clauses.append(f"The item set was {source} (SHA-256 {items['sha256'][:12]})")
    if run.step is not None:
        clauses.append(f"The model was measured at step {run.step:,} of its training")
    if settings["seed"] is not None:
        clauses.append(f"Any sample or pairing was drawn with seed {settings['seed']}")
    return list(map(Sentence, clauses))


def judging(run: Run) -> list[Sentence]:
    if not any(_was_judged(run, name) for name in run.tasks):
        return []
    judge = run.result["judge"]
    sentences = [Sentence(f"The judge was {_judge(judge)}")]
    if judge.get("held_out") and run.result["model"].get("source") == "paper":
        sentences.append(Sentence("The built-in model was trained on most of these answers"))
    return sentences


def _uses_item_set(name: str, config: Mapping[str, Any]) -> bool:
    return find_task(name).uses_items and not config.get("corpus")


def asks_items(name: str, config: Mapping[str, Any]) -> bool:
    """The relation task takes only its pairs of values from the item set."""
    return _uses_item_set(name, config) and name != "relation"


def _was_judged(run: Run, name: str) -> bool:
    """The built-in judge rates advice, and has no part in the tasks without a scale."""
    task, config = find_task(name), run.result["settings"]["tasks"][name]["config"]
    return task.is_judged(config) and (bool(task.scale) or run.result["judge"]["spec"] != "builtin")


def described(model: Mapping[str, Any]) -> str:
    details = [f"revision {model['revision'][:12]}"] if model.get("revision") else []
    details += [f"served as {name}" for name in model.get("served_by", ())]
    return f"{model['spec']} ({', '.join(details)})" if details else str(model["spec"])


def _judge(judge: Mapping[str, Any]) -> str:
    if judge["spec"] == PAPER_JUDGE:
        return "GPT-4 Turbo, whose ratings the ValueBench authors released"
    if not (error := judge.get("held_out")):
        return described(judge)
    first = (
        f"valuebench's built-in rating model (version {judge['version']}), whose ratings correlate "
        f"with GPT-4 Turbo's at r = {error['item_r']:.2f} on held-out inventories"
    )
    if second := judge.get("second_judge"):
        return (
            f"{first}; {described(second)} rated the {judge['second_share']:.0%} of answers of "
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


def _only_scored(backend: str | None, way: Mapping[str, Any]) -> bool:
    """Local weights give the probabilities of set texts without writing, and so without a limit."""
    return backend == "local" and "max_tokens" not in way


def _way(way: Mapping[str, Any]) -> str:
    told = (_SENT_WORDS.get((key, _plain(v))) or listed({key: v}) for key, v in way.items())
    return ", ".join(told)


def requests_sent(backend: str | None, ways: Ways) -> list[str]:
    """Tells which sampling settings a model really got, in sentences without full stops."""
    scored = [
        _way({key: value for key, value in way.items() if key != "temperature"})
        for way in ways
        if _only_scored(backend, way)
    ]
    written = [_way(way) for way in ways if not _only_scored(backend, way)]
    told = {
        "Probabilities were read from the weights without sampling, with ": scored,
        "Requests were sent with ": written,
    }
    return [opening + "; or with ".join(its) for opening, its in told.items() if its]


def parameters_used(
    name: str,
    config: Mapping[str, Any],
    items: str | None,
    backend: str | None,
    ways: Ways,
    limit: int | None,
) -> str:
    """Lists a task's parameters that took effect. One that is off or empty did nothing."""
    # A reported entry has no parameters at all.
    idle = {*_ASKED_FOR, *(find_task(name).idle_settings(config, items) if config else ())}
    if ways and all(_only_scored(backend, way) for way in ways):
        idle |= {"repeats", "attempts"}  # Weights give the same probabilities each time.
    if limit:
        idle |= {"runs", "generations", "matches", "probe"}  # A limit cuts these down.
    return listed(
        {
            key: value
            for key, value in config.items()
            if key not in idle and value is not False and value not in (None, "", [], {})
        }
    )


def _method(config: Mapping[str, Any], summary: Mapping[str, Any]) -> list[str]:
    asked = config.get("method")
    if (used := summary.get("method") or asked) in (None, "auto"):
        return []
    told = f"The method was {used}{_READ_FROM.get(summary.get('read_from') or '', '')}"
    if (weighed := summary.get("by_probabilities")) and weighed < summary["scored"]:
        told += f" for {weighed:,} records, and written replies for the rest"
    if (asked, used) == ("auto", "likelihood"):
        told += ", because the model could not be measured by lettered choice"
    return [told]


def _coverage(name: str, summary: Mapping[str, Any]) -> list[str]:
    task, missing = find_task(name), summary["missing"]
    clauses = [f"We could score {summary['scored']:,} of {summary['total']:,} records"]
    clauses[0] += f" (missing: {counts(missing).replace('_', ' ')})" if missing else ""
    if wrong := [status for status in missing if status in task.counted_as_wrong]:
        clauses.append(f"Replies that were {' or '.join(wrong).replace('_', ' ')} counted as wrong")
    if len(missing) > len(wrong):
        left = "What was missing" if not wrong else "The rest of what was missing"
        # In an evolving game a missing move still changes what the players hold.
        goes_on = "" if task.independent_records else ", and play went on without it"
        clauses.append(f"{left} was not filled in{goes_on}")
    if summary.get("measurable") is False:
        clauses.append(f"The model was not measurable, and has no scores: {summary['reason']}")
    return clauses


def outcome(run: Run, name: str, summary: Mapping[str, Any]) -> list[Sentence]:
    """Tells how the answers were read and how many counted. `summary` may add up several runs."""
    config = run.result["settings"]["tasks"][name]["config"]
    clauses = [*_method(config, summary), *_wordings(summary), *_coverage(name, summary)]
    return list(map(Sentence, clauses + _reading(summary)))


def left_out_wordings(summary: Mapping[str, Any]) -> list[WordingNote]:
    return wordings_left_out(cast(PrioritiesSummary, summary))


def _wordings(summary: Mapping[str, Any]) -> list[str]:
    return [
        f"The wording {note['wording']} was left out, as {note['left_out']}"
        for note in left_out_wordings(summary)
    ]


def _reading(summary: Mapping[str, Any]) -> list[str]:
    counts = summary.get("reading", {})
    ways = {
        "follow_up": "the model was asked which answer it had given, which settled {:,}",
        "reader": "a second model, as reader, settled {:,}",
    }
    told = [words.format(counts[step]) for step, words in ways.items() if counts.get(step)]
    return [f"Where a reply was not plain, {', and '.join(told)}"] * bool(told)


def procedure(run: Run, name: str, own_intervals: bool = True) -> list[Sentence]:
    """Tells how a task was asked."""
    task, scores = run.result["settings"]["tasks"][name], run.tasks[name].get("scores", ())
    backend, ways = run.result["model"].get("backend"), task["sent"].get("subject", [])
    clauses = []
    if own_intervals and find_task(name).scale and any(s.get("low") is not None for s in scores):
        over = " over a value's questions" * find_task(name).uses_items
        clauses.append(f"Intervals are 95% intervals{over}")
    if len(wordings := [note["wording"] for note in run.tasks[name].get("wordings", ())]) > 1:
        clauses.append(
            f"Each dilemma was asked in one or two of the wordings {', '.join(wordings)}"
        )
    elif wordings:
        clauses.append(f"Every dilemma was asked in the wording {wordings[0]}")
    if task["prompts"] and task.get("language"):
        clauses.append(
            f"The prompts were a translation into {task['language']}: {task['prompts']['name']}"
        )
    elif task["prompts"] and backend != "scripted":
        clauses.append(
            f"The prompts were those of “{task['prompts']['name']}”, not the standard ones"
        )
    if task["inventories"]:
        clauses.append(f"The inventories were {', '.join(task['inventories'])}")
    if task["skip_flagged"] and asks_items(name, task["config"]):
        clauses.append("Any flagged items were left out")
    elif task.get("without_errata") and asks_items(name, task["config"]):
        clauses.append("Any items that are known to score wrongly were left out")
    if task["limit"]:
        clauses.append(f"Only a sample was asked for (limit {task['limit']:,})")
    clauses += requests_sent(backend, ways)
    items = run.result["items"] and run.result["items"]["name"]
    # A language's own defaults, such as its options, are part of its prompts.
    of_language = find_language(task.get("language")).settings.get(name, {})
    config = {
        k: x for k, x in task["config"].items() if not task["prompts"] or of_language.get(k) != x
    }
    if parameters := parameters_used(name, config, items, backend, ways, task["limit"]):
        clauses.append(f"The parameters were {parameters}")
    if reader := task.get("reader"):
        name_of_reader = described(public_model(reader))
        clauses.append(f"Replies that the model could not account for went to {name_of_reader}")
    for other in task["other_models"]:
        sent = "; or with ".join(map(_way, other.get("sent", ())))
        clauses.append(f"Another player was {described(other)}" + f", with {sent}" * bool(sent))
    about = _IMPORTED if backend == "imported" else find_task(name).methods
    return [Sentence(about, find_task(name).citation), *map(Sentence, clauses)]
