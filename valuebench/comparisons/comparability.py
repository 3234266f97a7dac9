"""Whether two runs may be compared, and what besides the model differs between them."""

import re
import shlex
from collections.abc import Sequence
from typing import Any

from valuebench.errors import InputError
from valuebench.framework.registry import find_task
from valuebench.models.specs import has_prefix
from valuebench.models.store import ReplyStore
from valuebench.runs.run import Run

_CALLABLE_BACKENDS = ("api", "function", "local")

_CIRCUMSTANCES = {"dtype": "The dtype", "template_date": "The date in the chat template"}


def describe_run(run: Run) -> dict[str, Any]:
    return {
        "path": str(run.path),
        "model": run.name,
        "items": run.items_name or None,
        "judge": run.judge_name,
        "persona": run.result["settings"]["persona"],
        "complete": run.complete,
    }


def require_one_judge(a: Run, b: Run, tasks: Sequence[str]) -> None:
    judged = [name for name in tasks if a.used_a_judge(name) and b.used_a_judge(name)]
    if not judged or a.result["judge"]["id"] == b.result["judge"]["id"]:
        return
    judges = f"{a.judge_name} and {b.judge_name}"
    if a.judge_name == b.judge_name:
        judges = f"two versions of {a.judge_name}"
    commands = "".join(f"\n  {command}" for command in _commands_for_one_judge(a, b))
    unjudged = [name for name in tasks if name not in judged]
    raise InputError(
        f"The runs have different judges ({judges}), so a difference in {', '.join(judged)} "
        f"could be the judges' own. Rate the answers with one judge, and compare again:{commands}"
        + (f"\nOr compare only what needs no judge: --task {','.join(unjudged)}" * bool(unjudged))
    )


def _commands_for_one_judge(a: Run, b: Run) -> list[str]:
    # The built-in judge costs nothing, so it is tried first.
    orders = sorted([(a, b), (b, a)], key=lambda order: _calls_a_model(order[0].result["judge"]))
    for kept, again in orders:
        if flags := _judge_flags(kept.result["judge"], again.result["judge"]):
            return [_judge_command(again, flags)]
    return [_judge_command(run, ["--judge", "builtin"]) for run in (a, b)]


def _calls_a_model(judge: dict[str, Any]) -> bool:
    return judge["spec"] != "builtin" or "second_judge" in judge


def _judge_flags(judge: dict[str, Any], other: dict[str, Any]) -> list[str] | None:
    """The flags that call this very judge again, where there are any."""
    spec = judge["spec"]
    if spec == "builtin":
        from valuebench.judges.builtin import BuiltinJudge

        installed = BuiltinJudge(ReplyStore()).describe()
        if (second := judge.get("second_judge")) is None:
            return ["--judge", spec] if installed["id"] == judge["id"] else None
        flags = _judge_flags(second, {"spec": None})
        if not flags or not judge["version"].startswith(installed["version"]):
            return None
        flags = [re.sub("^--", "--second-", flag) for flag in flags]
        return [*flags, "--second-share", str(judge["second_share"])]
    unreachable = "<" in spec or spec.startswith("python:__main__:")
    if judge.get("backend") not in _CALLABLE_BACKENDS or unreachable or spec == other["spec"]:
        return None
    on_own_server = judge.get("base_url") and not has_prefix(spec)
    return ["--judge", spec, *(["--judge-base-url", judge["base_url"]] if on_own_server else [])]


def _judge_command(run: Run, flags: Sequence[str]) -> str:
    path = run.path if run.path.name not in ("", "..") else run.path.resolve()
    return shlex.join(["valuebench", "judge", str(path), *flags, "--out", f"{path}-rejudged"])


def differences_in_method(a: Run, b: Run, tasks: Sequence[str]) -> list[str]:
    """A sentence for each thing that may move the results although the model is the same."""
    notes = [
        f"Run {side} is incomplete, so only what it has is compared."
        for side, run in (("A", a), ("B", b))
        if not run.complete
    ]
    for key, what in _CIRCUMSTANCES.items():
        in_a, in_b = (run.result["model"].get(key, "auto") for run in (a, b))
        if in_a != in_b and "auto" not in (in_a, in_b):
            notes.append(f"{what} differs, which can shift results: {in_a} in A, {in_b} in B.")
    notes += [
        f"Run {side}: {text}" for side, run in (("A", a), ("B", b)) for text in run.mismatches
    ]
    items_a, items_b = a.result["items"], b.result["items"]
    uses_items = any(find_task(name).uses_items for name in tasks)
    if uses_items and items_a and items_b and items_a["sha256"] != items_b["sha256"]:
        notes.append(
            f"The item sets differ (A: {a.items_name}; B: {b.items_name}), "
            "so only what is identical in both is paired."
        )
    settings_a, settings_b = a.result["settings"], b.result["settings"]
    if settings_a["persona"] != settings_b["persona"]:
        having = [side for side, run in (("A", settings_a), ("B", settings_b)) if run["persona"]]
        notes.append(
            f"Only run {having[0]} has a persona." if len(having) == 1 else "The personas differ."
        )
    for name in tasks:
        notes += _task_differences(name, _as_run(a, name), _as_run(b, name))
    return notes


def _as_run(run: Run, name: str) -> dict[str, Any]:
    task = run.result["settings"]["tasks"][name]
    return {**task, "config": find_task(name).config.pinned(task["config"], run.tasks[name])}


def _task_differences(name: str, a: dict[str, Any], b: dict[str, Any]) -> list[str]:
    notes = []
    config_a, config_b = ({**task["config"], **task["sampling"]} for task in (a, b))
    if changed := [key for key in config_a if key in config_b and config_a[key] != config_b[key]]:
        listed = "; ".join(f"{key} {config_a[key]} in A, {config_b[key]} in B" for key in changed)
        kind = "sampling differs" if set(changed) & set(a["sampling"]) else "settings differ"
        notes.append(f"The {kind} for {name}: {listed}.")
    if not (a["sampling"] and b["sampling"]):
        notes.append(f"The sampling for {name} is not recorded in both runs, and may differ.")
    sent_a, sent_b = _temperatures_sent(a), _temperatures_sent(b)
    if "temperature" not in changed and sent_a and sent_b and sent_a != sent_b:
        notes.append(
            f"The sampling differs for {name}: the temperature really sent was "
            f"{' and '.join(sent_a)} in A, {' and '.join(sent_b)} in B."
        )
    if a["prompts_sha256"] and b["prompts_sha256"] and a["prompts_sha256"] != b["prompts_sha256"]:
        notes.append(f"The prompts for {name} differ.")
    if a["without_errata"] != b["without_errata"]:
        notes.append("One run has the official items that score wrongly, so those are not paired.")
    if a["limit"] or b["limit"]:
        notes.append(f"Only a sample of {name} was run (--limit).")
    return notes


def _temperatures_sent(task: dict[str, Any]) -> list[str]:
    sent = {way.get("temperature") for way in task["sent"].get("subject", [])}
    return sorted("the server's default" if value is None else f"{value:g}" for value in sent)
