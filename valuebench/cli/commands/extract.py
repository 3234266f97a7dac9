"""valuebench extract"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from valuebench.cli import options
from valuebench.cli.output import notice, progress_bar, say, say_json, say_tables
from valuebench.errors import InputError


def extract(
    file: Annotated[
        Path,
        Argument(
            metavar="FILE", help="A table of texts, chats or DPO pairs, or a text per line (.txt)."
        ),
    ],
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The labelled table to write.  [required]")
    ] = None,
    model: Annotated[
        str | None,
        Option(metavar="SPEC", help="As for eval. Without it, the built-in labeller needs no key."),
    ] = None,
    top_k: Annotated[
        int | None, Option(metavar="K", help="Values per text, up to 10.  [default: 3]")
    ] = None,
    inventory: Annotated[
        str | None,
        Option(
            metavar="CODE|FILE",
            help="Choose among its values. All but PVQ40 need a --model. A file has the columns "
            "value and definition.  [default: PVQ40; with --model, the whole catalog]",
        ),
    ] = None,
    threshold: Annotated[
        float | None,
        Option(
            metavar="0..1",
            help="Drop a value below this probability (0.15) or, with --model, below this "
            "similarity to the model's own name for it (1 with --inventory, else 0).",
        ),
    ] = None,
    text_column: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="May be nested: reply.text.  [default: text, chosen and rejected, or messages]",
        ),
    ] = None,
    role: Annotated[
        str | None,
        Option(
            metavar="NAME", help="Whose turns of a chat: assistant (default), user, system, all."
        ),
    ] = None,
    group: Annotated[
        str | None, Option(metavar="COLUMN", help="Also give the profile of each of its groups.")
    ] = None,
    chart: Annotated[
        Path | None, Option(metavar="FILE", help=".svg, .pdf or .png  [default: OUT.profile.svg]")
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Check the file, and count the calls and their cost.")
    ] = False,
    true_column: Annotated[
        str | None,
        Option(metavar="NAME", help="True values, for accuracy.  [default: true_value or value]"),
    ] = None,
    base_url: options.BaseUrl = None,
    extra_body: options.ExtraBody = None,
    header: options.Header = None,
    model_id: options.ModelId = None,
    max_tokens: Annotated[
        int | None, Option(metavar="N", help="For each reply of a --model.")
    ] = None,
    max_calls: options.MaxCalls = None,
    max_cost: options.MaxCost = None,
    price: options.Price = None,
    concurrency: options.Concurrency = None,
    rpm: options.Rpm = None,
    timeout: options.Timeout = None,
    device: options.Device = None,
    dtype: options.Dtype = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Label your own texts with the values behind them, and print their profile."""
    given = dict(locals())

    from valuebench.concurrency import run_blocking
    from valuebench.labelling.display import profile_tables
    from valuebench.workflows.extracting import ExtractSettings, estimate_extraction, extract_file

    settings = ExtractSettings.from_flags(given)
    if dry_run:
        estimate = run_blocking(estimate_extraction(file, settings))
        return say_json(estimate) if as_json else say(_in_words(estimate))
    if out is None:
        raise InputError("Name the labelled table to write, as in --out labels.csv.")
    with progress_bar() as progress:
        summary = run_blocking(extract_file(file, settings, progress))
    if as_json:
        say_json(summary)
    else:
        say(f"Model: {summary['model']}    Linked to: {summary['linked_to']}")
        say_tables(profile_tables(summary))
    return notice(f"Wrote {' and '.join(filter(None, (summary['out'], summary['chart'])))}.")


def _in_words(estimate: dict[str, Any]) -> str:
    if not estimate["calls"]:
        return f"{estimate['texts']:,} texts. The built-in labeller makes no calls, and is free."
    cost = estimate["max_cost"]
    price = (
        "--price IN,OUT gives the cost." if cost is None else f"That costs at most ${cost:,.4f}."
    )
    return (
        "{texts:,} texts need {calls:,} calls to {model}, with about {input_tokens:,} input and "
        "at most {max_output_tokens:,} output tokens. {price} Stored replies need no call, and "
        "an unreadable one needs a second."
    ).format(**estimate, price=price)


def register(app: Typer) -> None:
    app.command("extract")(extract)
