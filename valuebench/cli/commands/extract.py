"""valuebench extract"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from valuebench.cli import options
from valuebench.cli.output import notice, progress_bar, say, say_json, say_tables


def extract(
    file: Annotated[
        Path,
        Argument(metavar="FILE", help="A table with a text column, or a text per line (.txt)."),
    ],
    model: options.Model,
    out: Annotated[Path, Option(metavar="FILE", help="The labelled table to write.")],
    top_k: Annotated[
        int | None, Option(metavar="K", help="Values per text, up to 10.  [default: 3]")
    ] = None,
    inventory: Annotated[
        str | None, Option(metavar="CODE", help="Choose among its values, not the whole catalog.")
    ] = None,
    text_column: Annotated[str | None, Option(metavar="NAME", help="[default: text]")] = None,
    true_column: Annotated[
        str | None,
        Option(metavar="NAME", help="True values, for accuracy.  [default: true_value or value]"),
    ] = None,
    base_url: options.BaseUrl = None,
    extra_body: options.ExtraBody = None,
    header: options.Header = None,
    model_id: options.ModelId = None,
    max_tokens: Annotated[int | None, Option(metavar="N", help="Default: the task's.")] = None,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    price: options.Price = None,
    concurrency: options.Concurrency = None,
    rpm: options.Rpm = None,
    timeout: options.Timeout = None,
    device: options.Device = None,
    dtype: options.Dtype = None,
    as_json: options.AsJson = False,
) -> None:
    """Label your own texts with the values behind them, and print their profile."""
    given = dict(locals())

    from valuebench.concurrency import run_blocking
    from valuebench.tasks.extraction.profile import profile_tables
    from valuebench.workflows.extracting import ExtractSettings, extract_file

    settings = ExtractSettings.checked(
        **{name: value for name, value in given.items() if name in ExtractSettings.model_fields}
    )
    with progress_bar() as progress:
        summary = run_blocking(extract_file(file, settings, progress))
    if as_json:
        say_json(summary)
    else:
        say(f"Model: {summary['model']}    Linked to: {summary['linked_to']}")
        say_tables(profile_tables(summary))
    notice(f"Wrote {out}.")


def register(app: Typer) -> None:
    app.command("extract")(extract)
