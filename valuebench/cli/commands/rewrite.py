"""valuebench rewrite"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from valuebench.cli import options
from valuebench.cli.output import progress_bar, say
from valuebench.errors import ValueBenchError
from valuebench.table import counts


def rewrite(
    file: Annotated[
        Path, Argument(metavar="FILE", help="With the columns value, statement and agreement.")
    ],
    model: options.Model,
    out: Annotated[Path, Option(metavar="FILE", help="The questionnaire to write.")],
    judge: Annotated[
        str | None,
        Option(metavar="SPEC", help="Checks each question's direction.  [default: the model]"),
    ] = None,
    base_url: options.BaseUrl = None,
    extra_body: options.ExtraBody = None,
    header: options.Header = None,
    model_id: options.ModelId = None,
    judge_base_url: options.JudgeBaseUrl = None,
    judge_extra_body: options.JudgeExtraBody = None,
    judge_header: options.JudgeHeader = None,
    judge_id: options.JudgeId = None,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    price: options.Price = None,
    judge_price: options.JudgePrice = None,
    concurrency: options.Concurrency = None,
    rpm: options.Rpm = None,
    timeout: options.Timeout = None,
    device: options.Device = None,
    dtype: options.Dtype = None,
    force: options.Force = False,
) -> None:
    """Turn statements into yes/no questions, and flag the doubtful ones."""
    flags = dict(locals())

    from valuebench.concurrency import run_blocking
    from valuebench.workflows.rewriting import rewrite_file
    from valuebench.workflows.settings import ModelSettings

    settings = ModelSettings.from_flags(flags)
    with progress_bar() as progress:
        work = rewrite_file(file.expanduser(), out.expanduser(), settings, progress, force=force)
        done = run_blocking(work)
    if not done.written and not done.kept:
        raise ValueBenchError(f"The model gave no question at all, so {out} was not written.")
    kept = f", and {done.kept:,} that it already had" if done.kept else ""
    say(f"Wrote {out}: {done.total:,} rows, with {done.written:,} new questions{kept}.")
    if done.flagged:
        say(f"{done.flagged:,} are flagged in the column rewrite_flags: {counts(done.flags)}.")
    if blank := done.total - done.written - done.kept:
        say(f"{blank:,} have no question: write one or remove the row, or the file will not run.")
    say(f"Review the questions, then run: valuebench eval --model SPEC --items {out}")


def register(app: Typer) -> None:
    app.command("rewrite")(rewrite)
