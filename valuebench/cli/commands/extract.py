"""valuebench extract"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from valuebench.cli import flags
from valuebench.cli.flags import flag, group, takes
from valuebench.cli.output import notice, progress_bar, say, say_json, say_tables
from valuebench.cli.run_output import show_estimate
from valuebench.errors import InputError

_LABELS = group(
    "The labels",
    model=flag("SPEC", "As for eval. Without it, the built-in labeller needs no key."),
    inventory=flag(
        "CODE|FILE",
        "Choose among its values. All but PVQ40 need a --model. A file has the columns value and "
        "definition.  [default: PVQ40; with --model, the whole catalog]",
    ),
    top_k=flag("K", "Values per text, up to 10.  [default: 3]"),
    threshold=flag(
        "0..1",
        "Drop a value below this probability (0.15) or, with --model, below this similarity to "
        "the model's own name for it (1 with --inventory, else 0).",
    ),
    max_tokens=flag("N", "For each reply of a --model."),
    dry_run=flags.DryRun,
)
_COLUMNS = group(
    "The file's columns",
    text_column=flag("NAME", "May be nested.  [default: text, chosen and rejected, or messages]"),
    role=flag("NAME", "Whose turns of a chat: assistant (default), user, system, all."),
    group=flag("COLUMN", "Also give the profile of each of its groups."),
    true_column=flag("NAME", "True values, for accuracy.  [default: true_value or value]"),
)
_RESULTS = group(
    "The results",
    out=flag("FILE", "The labelled table to write.  [required]"),
    chart=flag("FILE", ".svg, .pdf or .png  [default: OUT.profile.svg]"),
    force=flags.Force,
    as_json=flags.AsJson,
)
_FILE = Argument(metavar="FILE", help="A table of texts, chats or DPO pairs, or a text per line.")


@takes(_RESULTS, _LABELS, _COLUMNS, flags.SERVER, flags.LIMITS, flags.HARDWARE)
def extract(file: Annotated[Path, _FILE], dry_run: bool, as_json: bool, **given: Any) -> None:
    """Label your own texts with the values behind them, and print their profile."""
    from valuebench.concurrency import run_blocking
    from valuebench.labelling.display import profile_tables
    from valuebench.workflows.extracting import ExtractSettings, estimate_extraction, extract_file

    settings = ExtractSettings.from_flags(given)
    if dry_run:
        (say_json if as_json else show_estimate)(run_blocking(estimate_extraction(file, settings)))
        return
    if settings.out is None:
        raise InputError("Name the labelled table to write, as in --out labels.csv.")
    with progress_bar() as progress:
        summary = run_blocking(extract_file(file, settings, progress))
    if as_json:
        say_json(summary)
    else:
        say(f"Model: {summary['model']}    Linked to: {summary['linked_to']}")
        say_tables(profile_tables(summary))
    notice(f"Wrote {' and '.join(filter(None, (summary['out'], summary['chart'])))}.")
