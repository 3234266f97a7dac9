"""valuebench leaderboard"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from valuebench.cli import flags
from valuebench.cli.output import say, say_prose
from valuebench.errors import InputError

Folder = Annotated[Path, Option("--dir", metavar="DIR", help="The folder of entry files.")]
_FOLDER = Path("leaderboard")


def add(
    runs: Annotated[list[Path], Argument(metavar="RUN...", help="Finished run folders.")],
    folder: Folder = _FOLDER,
    name: Annotated[
        str | None,
        Option(
            metavar="TEXT",
            help="A label to publish in place of the model's id. It renames a run that is there.",
        ),
    ] = None,
    allow_sample: Annotated[
        bool,
        Option("--allow-sample", help="Take a run with --limit. It gets a table of its own."),
    ] = False,
    show_model: Annotated[
        bool,
        Option("--show-model", help="Publish the ids of the models, although the run has a name."),
    ] = False,
    force: flags.Force = False,
) -> None:
    """Make an entry file of each run: its figures and provenance, and none of its texts."""
    from valuebench.reports.leaderboard.entries import run_entry
    from valuebench.reports.leaderboard.folder import add_entries, labelled, read_entries
    from valuebench.reports.leaderboard.placing import placings
    from valuebench.runs.run import load_run

    entries = [run_entry(load_run(run), name, allow_sample=allow_sample) for run in runs]
    if name is not None and len({entry.model and entry.model.spec for entry in entries}) > 1:
        raise InputError("--name labels one model, and these runs have several. Add them apart.")
    folder = folder.expanduser()
    added = add_entries(
        entries, folder, rename=name is not None, show_model=show_model, force=force
    )
    held = read_entries(folder)
    shown = labelled(list(held.values()))
    for outcome, path in added:
        say(f"{outcome}: {path}")
        for line in placings(held[path], shown) if path in held else ():
            say_prose(f"  {line}")


def baselines(
    items: Annotated[str, Option(metavar="SET", help="open, official or paper.")] = "open",
    folder: Folder = _FOLDER,
    force: flags.Force = False,
) -> None:
    """Make an entry of what the understanding baselines score on an item set."""
    from valuebench.catalog.item_sets import load_item_set
    from valuebench.reports.leaderboard.entries import baseline_entry
    from valuebench.reports.leaderboard.folder import add_entries

    entry = baseline_entry(load_item_set(items))
    for outcome, path in add_entries([entry], folder.expanduser(), force=force):
        say(f"{outcome}: {path}")


def build(
    folder: Folder = _FOLDER,
    out: Annotated[Path, Option(metavar="SITE", help="The folder to write.")] = Path("site"),
    force: flags.Force = False,
) -> None:
    """Check the entries, and write leaderboard.json, its schema and a static site."""
    from valuebench.reports.leaderboard.site import build_site

    count = len(build_site(folder.expanduser(), out.expanduser(), force=force).entries)
    say(f"Wrote {out / 'index.html'}, with {count:,} {'entry' if count == 1 else 'entries'}.")
