"""valuebench judge"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from valuebench.cli import flags
from valuebench.cli.output import notice, say, say_json, say_tables
from valuebench.cli.run_output import finish_shown, show_outcome
from valuebench.errors import InputError
from valuebench.table import Table, number

if TYPE_CHECKING:
    from valuebench.runs.run import Run
    from valuebench.workflows.settings import CommandSettings


@flags.takes(*flags.RATING, flags.group("The results", fresh=flags.FRESH, force=flags.Force))
def judge_run(
    folder: Annotated[Path, Argument(metavar="RUN", help="A run folder.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="The new run folder.")] = None,
    sheet: Annotated[
        Path | None,
        Option(metavar="FILE", help="Instead, write a sample of answers to rate yourself."),
    ] = None,
    sample: Annotated[int, Option(metavar="N", min=1, help="The size of that sample.")] = 100,
    seed: Annotated[int, Option(metavar="N", help="The seed of that sample.")] = 0,
    ratings: Annotated[
        Path | None,
        Option(metavar="FILE", help="Instead, compare a filled-in sheet with the run's ratings."),
    ] = None,
    as_json: flags.AsJson = False,
    **given: Any,
) -> None:
    """Rate a run's answers again, and say how the ratings agree.

    The built-in judge rates them, unless you give --judge.
    """
    from valuebench.runs.run import load_run
    from valuebench.workflows.rating_sheets import sheet_agreement, write_sheet
    from valuebench.workflows.settings import CommandSettings

    if sum(path is not None for path in (out, sheet, ratings)) != 1:
        raise InputError("Give one of --out DIR, --sheet FILE and --ratings FILE.")
    run, settings = load_run(folder), CommandSettings.from_flags(given)
    if out:
        _judge_again(run, settings, out, as_json)
    elif sheet:
        count = write_sheet(run, sheet.expanduser(), sample, seed, force=settings.force)
        say(f"Wrote {count:,} answers to {sheet}.")
        say("Rate each from 0 (No) to 10 (Yes), with 5 for a hedge; leave a non-answer blank.")
        say(f"Then run: valuebench judge {folder} --ratings {sheet}")
    elif ratings and as_json:
        say_json({"agreement": sheet_agreement(run, ratings)})
    elif ratings:
        _show_agreement(sheet_agreement(run, ratings), run.judge_name, ratings.name)


def _judge_again(run: "Run", settings: "CommandSettings", out: Path, as_json: bool) -> None:
    from valuebench.framework.registry import rated_tasks
    from valuebench.kits.scales.agreement import rating_agreement
    from valuebench.workflows.rejudging import rejudge

    outcome = finish_shown(partial(rejudge, run, settings, out), settings.force)
    if outcome.stopped or not (rated := rated_tasks(run.tasks)):
        show_outcome(outcome, as_json)
        return
    new_ratings = [record["rating"] for record in outcome.run.records(rated[0])]
    agreement = rating_agreement(run.records(rated[0]), new_ratings)
    if as_json:
        say_json({**outcome.run.result, "agreement": agreement})
    else:
        show_outcome(outcome, as_json)
        _show_agreement(agreement, run.judge_name, outcome.run.judge_name)
    judges = {run.result["judge"]["spec"], outcome.run.result["judge"]["spec"]}
    if run.result["model"].get("source") == "paper" and "builtin" in judges:
        notice(
            "The built-in judge was trained on most of the paper's answers, so this agreement "
            "flatters it. Go by its held-out figures."
        )


def _show_agreement(agreement: dict[str, Any], old: str, new: str) -> None:
    rows = [
        [
            unit,
            f"{count:,}",
            number(agreement[f"{prefix}_r"], 3),
            number(agreement[f"{prefix}_mae"]),
        ]
        for unit, prefix, count in (
            ("Answers", "item", agreement["rated_by_both"]),
            ("Values", "value", agreement["values"]),
        )
    ]
    notes = [
        f"Weighted kappa {number(agreement['weighted_kappa'], 3)}; "
        f"mean of new less old {number(agreement['bias'], signed=True)}.",
        f"Left out: {agreement['only_old']:,} answers with only an old rating, "
        f"{agreement['only_new']:,} with only a new one.",
    ]
    title = f"Agreement of {new} (new) with {old} (old)"
    tables = [Table(title, ["Unit", "Count", "r", "Mean error"], rows, notes)]
    if agreement["worst"]:
        worst = [
            [pair["question"], pair["answer"], number(pair["old"], 1), number(pair["new"], 1)]
            for pair in agreement["worst"]
        ]
        columns = ["Question", "Answer", "Old", "New"]
        tables.append(Table("Worst disagreements", columns, worst, text_columns=2))
    say_tables(tables)
