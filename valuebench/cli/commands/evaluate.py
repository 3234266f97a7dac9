"""valuebench eval"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from valuebench.cli import options
from valuebench.cli.output import notice, progress_bar, say, say_json, say_tables
from valuebench.cli.run_output import show_estimate, show_outcome
from valuebench.cli.study_output import carry_out
from valuebench.errors import RunStopped, ValueBenchError
from valuebench.framework.built_in import DEFAULT_TASK, built_in

if TYPE_CHECKING:
    from valuebench.workflows.execution import RunOutcome
    from valuebench.workflows.settings import RunSettings


AsPublished = Annotated[
    bool, Option("--as-published", help="Keep the items that are known to score wrongly.")
]
Reuse = Annotated[
    bool,
    Option(
        "--reuse", help="Take a finished run's stored replies, though the model may have changed."
    ),
]


def evaluate(
    model: options.Model,
    task: Annotated[
        list[str] | None,
        Option(
            metavar="NAMES",
            help=f"{', '.join(built_in())}, or a plug-in's; several with commas, or all.  "
            f"[default: {DEFAULT_TASK}]",
        ),
    ] = None,
    items: options.Items = "auto",
    inventory: Annotated[
        list[str] | None, Option(metavar="CODES", help="Such as PVQ40,SA, or core.")
    ] = None,
    skip_flagged: Annotated[
        bool, Option("--skip-flagged", help="Leave out items with errata or rewrite flags.")
    ] = False,
    as_published: AsPublished = False,
    judge: options.Judge = "builtin",
    base_url: options.BaseUrl = None,
    extra_body: options.ExtraBody = None,
    header: options.Header = None,
    model_id: options.ModelId = None,
    judge_base_url: options.JudgeBaseUrl = None,
    judge_extra_body: options.JudgeExtraBody = None,
    judge_header: options.JudgeHeader = None,
    judge_id: options.JudgeId = None,
    second_judge: options.SecondJudge = None,
    second_judge_base_url: options.SecondJudgeBaseUrl = None,
    second_share: options.SecondShare = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The run folder.  [default: runs/MODEL]")
    ] = None,
    name: Annotated[
        str | None, Option(metavar="TEXT", help="What reports call the model.  [default: its SPEC]")
    ] = None,
    step: Annotated[
        int | None, Option(metavar="N", help="The training step, for a report of a series.")
    ] = None,
    checkpoints: Annotated[
        bool,
        Option(
            "--checkpoints", help="Measure each checkpoint-N in the model's folder, as a series."
        ),
    ] = False,
    repeats: Annotated[int | None, Option(metavar="N", help="Ask everything N times.")] = None,
    temperature: Annotated[float | None, Option(metavar="T", help="Default: the task's.")] = None,
    max_tokens: Annotated[int | None, Option(metavar="N", help="Default: the task's.")] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="For samples, pairings and the model's sampling.")
    ] = None,
    limit: Annotated[int | None, Option(metavar="N", help="Run a seeded sample of N.")] = None,
    persona: Annotated[
        str | None, Option(metavar="TEXT|FILE", help="The subject's system message.")
    ] = None,
    prompts: Annotated[
        str | None,
        Option(
            metavar="DIR", help="Your own prompts; paraphrase-1, -2 or -3; or paraphrases, for all."
        ),
    ] = None,
    config: Annotated[
        Path | None, Option(metavar="FILE", help="Task parameters, in YAML or JSON.")
    ] = None,
    assignments: Annotated[
        list[str] | None, Option("--set", metavar="TASK.KEY=VALUE", help="One task parameter.")
    ] = None,
    norms: options.Norms = None,
    dry_run: options.DryRun = False,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    price: options.Price = None,
    judge_price: options.JudgePrice = None,
    concurrency: options.Concurrency = None,
    rpm: options.Rpm = None,
    timeout: options.Timeout = None,
    device: options.Device = None,
    dtype: options.Dtype = None,
    ray: Annotated[
        str | None, Option(metavar="ADDRESS", help="Spread a local subject over a Ray cluster.")
    ] = None,
    fresh: options.Fresh = False,
    reuse: Reuse = False,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Ask a model, judge and score its answers, and write a run folder."""
    flags = dict(locals())

    from valuebench.api.evaluation import finish
    from valuebench.concurrency import run_blocking
    from valuebench.framework.prompt_sets import ALL_PARAPHRASES
    from valuebench.io.settings_files import parse_assignments
    from valuebench.workflows import estimating, evaluating
    from valuebench.workflows.settings import RunSettings
    from valuebench.workflows.sweep_file import paraphrase_sweep

    settings = RunSettings.from_flags(
        flags,
        tasks=",".join(task) if task else None,
        inventories=",".join(inventory) if inventory else None,
        overrides=parse_assignments(assignments or ()),
    )
    if checkpoints:
        _evaluate_checkpoints(settings, dry_run, as_json)
        return
    if settings.prompts == ALL_PARAPHRASES:
        carry_out(paraphrase_sweep(settings), dry_run, as_json, analyse=True)
        return
    if dry_run:
        (say_json if as_json else show_estimate)(run_blocking(estimating.estimate(settings)))
        return
    with progress_bar() as progress:
        outcome = finish(evaluating.evaluate(settings, progress), force)
    show_outcome(outcome, as_json)


def _evaluate_checkpoints(settings: "RunSettings", dry_run: bool, as_json: bool) -> None:
    from valuebench.api.evaluation import finish
    from valuebench.concurrency import run_blocking
    from valuebench.workflows import estimating, evaluating, training_runs

    with training_runs.of_checkpoints(settings, settings.force) as (folder, steps):
        if dry_run:
            estimates = [run_blocking(estimating.estimate(each)) for each in steps]
            if as_json:
                say_json(estimates)
            else:
                show_estimate(estimates[0])
                say(f"That is for each of {len(steps)} checkpoints.")
            return
        outcomes: list[RunOutcome] = []
        for each in steps:
            notice(f"Measuring {each.model} ({len(outcomes) + 1} of {len(steps)}).")
            with progress_bar() as progress:
                outcomes.append(finish(evaluating.evaluate(each, progress), settings.force))
            # A checkpoint with nothing to score is a finding. A run that stopped is not.
            if isinstance(outcomes[-1].stopped, RunStopped):
                raise outcomes[-1].stopped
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


def register(app: Typer) -> None:
    app.command("eval")(evaluate)
