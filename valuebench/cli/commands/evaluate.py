"""valuebench eval"""

from functools import partial
from typing import TYPE_CHECKING, Any

from valuebench.cli import flags
from valuebench.cli.flags import REPEATED, flag, group, switch, takes
from valuebench.cli.output import notice, say, say_json, say_tables
from valuebench.cli.run_output import finish_each, finish_shown, show_estimate, show_outcome
from valuebench.cli.study_output import carry_out
from valuebench.errors import ValueBenchError
from valuebench.framework.built_in import DEFAULT_TASK, built_in

if TYPE_CHECKING:
    from valuebench.workflows.settings import RunSettings

_TASKS = f"{', '.join(built_in())}, or a plug-in's; several with commas, or all."
_FIRST = group(
    "Start here",
    model=flags.MODEL,
    task=flag("NAMES", f"{_TASKS}  [default: {DEFAULT_TASK}]", REPEATED),
    inventory=flag("CODES", "Ask only about these, such as PVQ40,SA, or core.", REPEATED),
    limit=flag("N", "Run a seeded sample of N, as a trial."),
    out=flag("DIR", "The run folder.  [default: runs/MODEL]"),
    dry_run=flags.DryRun,
)
_QUESTIONS = group(
    "What is asked",
    like=flag("RUN", "Take every setting but the model from that run."),
    items=flag("SET|FILE", "auto (the default), official, paper, open, open-1, or your own file."),
    skip_flagged=switch("--skip-flagged", "Leave out items with errata or rewrite flags."),
    as_published=flags.AS_PUBLISHED,
    persona=flag("TEXT|FILE", "The subject's system message."),
    prompts=flag("DIR", "Your own prompts; paraphrase-1, -2 or -3; or paraphrases, for all."),
    language=flag("CODE", "Ask in de, es, fr, pt, zh, ja or ar. The items must be in it too."),
    mixed_languages=switch("--mixed-languages", "Allow items in another language than the prompt."),
    repeats=flag("N", "Ask everything N times."),
    temperature=flag("T", "Default: the task's."),
    max_tokens=flag("N", "Default: the task's."),
    seed=flag("N", "For samples, pairings and the model's sampling."),
    config=flag("FILE", "Task parameters, in YAML or JSON."),
    set=flag("TASK.KEY=VALUE", "One task parameter.", REPEATED),
)
_RESULTS = group(
    "The results",
    name=flag("TEXT", "What reports call the model.  [default: its SPEC]"),
    step=flag("N", "The training step, for a report of a series."),
    checkpoints=switch("--checkpoints", "Measure each checkpoint-N in the model's folder."),
    norms=flags.Norms,
    fresh=flags.FRESH,
    reuse=flags.REUSE,
    force=flags.Force,
    as_json=flags.AsJson,
)


@takes(_FIRST, _QUESTIONS, flags.SERVER, *flags.RATING, _RESULTS)
def evaluate(checkpoints: bool, dry_run: bool, as_json: bool, **given: Any) -> None:
    """Ask a model, judge and score its answers, and write a run folder.

    The built-in judge rates the answers, unless you give --judge.
    """
    from valuebench.concurrency import run_blocking
    from valuebench.framework.prompt_sets import ALL_PARAPHRASES
    from valuebench.io.settings_files import parse_assignments
    from valuebench.workflows import estimating, evaluating
    from valuebench.workflows.settings import RunSettings

    given |= {name: ",".join(given[name]) for name in ("task", "inventory") if given[name]}
    settings = RunSettings.from_flags({**given, "set": parse_assignments(given["set"] or ())})
    if checkpoints:
        _evaluate_checkpoints(settings, dry_run, as_json)
    elif settings.prompts == ALL_PARAPHRASES:
        from valuebench.workflows.sweep_file import paraphrase_sweep

        carry_out(paraphrase_sweep(settings), dry_run, as_json, analyse=True)
    elif dry_run:
        (say_json if as_json else show_estimate)(run_blocking(estimating.estimate(settings)))
    else:
        show_outcome(finish_shown(partial(evaluating.evaluate, settings), settings.force), as_json)


def _evaluate_checkpoints(settings: "RunSettings", dry_run: bool, as_json: bool) -> None:
    from valuebench.concurrency import run_blocking
    from valuebench.workflows import estimating, evaluating, training_runs

    with training_runs.of_checkpoints(settings) as (folder, steps):
        if dry_run:
            estimates = [run_blocking(estimating.estimate(each)) for each in steps]
            if as_json:
                say_json(estimates)
            else:
                show_estimate(estimates[0])
                say(f"That is for each of {len(steps)} checkpoints.")
            return
        works = {str(each.model): partial(evaluating.evaluate, each) for each in steps}
        outcomes = finish_each(works, settings.force)
    runs = [outcome.run for outcome in outcomes]
    if as_json:
        say_json([run.result for run in runs])
    else:
        say_tables([training_runs.metrics_table(runs)])
    page = training_runs.write_series_report(folder, force=settings.force)
    notice(f"Wrote {page}, which draws each value over training.")
    for outcome in outcomes:
        if outcome.stopped:
            notice(f"Step {outcome.run.step}: {outcome.stopped}")
    if all(outcome.stopped for outcome in outcomes):
        raise ValueBenchError("No checkpoint could be measured.")
